import {
  createDelta,
  createMeter,
  createRunningMean,
  createWindowStore,
} from 'tallyring/aggregates';

export const title = 'How do time and memory grow from 1,000 keys to 10,000?';
export const rounds = 5;

const SECONDS = 20;

/** Each gives `write(key)` and `health()`. */
const PARTS = {
  meter(clock) {
    const meter = createMeter({ window: '10s', clock });
    return { write: (key) => meter.add(1.5, key), health: meter.health };
  },
  windows(clock) {
    const options = { name: 'usage', size: '5s', step: '1s', expiration: '5s' };
    const usage = createWindowStore({ clock }).create(options);
    return { write: (key) => usage.write({ ts: clock(), key, value: 1.5 }), health: usage.health };
  },
  delta(clock) {
    const delta = createDelta({ inputValueKey: 'total', outputValueKey: 'used' }, { clock });
    const write = (originator) => delta.process({ originator, data: { total: clock() } });
    return { write, health: delta.health };
  },
  mean(clock) {
    const mean = createRunningMean({ clock });
    return { write: (key) => mean.add(1.5, key), health: mean.health };
  },
};

/** The least that anything kept by key can do. It shows what the processor's caches add. */
function bareMap() {
  const sums = new Map();
  return {
    write: (key) => sums.set(key, (sums.get(key) ?? 0) + 1.5),
    health: () => ({ keys: sums.size }),
  };
}

function heapBytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

function fill(create, keys) {
  let now = 1e12;
  const { write, health } = create(() => now);
  for (let second = 0; second < SECONDS; second++, now += 1000) for (const key of keys) write(key);
  return health;
}

/**
 * Milliseconds and bytes for one instance with an event a second on each key. Both sizes fill
 * 20,000 keys' worth of instances, so that garbage collection and its noise weigh the same on each.
 */
const load = (create, keyCount) => () => {
  const keys = Array.from({ length: keyCount }, (_, i) => `device-${i}`);
  const copies = 20_000 / keyCount;
  return () => {
    const before = heapBytes();
    const started = performance.now();
    const filled = Array.from({ length: copies }, () => fill(create, keys));
    const time = (performance.now() - started) / copies;
    const bytes = (heapBytes() - before) / copies;
    if (filled.some((health) => health().keys !== keyCount)) throw new Error('Keys were lost');
    return { time, bytes };
  };
};

export const contenders = Object.fromEntries(
  Object.entries({ ...PARTS, map: bareMap }).flatMap(([part, create]) => [
    [`${part} few`, load(create, 1000)],
    [`${part} many`, load(create, 10_000)],
  ]),
);

const growth = (part, field) => (round) =>
  round[`${part} many`][field] / round[`${part} few`][field];

export const rows = [
  { label: 'a bare Map, for comparison: time', value: growth('map', 'time') },
  ...Object.keys(PARTS).flatMap((part) => [
    { label: `${part}: time`, value: growth(part, 'time'), atMost: 13, goal: 10 },
    { label: `${part}: memory`, value: growth(part, 'bytes'), atMost: 13, goal: 10 },
    {
      label: `${part}: memory a key`,
      value: (round) => round[`${part} many`].bytes / 10_000,
      unit: 'B',
    },
  ]),
];
