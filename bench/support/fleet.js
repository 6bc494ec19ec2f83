import { setImmediate } from 'node:timers/promises';
import FakeTimers from '@sinonjs/fake-timers';
import { Redis } from 'ioredis';
import { tallyState } from '../../dist/core/tally-state.js';
import { timeless } from '../../test/fleet/timeless.js';
import { findProgram, installProgram } from '../../test/support/programs.js';
import { seeded } from '../../test/support/random.js';
import { startRedis } from '../../test/support/redis.js';
import { baseline } from './baseline.js';

const [MINUTE, HOUR] = [60_000, 3_600_000];

/** A real Redis, and members whose seconds pass as fast as they can be published. */
export async function simulatedFleet({ isBaseline = false } = {}) {
  const load = (name) => (isBaseline ? baseline(name) : import(`../../dist/${name}/index.js`));
  const packages = await Promise.all(['core', 'fleet', 'redis'].map(load));
  if (!packages[0]) return undefined;
  const [{ createTally }, { joinFleet, openFleet }, { redisStore }] = packages;
  installProgram('redis-server');
  const program = findProgram('redis-server');
  if (!program) return undefined;
  const redis = await startRedis(program);
  process.on('exit', redis.stop);
  FakeTimers.install({ toFake: ['setInterval', 'clearInterval'] });
  const client = new Redis(redis.port, '127.0.0.1');
  const store = timeless(redisStore(client, { name: 'bench' }));
  const random = seeded(1);
  const completions = [];
  let now = Date.UTC(2026, 0, 1);
  const clock = () => now;

  return {
    stop: () => {
      client.disconnect();
      return redis.stop();
    },
    createTally: () => createTally({ clock, maxThreads: 2 }),
    async join(tally = this.createTally()) {
      return { tally, fleet: await joinFleet(tally, { store, clock, onError: console.error }) };
    },
    open: () => openFleet({ store, clock, onError: console.error }),
    /** Each member serves `requests`, of 2 to 200 ms, over `series` routes, in the first `busy` ms of `length`. */
    serve(members, requests, series, length = 1000, busy = length) {
      const start = now;
      while (completions.length < series) {
        completions.push({
          method: 'GET',
          route: `/api/things${completions.length}/:id`,
          status: 200,
          bytes: 512,
        });
      }
      for (let request = 0; request < requests; request++) {
        now = start + Math.floor((busy * request) / requests);
        for (const { tally } of members) {
          tally.end(tally.begin() - random.logUniform(2, 200), completions[request % series]);
        }
      }
      now = start + length;
      // The real event loop ticks too seldom for simulated seconds.
      for (const { tally } of isBaseline ? [] : members) {
        const { loop } = tallyState(tally).reader.shards.used()[0];
        for (let tick = 0; tick < 20; tick++) {
          loop.add(
            { elapsed: 50, busy: 20 * random.next(), delay: random.logUniform(0.1, 4) },
            now,
          );
        }
      }
    },
    /** A day's history, thinned: each closed period has enough requests to fill many of its bins. */
    serveDay(members, series, perMinute = 100) {
      const requests = perMinute * series;
      for (let hour = 0; hour < 23; hour++) this.serve(members, 2 * requests, series, HOUR, 500);
      for (let minute = 0; minute < 59; minute++) this.serve(members, requests, series, MINUTE);
      this.serve(members, 6 * requests, series, MINUTE);
    },
    /** What Redis says that it has done, and holds. */
    async usage() {
      const info = await client.info('everything');
      const read = (pattern) =>
        Number(new RegExp(`^${pattern}([\\d.]+)`, 'm').exec(info)?.[1] ?? 0);
      return {
        commands: read('cmdstat_evalsha:calls=') + read('cmdstat_eval:calls='),
        bytes: read('total_net_input_bytes:'),
        bytesRead: read('total_net_output_bytes:'),
        cpuMs: 1000 * (read('used_cpu_sys:') + read('used_cpu_user:')),
        memory: read('used_memory_dataset:'),
      };
    },
  };
}

/** The longest that the event loop did not turn while `work` ran, in ms. */
export async function longestStall(work) {
  let [working, last, longest] = [true, performance.now(), 0];
  const done = work().finally(() => {
    working = false;
  });
  while (working) {
    await setImmediate();
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }
  await done;
  return longest;
}

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
