// What every window store must do. Each suite takes a factory that is given the store's options,
// and awaits every call.
import { expect, test } from 'vitest';
import { DAY, HOUR, manualClock } from '../support/clock.js';
import { readingOf } from '../support/collector.js';
import { seeded } from '../support/random.js';

/** Keeps every event in every window that holds it. */
function naiveCollection({ size, step, expiration, maxKeys, maxPanes }) {
  const windows = new Map();
  const counts = { late: 0, overflowed: 0 };
  let newest = -Infinity;
  const isKept = (start) => newest - (start + size) < expiration;
  const events = () => [...windows.values()].flat();
  const distinct = (list, field) => new Set(list.map((item) => item[field]));

  function startsHolding(ts) {
    const starts = [];
    for (let start = ts - size + 1; start <= ts; start++)
      if (start % step === 0) starts.push(start);
    return starts;
  }

  function write({ ts, key, value }) {
    newest = Math.max(newest, ts);
    for (const start of windows.keys()) if (!isKept(start)) windows.delete(start);
    const holding = startsHolding(ts);
    const starts = holding.filter(isKept);
    if (holding.length > 0 && starts.length === 0) counts.late++;
    if (starts.length === 0) return null;
    const place = `${holding[0]} ${holding.at(-1)}`;
    const event = { key, value, place, pane: `${key} ${place}` };
    const all = maxKeys ? [...events(), event] : [];
    // Each of its windows that is still open, and its own pane.
    const groups = starts
      .filter((start) => start + size > newest)
      .map((start) => windows.get(start));
    groups.push(all.filter((other) => other.place === place));
    const isFull = (group = []) =>
      group.every((other) => other.key !== key || other === event) &&
      distinct([...group, event], 'key').size > maxKeys;
    if ((maxKeys && groups.some(isFull)) || distinct(all, 'pane').size > maxPanes) {
      counts.overflowed++;
      return null;
    }
    for (const start of starts) windows.set(start, [...(windows.get(start) ?? []), event]);
    return { first: starts[0], last: starts.at(-1) };
  }

  function read({ ts, last, key, byKey, empty }) {
    const asked = (start) =>
      (windows.get(start) ?? []).filter((event) => key === undefined || event.key === key);
    let starts = [];
    if (last !== undefined) {
      for (let start = ts - size; starts.length < last; start--) {
        if (start % step === 0) starts.unshift(start);
      }
    } else if (ts !== undefined) {
      starts = startsHolding(ts);
    } else {
      const used = [...windows.keys()].filter((start) => asked(start).length > 0);
      const [from, to] = [Math.min(...used), Math.max(...used)];
      for (let start = from; start <= to; start += step) starts.push(start);
    }
    const keys = key === undefined ? [...distinct(events(), 'key')].sort() : [key];
    return starts.filter(isKept).flatMap((start) =>
      (byKey ? keys : [null]).flatMap((name) => {
        const values = asked(start)
          .filter((event) => !byKey || event.key === name)
          .map((event) => event.value);
        const row = { start, end: start + size, key: name, count: values.length };
        if (row.count === 0) {
          return empty === undefined
            ? []
            : { ...row, sum: empty, mean: empty, min: empty, max: empty };
        }
        const sum = values.reduce((a, b) => a + b);
        return {
          ...row,
          sum,
          mean: sum / row.count,
          min: Math.min(...values),
          max: Math.max(...values),
        };
      }),
    );
  }

  function health() {
    const [keys, panes] = ['key', 'pane'].map((field) => distinct(events(), field).size);
    return { keys, panes, dropped: 0, future: 0, ...counts };
  }
  return { write, read, health };
}

const KEYS = ['', 'b', 'a', '__proto__', '10', '9', 'B', 'c', 'd'];
const SCENES = [
  { scene: 'short-lived', keys: KEYS, events: 400, lag: 40, expirations: [0, 7, 30] },
  {
    scene: 'capped',
    keys: KEYS,
    events: 400,
    lag: 20,
    expirations: [5, 30],
    maxKeys: 5,
    maxPanes: 12,
  },
  {
    scene: 'few keys a window',
    keys: KEYS,
    events: 400,
    lag: 20,
    expirations: [5, 30],
    maxKeys: 2,
  },
  { scene: 'many chunks', keys: KEYS.slice(0, 2), events: 2500, lag: 2000, expirations: [1500] },
];

