// What every running mean and every delta store must do, in memory or not. Each suite takes a
// factory, sync or async, that gives an empty instance, and awaits every call.
import { createDelta } from 'tallyring/aggregates';
import { expect, test } from 'vitest';
import { readingOf } from '../support/collector.js';
import { seeded } from '../support/random.js';

const AWKWARD_KEYS = ['', '__proto__', 'constructor', 'a', 'A', 'a ', 'a:b', '{a}', '*', 'é😀\n'];

/** `create()` gives `{ add, read, health }`, of whose health only `dropped` is asked. */
export function runningMeanSuite(create) {
  test('gives the new mean of each value', async () => {
    const mean = await create();
    expect(await mean.read()).toBeNull();
    const means = [];
    for (const value of [77, 11, 11, 11]) means.push(await mean.add(value));
    expect(means).toEqual([77, 44, 33, 27.5]);
    expect(await mean.read('')).toEqual({ count: 4, mean: 27.5 });
  });

  test('keeps every digit', async () => {
    const mean = await create();
    for (const [key, value] of [0.1 + 0.2, 1e9 + 1 / 3, -1e-300, 2 ** 53 - 1, 1e290].entries()) {
      expect(await mean.add(value, `k${key}`)).toBe(value);
      expect(await mean.read(`k${key}`)).toEqual({ count: 1, mean: value });
    }
  });

  test('keeps small values beside huge ones that cancel', async () => {
    const mean = await create();
    for (const value of [1, 1e40, 7, -1e40]) await mean.add(value);
    expect(await mean.read()).toEqual({ count: 4, mean: 2 });
  });

  test('keeps any text as a key of its own, and a number as its text', async () => {
    const mean = await create();
    for (const [value, key] of AWKWARD_KEYS.entries())
      expect(await mean.add(value, key)).toBe(value);
    await mean.add(1, 42);
    expect(await mean.add(3, '42')).toBe(2);
    expect(await mean.read(42)).toEqual({ count: 2, mean: 2 });
    expect(await mean.read('toString')).toBeNull();
  });

  test('drops and counts bad values and keys', async () => {
    const mean = await create();
    await mean.add(5);
    const values = [Number.NaN, Infinity, -Infinity, 1e308, '7', null, undefined, {}, 1n];
    const keys = [null, {}, Number.NaN, Symbol('key'), 'k'.repeat(513)];
    for (const value of values) expect(await mean.add(value)).toBeNull();
    for (const key of keys) expect(await mean.add(1, key)).toBeNull();
    expect(await mean.read()).toEqual({ count: 1, mean: 5 });
    expect(await mean.read('k'.repeat(513))).toBeNull();
    expect((await mean.health()).dropped).toBe(values.length + keys.length);
    await expect(async () => mean.read({})).rejects.toThrow(/^key must be/);
  });

  test('tells exporters its busiest keys', async () => {
    const mean = await create();
    const keys = Array.from({ length: 700 }, (_, key) => key);
    await Promise.all([...keys.map((key) => mean.add(2, key)), mean.add(4, 77), mean.add('x')]);
    expect(await readingOf(mean, 1)).toMatchObject({
      rows: [
        { key: '77', figures: { count: 2, mean: 3 } },
        { key: '(other)', figures: { count: 699, mean: 2 } },
      ],
      omitted: 699,
      refused: 1,
    });
  });

  test('counts each of many concurrent values once', async () => {
    const mean = await create();
    await Promise.all(Array.from({ length: 200 }, (_, value) => mean.add(value)));
    expect(await mean.read()).toEqual({ count: 200, mean: 99.5 });
  });

  test.each([1, 2, 3])('agrees with a list of all values (seed %i)', async (seed) => {
    const random = seeded(seed);
    const mean = await create();
    const lists = new Map(AWKWARD_KEYS.map((key) => [key, []]));
    for (let i = 0; i < 400; i++) {
      const key = random.pick(AWKWARD_KEYS);
      const list = lists.get(key);
      list.push(random.int(-1e9, 1e9) / 64);
      const expected = list.reduce((sum, value) => sum + value) / list.length;
      expect(await mean.add(list.at(-1), key)).toBe(expected);
      expect(await mean.read(key)).toEqual({ count: list.length, mean: expected });
    }
  });
}

const CONFIG = {
  inputValueKey: 'pulses',
  outputValueKey: 'delta',
  addPeriodBetweenMsgs: true,
  periodValueKey: 'period',
};

