// The process of one contender. One that starts a program ends it in `process.on('exit')`.
const [url, name] = process.argv.slice(2);
let measure;

process.on('disconnect', () => process.exit());
process.on('message', async (message) => {
  if (message === 'measure') return process.send(await measure());
  const { contenders } = await import(url);
  measure = await contenders[name]();
  process.send(measure !== undefined);
});
