// A process that runs its parent's code, with `createLimiter` and `state` in scope.
import { createLimiter } from 'tallyring/limit';

const HOURLY = { limit: 50, window: '1h' };
const state = {
  admitted(limiter, calls = 100, key = 'acme') {
    return Array.from({ length: calls }, () => limiter.take(key)).filter((d) => d.allowed).length;
  },
  // Two places in the source, for limiters that are made late.
  login: () => createLimiter(HOURLY),
  search: () => createLimiter(HOURLY),
};

process.on('message', async (code) => {
  try {
    const run = new Function('createLimiter', 'state', `return (${code})(state, createLimiter)`);
    process.send({ result: await run(createLimiter, state) });
  } catch (error) {
    process.send({ error: error.message });
  }
});
process.send('ready');
