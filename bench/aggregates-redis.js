import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { createWindowStore } from 'tallyring/aggregates';
import { redisWindowStore } from 'tallyring/redis';
import { findProgram } from '../test/support/programs.js';
import { CLIENTS, startRedis } from '../test/support/redis.js';

export const title = 'What do windows cost in Redis, and how does that grow with tenants?';
export const rounds = 3;

const MONTHS = { name: 'tokens', size: 'month', timeZone: 'Europe/Berlin' };
const TS = Date.UTC(2026, 0, 15);

const tenants = (count) => Array.from({ length: count }, (_, i) => `tenant-${i}`);

function write(tokens, keys, events) {
  for (let i = 0; i < events; i++) {
    if (!tokens.write({ ts: TS, key: keys[i % keys.length], value: i })) throw new Error('Refused');
  }
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

function heapBytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Gives `setUp` a client of a Redis of its own. */
const onRedis = (setUp) => async () => {
  const program = findProgram('redis-server');
  if (!program) return undefined;
  const redis = await startRedis(program);
  process.once('exit', () => redis.stop());
  const { client } = await CLIENTS.ioredis(redis.port);
  return setUp(client);
};

/** Nanoseconds a write, alone and with its share of the flush that follows each `events`. */
const writes = (size, events) => async (store) => {
  const [tokens, keys] = [await store.create(MONTHS), tenants(size)];
  const flushes = 200_000 / events;
  return async () => {
    let alone = 0;
    const all = await timed(async () => {
      for (let flush = 0; flush < flushes; flush++) {
        alone += await timed(() => write(tokens, keys, events));
        await tokens.flush?.();
      }
    });
    return { alone: (alone * 1e6) / 200_000, all: (all * 1e6) / 200_000 };
  };
};
const busy = writes(1000, 100_000);
/** The worst case: nothing can be added up before it is sent. */
const sparse = writes(50_000, 50_000);

/** The commands that Redis runs for one interval, those within scripts included. */
async function commands(client) {
  const tokens = await redisWindowStore(client).create(MONTHS);
  async function count(keys, events) {
    await client.config('RESETSTAT');
    write(tokens, tenants(keys), events);
    await tokens.flush();
    return Number(/total_commands_processed:(\d+)/.exec(await client.info('stats'))[1]);
  }
  await count(10_000, 10_000);
  return async () => ({
    base: await count(1000, 10_000),
    moreEvents: await count(1000, 1_000_000),
    moreKeys: await count(10_000, 10_000),
  });
}

/** Each tenant is written and flushed twice, then all are read. */
const growth = (size) => async (client) => {
  const keys = tenants(size);
  const redisBytes = async () => Number(/used_memory:(\d+)/.exec(await client.info('memory'))[1]);
  // Both sizes handle the same number of tenants, so that noise weighs the same on each.
  const copies = 100_000 / size;
  return async () => {
    await client.flushall();
    await client.config('RESETSTAT');
    const before = { heap: heapBytes(), redis: await redisBytes() };
    const [stores, collections] = [[], []];
    const time = await timed(async () => {
      while (collections.length < copies) {
        const store = redisWindowStore(client, { name: `copy ${collections.length}` });
        const tokens = await store.create(MONTHS);
        stores.push(store);
        collections.push(tokens);
        for (let second = 0; second < 2; second++) {
          write(tokens, keys, size);
          await tokens.flush();
        }
        if ((await tokens.read()).length !== size) throw new Error('Tenants were lost');
      }
    });
    const stats = await client.info('commandstats');
    const result = {
      time: time / copies,
      heap: (heapBytes() - before.heap) / copies,
      redis: ((await redisBytes()) - before.redis) / copies,
      script: Number(/cmdstat_evalsha:.*usec_per_call=([\d.]+)/.exec(stats)[1]) / 1000,
    };
    if (collections.some((tokens) => tokens.health().keys !== size))
      throw new Error('Keys were lost');
    // Or they would send their batches again after the next `flushall`.
    for (const store of stores) await store.close();
    return result;
  };
};

/** What a writer keeps of `seconds` flushes, and how many of them come back after Redis is emptied. */
const kept = (size, seconds) => async (client) => {
  // Ids and values that compress badly.
  const keys = Array.from({ length: size }, () => randomUUID());
  async function bytes() {
    // A buffer's memory is freed some time after the collection that finds it unused.
    heapBytes();
    await setTimeout(100);
    return heapBytes() + process.memoryUsage().arrayBuffers;
  }
  return async () => {
    const store = redisWindowStore(client, { name: randomUUID(), onError() {} });
    const tokens = await store.create(MONTHS);
    for (let second = 0; second < seconds; second++) {
      for (const key of keys) tokens.write({ ts: TS, key, value: randomInt(4096) });
      await tokens.flush();
    }
    await client.flushall();
    const [{ count }] = await tokens.read({ byKey: false });
    const before = await bytes();
    await store.close().catch(() => {});
    return { bytes: before - (await bytes()), panes: count, seconds: count / size };
  };
};

export const contenders = {
  memory: () => busy(createWindowStore()),
  redis: onRedis((client) => busy(redisWindowStore(client))),
  sparseMemory: () => sparse(createWindowStore()),
  sparseRedis: onRedis((client) => sparse(redisWindowStore(client))),
  commands: onRedis(commands),
  few: onRedis(growth(10_000)),
  many: onRedis(growth(100_000)),
  kept: onRedis(kept(1000, 180)),
  keptFull: onRedis(kept(20_000, 120)),
};

const grows = (field) => (round) => round.many?.[field] / round.few?.[field];

export const rows = [
  {
    label: 'a write to the Redis store, 100 a tenant between flushes',
    value: ({ redis }) => redis?.alone,
    unit: 'ns',
  },
  {
    label: "that ÷ the memory store's write",
    value: ({ redis, memory }) => redis?.alone / memory.alone,
    atMost: 2,
  },
  {
    label: 'the same ratio, with one write a tenant between flushes',
    value: ({ sparseRedis, sparseMemory }) => sparseRedis?.alone / sparseMemory.alone,
    atMost: 2,
  },
  {
    label: "sending a tenant's pane, Redis's time included",
    value: ({ sparseRedis }) => (sparseRedis?.all - sparseRedis?.alone) / 1000,
    unit: 'µs',
  },
  {
    label: 'Redis commands, with 100 times the events',
    value: ({ commands }) => commands?.moreEvents / commands?.base,
    atMost: 1.1,
  },
  {
    label: 'Redis commands, with 10 times the tenants',
    value: ({ commands }) => commands?.moreKeys / commands?.base,
    atMost: 11,
  },
  { label: '100,000 tenants ÷ 10,000: time', value: grows('time'), atMost: 13, goal: 10 },
  {
    label: "100,000 tenants ÷ 10,000: the process's memory",
    value: grows('heap'),
    atMost: 13,
    goal: 10,
  },
  {
    label: "100,000 tenants ÷ 10,000: Redis's memory",
    value: grows('redis'),
    atMost: 13,
    goal: 10,
  },
  {
    label: '100,000 tenants ÷ 10,000: the mean time of a script',
    value: grows('script'),
    atMost: 2,
    goal: 1,
  },
  {
    label: 'the mean time of a script, at 100,000 tenants',
    value: ({ many }) => many?.script,
    unit: 'ms',
  },
  {
    label: "Redis's memory for a tenant with one window",
    value: ({ many }) => many?.redis / 100_000,
    unit: 'B',
  },
  {
    label: 'kept batches: three minutes of 1,000 tenants a second',
    value: ({ kept }) => kept?.bytes / 1e6,
    unit: 'MB',
  },
  {
    label: "kept batches: a tenant's second",
    value: ({ kept }) => kept?.bytes / kept?.panes,
    unit: 'B',
  },
  {
    label: 'kept batches at 20,000 tenants a second: memory',
    value: ({ keptFull }) => keptFull?.bytes / 1e6,
    unit: 'MB',
    atMost: 65,
  },
  {
    label: 'kept batches at 20,000 tenants a second: time covered',
    value: ({ keptFull }) => keptFull?.seconds,
    unit: 's',
    atLeast: 60,
  },
];
