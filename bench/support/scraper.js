// Scrapes from a process of its own, as Prometheus does, and answers with the milliseconds taken.
import { get } from 'node:http';

process.on('disconnect', () => process.exit());
process.on('message', () => {
  const started = performance.now();
  get(`http://127.0.0.1:${process.argv[2]}/metrics`, (response) => {
    if (response.statusCode !== 200) throw new Error(`The scrape gave ${response.statusCode}`);
    response.resume().on('end', () => process.send(performance.now() - started));
  });
});
