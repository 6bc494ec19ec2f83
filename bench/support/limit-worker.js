// A cluster worker of limit-host.js, which makes the calls that its primary asks for.
import { RateLimiterCluster } from 'rate-limiter-flexible';
import { createLimiter } from 'tallyring/limit';
import { addresses } from './limit-peers.js';

const KEYS = addresses(10_000);
/** Calls that are open at once, which lets the peer's messages share a write. */
const IN_FLIGHT = 50;

const TAKERS = {
  tallyring() {
    const limiter = createLimiter({ limit: 1e9, window: '1h' });
    return ({ calls, key, limit }) => {
      const options = limit && { limit };
      let admitted = 0;
      for (let call = 0; call < calls; call++) {
        if (limiter.take(key ?? KEYS[call % KEYS.length], options).allowed) admitted++;
      }
      return admitted;
    };
  },
  'rate-limiter-flexible'() {
    const limiter = new RateLimiterCluster({ keyPrefix: 'bench', points: 1e9, duration: 3600 });
    return async ({ calls }) => {
      let call = 0;
      async function keepAsking() {
        while (call < calls) await limiter.consume(KEYS[call++ % KEYS.length]);
      }
      await Promise.all(Array.from({ length: IN_FLIGHT }, keepAsking));
      return calls;
    };
  },
};

const take = TAKERS[process.argv[2]]();
process.on('message', async ({ job }) => {
  if (!job) return;
  const before = process.cpuUsage();
  const admitted = await take(job);
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ admitted, cpu: user + system }));
});
console.log('{}');