/** `createStore()` gives a `DeltaStore`. */
export function deltaStoreSuite(createStore) {
  test('gives back the latest reading with every digit, and nothing before the first', async () => {
    const store = await createStore();
    expect((await store.get('a', 'pulses')) ?? null).toBeNull();
    for (const value of [0, 0.1 + 0.2, -1e-300, 2 ** 53 - 1, Number.MAX_VALUE]) {
      await store.set('a', 'pulses', { value, ts: 1_700_000_000_123 });
      expect(await store.get('a', 'pulses')).toEqual({ value, ts: 1_700_000_000_123 });
    }
  });

  test('keeps every pair of originator and key apart', async () => {
    const store = await createStore();
    const names = [...AWKWARD_KEYS, 'b', 'b:a', ':'];
    const pairs = names.flatMap((originator) => names.map((key) => [originator, key]));
    for (const [value, pair] of pairs.entries()) await store.set(...pair, { value, ts: 0 });
    for (const [value, pair] of pairs.entries()) {
      expect(await store.get(...pair)).toEqual({ value, ts: 0 });
    }
  });

  test('carries the baseline over a restart', async () => {
    const store = await createStore();
    const post = (pulses, ts) =>
      createDelta(CONFIG, { store }).process({ originator: 'a', data: { pulses }, ts });
    await post(1450, 1000);
    expect((await post(1500, 4000)).data).toEqual({ pulses: 1500, delta: 50, period: 3000 });
  });

  test('carries the remainder over a restart, and forgets a baseline in call order', async () => {
    const store = await createStore();
    const start = () => createDelta({ ...CONFIG, round: 0 }, { store, carryRemainder: true });
    const post = async (delta, pulses) =>
      (await delta.process({ originator: 'a', data: { pulses } })).data.delta;
    expect([await post(start(), 0.4), await post(start(), 0.8)]).toEqual([0, 1]);
    const delta = start();
    const calls = [post(delta, 10), delta.reset('a'), post(delta, 3)];
    expect(await Promise.all(calls)).toEqual([9, undefined, 3]);
  });

  test('serves deltas of different fields', async () => {
    const store = await createStore();
    const [water, gas] = ['water', 'gas'].map((inputValueKey) =>
      createDelta({ inputValueKey, outputValueKey: 'delta', useCache: false }, { store }),
    );
    const post = async (data) => [
      (await water.process({ originator: 'a', data })).data.delta,
      (await gas.process({ originator: 'a', data })).data.delta,
    ];
    expect(await post({ water: 100, gas: 7 })).toEqual([100, 7]);
    expect(await post({ water: 130, gas: 9 })).toEqual([30, 2]);
  });

  test('lets uncached deltas take turns on one originator', async () => {
    const store = await createStore();
    const deltas = [0, 1].map(() => createDelta({ ...CONFIG, useCache: false }, { store }));
    for (let i = 1; i <= 4; i++) {
      const { data } = await deltas[i % 2].process({ originator: 'a', data: { pulses: 10 * i } });
      expect(data.delta).toBe(10);
    }
  });

  test.each([
    { useCache: true, lookUps: 1 },
    { useCache: false, lookUps: 50 },
  ])('applies concurrent calls in order (useCache: $useCache)', async ({ useCache, lookUps }) => {
    const inner = await createStore();
    let gets = 0;
    const store = {
      get(...pair) {
        gets++;
        return inner.get(...pair);
      },
      set: (...entry) => inner.set(...entry),
    };
    const delta = createDelta({ ...CONFIG, useCache }, { store });
    const steps = Array.from({ length: 50 }, (_, i) => i + 1);
    const results = await Promise.all(
      steps.map((n) => delta.process({ originator: 'a', data: { pulses: n * n }, ts: n })),
    );
    expect(results.map(({ data }) => data.delta)).toEqual(steps.map((n) => 2 * n - 1));
    expect(gets).toBe(lookUps);
    expect(await inner.get('a', 'pulses')).toEqual({ value: 2500, ts: 50 });
  });

  deltaModelSuite(createStore);
}

/** Random messages, all at once, against a naive model. `createStore` may give `undefined`. */
export function deltaModelSuite(createStore) {
  const seeds = Array.from({ length: 16 }, (_, seed) => seed);
  test.each(seeds)('agrees with a naive delta (seed %i)', async (seed) => {
    const random = seeded(seed);
    const store = await createStore();
    const firstReading = seed & 1 ? 'baseline' : 'from-zero';
    const config = {
      ...CONFIG,
      tellFailureIfDeltaIsNegative: Boolean(seed & 2),
      excludeZeroDeltas: Boolean(seed & 4),
      useCache: !(store && seed & 8),
      round: random.pick([null, 0, 1]),
    };
    const delta = createDelta(config, { firstReading, store, ...(store && { maxKeys: 3 }) });

    const latest = new Map();
    function model({ originator, data, ts, type }) {
      if (type !== undefined || !('pulses' in data)) return { outcome: 'other', data };
      const failure = { outcome: 'failure', data, error: expect.stringContaining('pulses') };
      if (data.pulses === 'abc') return failure;
      const value = Number(data.pulses);
      const previous = latest.get(originator) ?? { value: seed & 1 ? value : 0, ts };
      latest.set(originator, { value, ts });
      let change = value - previous.value;
      if (change < 0 && config.tellFailureIfDeltaIsNegative) return failure;
      if (change === 0 && config.excludeZeroDeltas) return { outcome: 'success', data };
      // Quarters are exact in binary, where toFixed takes a half away from zero.
      if (config.round !== null) change = Number(change.toFixed(config.round)) + 0;
      return { outcome: 'success', data: { ...data, delta: change, period: ts - previous.ts } };
    }

    const messages = Array.from({ length: 200 }, (_, i) => {
      const value = random.int(-4, 12) / 4;
      const pulses = random.pick([value, value, value, ` ${value} `, 'abc']);
      return {
        originator: random.pick(AWKWARD_KEYS),
        data: random.next() < 0.05 ? { i } : { i, pulses },
        ts: i * 100 + random.int(0, 99),
        type: random.next() < 0.05 ? 'POST_ATTRIBUTES_REQUEST' : undefined,
      };
    });
    const results = await Promise.all(messages.map((message) => delta.process(message)));
    expect(results).toEqual(messages.map(model));
  });
}
