// A process with a limiter on Redis and default options, each of whose turns takes 120 ms.
import { redisLimiter } from 'tallyring/redis';
import { CLIENTS } from '../support/redis.js';

const [clientName, port] = process.argv.slice(2);
const { client } = await CLIENTS[clientName](Number(port));
const limiter = redisLimiter(client, { limit: 20, window: '1h' });

const decisions = [];
function turn() {
  if (decisions.length < 25) decisions.push(limiter.take('acme'));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120);
  setImmediate(turn);
}
turn();

while (decisions.length < 25) await new Promise(setImmediate);
await Promise.all(decisions);
const { allowed, fallback } = await limiter.health();
process.send({ allowed, byFallback: fallback.decisions }, () => process.exit());