/** A store that sends its writes later may refuse one only then. */
async function writeAndConfirm(collection, event) {
  const windows = collection.write(event);
  try {
    await collection.flush?.();
    return windows;
  } catch (error) {
    expect(error.message).toMatch('no room');
    return null;
  }
}

export function windowModelSuite(createStore, seeds) {
  const cases = SCENES.flatMap((scene) => seeds.map((seed) => ({ ...scene, seed })));
  test.each(cases)('agrees with a naive model: $scene, seed $seed', (scene) =>
    compareWithModel(createStore(), scene),
  );
}

async function compareWithModel(store, scene) {
  const { keys, events, lag, maxKeys, maxPanes } = scene;
  const random = seeded(scene.seed);
  const [size, step] = [random.int(1, 14), random.int(1, 6)];
  const options = { size, step, expiration: random.pick(scene.expirations), maxKeys, maxPanes };
  const maxRows = random.pick([20, 1e5, 1e5]);
  const real = await store.create({ name: 'real', maxRows, ...options });
  const naive = naiveCollection(options);
  let time = random.pick([-200, 1e12]);

  for (let i = 0; i < events; i++) {
    time += random.next() < 0.02 ? 60 : random.int(0, 2);
    const ts = time - random.pick([0, random.int(0, lag)]);
    const event = { ts, key: random.pick(keys), value: random.int(-400, 400) / 4 };
    expect(maxKeys ? await writeAndConfirm(real, event) : real.write(event)).toEqual(
      naive.write(event),
    );
    if (random.next() > 30 / events) continue;

    const when = time - random.int(-10, lag);
    const query = {
      ...random.pick([{}, { ts: when }, { ts: when, last: random.int(1, 20) }]),
      key: random.pick([undefined, random.pick(keys)]),
      byKey: random.pick([true, false]),
      empty: random.pick([undefined, undefined, null, -1]),
    };
    const rows = naive.read(query);
    if (rows.length > maxRows)
      await expect(async () => real.read(query)).rejects.toThrow('maxRows');
    else expect(await real.read(query)).toEqual(rows);
  }
  await real.read({ ts: time, key: 'none' });
  expect(real.health()).toMatchObject(naive.health());
}

