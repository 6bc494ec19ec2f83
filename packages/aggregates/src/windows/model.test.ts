import { expect, test } from 'vitest';
import { seeded } from '../../../../test/support/random.js';
import { createWindowStore } from './store.ts';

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
    const event = { key, value, pane: `${key} ${holding[0]} ${holding.at(-1)}` };
    const all = maxKeys ? [...events(), event] : [];
    if (distinct(all, 'key').size > maxKeys || distinct(all, 'pane').size > maxPanes) {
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
  { scene: 'many chunks', keys: KEYS.slice(0, 2), events: 2500, lag: 2000, expirations: [1500] },
];
const CASES = SCENES.flatMap((scene) =>
  Array.from({ length: 15 }, (_, seed) => ({ ...scene, seed })),
);

test.each(CASES)('agrees with a naive model: $scene, seed $seed', (scene) => {
  const { keys, events, lag, maxKeys, maxPanes } = scene;
  const random = seeded(scene.seed);
  const [size, step] = [random.int(1, 14), random.int(1, 6)];
  const options = { size, step, expiration: random.pick(scene.expirations), maxKeys, maxPanes };
  const maxRows = random.pick([20, 1e5, 1e5]);
  const real = createWindowStore().create({ name: 'real', maxRows, ...options });
  const naive = naiveCollection(options);
  let time = random.pick([-200, 1e12]);

  for (let i = 0; i < events; i++) {
    time += random.next() < 0.02 ? 60 : random.int(0, 2);
    const ts = time - random.pick([0, random.int(0, lag)]);
    const event = { ts, key: random.pick(keys), value: random.int(-400, 400) / 4 };
    expect(real.write(event)).toEqual(naive.write(event));
    if (random.next() > 30 / events) continue;

    const when = time - random.int(-10, lag);
    const query = {
      ...random.pick([{}, { ts: when }, { ts: when, last: random.int(1, 20) }]),
      key: random.pick([undefined, random.pick(keys)]),
      byKey: random.pick([true, false]),
      empty: random.pick([undefined, undefined, null, -1]),
    };
    const rows = naive.read(query);
    if (rows.length > maxRows) expect(() => real.read(query)).toThrow('maxRows');
    else expect(real.read(query)).toEqual(rows);
  }
  expect(real.health()).toEqual(naive.health());
});