export function windowStoreSuite(createStore) {
  async function setUp(options) {
    const clock = manualClock();
    const usage = await createStore({ clock }).create({ name: 'usage', size: '1h', ...options });
    const sums = async (query) => (await usage.read(query)).map(({ sum }) => sum);
    return {
      clock,
      usage,
      sums,
      write: (value, key) => usage.write({ ts: clock.now, key, value }),
    };
  }

  test('keeps local months for 400 days', async () => {
    const options = { size: 'month', timeZone: 'America/New_York', expiration: '400d' };
    const { clock, usage, sums, write } = await setUp(options);
    // At midnight UTC, New York is still in the day before.
    for (let day = 0; day < 500; day++, clock.now += DAY) write(1);
    expect(await sums()).toEqual([30, 31, 30, 31, 31, 30, 31, 30, 31, 31, 28, 31, 30, 14]);
    expect(await usage.read({ last: 1 })).toMatchObject([
      { start: Date.parse('2027-04-01T00:00-04:00'), end: Date.parse('2027-05-01T00:00-04:00') },
    ]);
  });

  test.each(['1h', 'day'])(
    'a clock that is a year ahead for one write costs nothing (%s)',
    async (size) => {
      const { clock, usage, sums, write } = await setUp({ size });
      write(1);
      await usage.flush?.();
      clock.now += 365 * DAY;
      write(100);
      expect(await sums()).toEqual([100]);
      expect(usage.health().keys).toBe(1);
      clock.now -= 365 * DAY;
      expect(write(2)).not.toBeNull();
      expect(await sums({ ts: clock.now })).toEqual([3]);
      expect(usage.health().late).toBe(0);
    },
  );

  test('later writes count even if the clock was ahead for hours', async () => {
    const { clock, sums, write } = await setUp();
    const right = clock.now;
    write(1);
    clock.now += 365 * DAY;
    for (let minute = 0; minute < 180; minute++, clock.now += 60_000) write(1);
    await sums();
    clock.now = right + 3 * HOUR;
    write(7);
    expect(await sums({ ts: clock.now })).toEqual([7]);
  });

  test.each([{ maxKeys: 1 }, { maxPanes: 1 }])(
    'what a jump expired makes room at %o',
    async (cap) => {
      const { clock, usage, sums, write } = await setUp(cap);
      write(1, 'a');
      await usage.flush?.();
      clock.now += 3 * DAY;
      write(2, 'b');
      expect(await sums()).toEqual([2]);
      expect(usage.health()).toMatchObject({ keys: 1, overflowed: 0 });
    },
  );

  test.each([{ size: '1h' }, { size: '1h', step: '20m' }])(
    'maxKeys bounds the keys of one window at %o',
    async (layout) => {
      const { clock, usage, write } = await setUp({ ...layout, maxKeys: 2 });
      for (let hour = 0; hour < 30; hour++, clock.now += HOUR) {
        const accepted = ['a', 'b', 'c', 'a'].map((key) => write(1, key + hour) !== null);
        expect(accepted).toEqual([true, true, false, true]);
        await usage.flush?.();
      }
      expect(usage.health()).toMatchObject({ keys: 60, overflowed: 30 });
    },
  );

  test('keeps every digit, and any text as a key', async () => {
    const { usage, write } = await setUp();
    const values = [0.1 + 0.2, -1e-300, 2 ** 53 - 1, 1e290, 1e21];
    const keys = ['\0', '"', '{a}:b', 'é😀\n', '\ud800'].sort();
    for (let round = 0; round < 2; round++) {
      for (const [index, key] of keys.entries()) write(values[index], key);
      await usage.flush?.();
    }
    expect(await usage.read()).toMatchObject(
      values.map((value, index) => ({ key: keys[index], sum: 2 * value, min: value, max: value })),
    );
  });

  test('reads many keys and many panes whole', async () => {
    const { clock, usage, sums, write } = await setUp({ size: '1s' });
    for (let key = 0; key < 1300; key++) write(1, key);
    for (let second = 0; second < 1300; second++) {
      clock.now += 1000;
      write(2, 'a');
    }
    expect(await sums({ byKey: false })).toEqual([1300, ...Array(1300).fill(2)]);
    expect(await sums({ key: 'a' })).toHaveLength(1300);
    expect(await sums({ last: 1, empty: 0 })).toEqual([...Array(1300).fill(0), 2]);
    expect(usage.health()).toMatchObject({ keys: 1301, panes: 2600 });
  });

  test('tells exporters the window that is filling, and the one before', async () => {
    const { clock, usage, write } = await setUp();
    write(5, 'idle');
    write(7, 'a');
    clock.now += HOUR;
    for (const [value, key] of [
      [10, 'a'],
      [30, 'a'],
      [1, 'b'],
      [3, 'c'],
      ['x', 'c'],
    ])
      write(value, key);
    await usage.flush?.();
    const [a, other] = [
      { count: 2, sum: 40, mean: 20, min: 10, max: 30, previousCount: 1, previousSum: 7 },
      { count: 2, sum: 4, mean: 2, min: 1, max: 3, previousCount: 1, previousSum: 5 },
    ];
    expect(await readingOf(usage, 1)).toEqual({
      kind: 'collection',
      shared: 'flush' in usage,
      period: { start: clock.now, end: clock.now + HOUR },
      rows: [
        { key: 'a', figures: a },
        { key: '(other)', figures: other },
      ],
      omitted: 3,
      refused: 1,
    });
  });

  test('keeps collections by name, up to its cap', async () => {
    const store = createStore({ maxCollections: 2 });
    const create = async (name) => store.create({ name, size: '1h' });
    const first = await create('b:panes');
    await create('__proto__');
    first.write({ ts: Date.now() });
    await first.flush?.();
    await expect(create('c')).rejects.toThrow('maxCollections is 2');
    expect(await store.names()).toEqual(['b:panes', '__proto__']);
    expect(await store.get('b:panes')).toBe(first);
    expect([await store.delete('b:panes'), await store.delete('b:panes')]).toEqual([true, false]);
    await expect(async () => store.get('b:panes')).rejects.toThrow("got 'b:panes'");
    expect(await (await create('b:panes')).read()).toEqual([]);
  });
}
