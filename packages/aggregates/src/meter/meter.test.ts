import { afterEach, describe, expect, test, vi } from 'vitest';
import { seeded } from '../../../../test/support/random.js';
import { createMeter } from './meter.ts';

function setUp(options = {}) {
  let now = 0;
  const meter = createMeter({ window: '5s', clock: () => now, ...options });
  function at(second) {
    now = second * 1000;
    return meter;
  }
  return { meter, at };
}

test.each([
  ['partial', [1, 2, 3, 4, 5, 4, 3, 2, 1, 0]],
  ['estimate', [5, 5, 5, 5, 5, 4, 3, 2, 1, 0]],
  ['hide', [null, null, null, null, 5, 4, 3, 2, 1, 0]],
])('one event a second for five seconds, warmup %s', (warmup, expected) => {
  const { at } = setUp({ warmup });
  const counts = expected.map((_, second) => {
    if (second < 5) at(second).add();
    return at(second + 1).read()?.count ?? null;
  });
  expect(counts).toEqual(expected);
});

test('small values survive huge ones, and an emptied window is exactly 0', () => {
  const { at } = setUp();
  for (const [second, value] of [1e40, 1e20, 1, 1, 1, 1, 1].entries()) at(second).add(value);
  expect(at(7).read()).toMatchObject({ count: 5, sum: 5, mean: 1, perSecond: 1, sumPerSecond: 1 });
  at(7).add(0.1);
  at(8).add(0.2);
  expect(at(14).read()).toMatchObject({ count: 0, sum: 0, mean: null, warmingUp: false });
});

test('a 24 h window holds a cell only for seconds with events', () => {
  const { meter, at } = setUp({ window: '24h' });
  at(0).add(3);
  at(86_399).add(4);
  expect(meter.health().cells).toBe(2);
  expect(at(86_400).read().sum).toBe(7);
  expect(at(86_401).read().sum).toBe(4);
});

test('drops and counts bad values and keys', () => {
  const { meter, at } = setUp();
  for (const value of [NaN, Infinity, 1e308, '1', null, 1n]) meter.add(value);
  for (const key of [null, {}, 'k'.repeat(513)]) meter.add(1, key);
  meter.add(2);
  expect(at(1).read()).toMatchObject({ count: 1, sum: 2 });
  expect(meter.health()).toMatchObject({ keys: 1, dropped: 9 });
});

test('at maxKeys, a key gives way only once its window is empty', () => {
  const { meter, at } = setUp({ maxKeys: 1 });
  at(0).add(1, 'a');
  at(5).add(1, 'b');
  expect(meter.read('a').count).toBe(1);
  at(6).add(1, 'b');
  expect(at(7).read('b').count).toBe(1);
  expect(meter.health()).toMatchObject({ keys: 1, cells: 1, overflowed: 1, evicted: 1 });
});

test('a pause outlasts eviction, and single pauses are capped', () => {
  const { meter, at } = setUp({ maxKeys: 1 });
  meter.add(1, 'a');
  meter.pause('a');
  at(10).add(1, 'b');
  at(20).add(1, 'a');
  expect(at(21).read('a').count).toBe(0);
  expect(() => meter.pause('b')).toThrow('maxKeys');
});

test.each([
  { window: '500ms' },
  { window: '1500ms' },
  { window: '25h' },
  { warmup: 'none' },
  { maxCells: 0 },
  { windows: '1s' },
])('refuses %o by name', (options) => {
  expect(() => createMeter(options)).toThrow(Object.keys(options)[0]);
});

test.each(Array.from({ length: 30 }, (_, seed) => seed))(
  'agrees with a list of events (seed %i)',
  (seed) => {
    const random = seeded(seed);
    const seconds = random.pick([1, 2, 5, 60]);
    const warmup = random.pick(['partial', 'estimate', 'hide']);
    const maxCells = random.pick([4, 1000]);
    const keys = ['', 'a', '__proto__'];
    let now = random.pick([-20_000, 1.7e12]);
    const meter = createMeter({ window: seconds * 1000, warmup, maxCells, clock: () => now });
    let events = [];
    let overflowed = 0;
    const since = new Map();
    const paused = new Set();

    for (let i = 0; i < 1500; i++) {
      now += random.next() < 0.01 ? random.int(0, seconds * 2000) : random.int(0, 400);
      const second = Math.floor(now / 1000);
      events = events.filter((event) => event.second >= second - seconds);
      const key = random.pick(keys);
      const action = random.next();
      if (action < 0.03) {
        const method = random.pick(['pause', 'resume', 'resume', 'reset']);
        const target = random.pick([key, undefined]);
        meter[method](target);
        for (const each of target === undefined ? keys : [key]) {
          if (method === 'pause') paused.add(each);
          if (method === 'resume') paused.delete(each);
          if (method === 'reset') events = events.filter((event) => event.key !== each);
          if (method === 'reset' && since.has(each)) since.set(each, second);
        }
      } else if (action < 0.7) {
        const event = { key, second, value: random.int(-400, 400) / 4 };
        meter.add(event.value, key);
        const cells = new Set([...events, event].map((each) => `${each.second} ${each.key}`));
        if (paused.has(key)) continue;
        if (cells.size > maxCells) overflowed++;
        else events.push(event);
        if (cells.size <= maxCells && !since.has(key)) since.set(key, second);
      } else {
        const inside = events.filter((event) => event.key === key && event.second < second);
        const total = inside.reduce((sum, event) => sum + event.value, 0);
        const completed = second - (since.get(key) ?? second);
        const warmingUp = completed < seconds;
        const over = warmingUp && warmup === 'estimate' ? completed || 1 : seconds;
        const count = Math.floor((inside.length * seconds) / over);
        const sum = (total * seconds) / over;
        const mean = inside.length > 0 ? total / inside.length : null;
        const rates = { perSecond: count / seconds, sumPerSecond: sum / seconds };
        const hidden = warmingUp && warmup === 'hide';
        expect(meter.read(key)).toEqual(hidden ? null : { count, sum, mean, ...rates, warmingUp });
      }
    }
    expect(meter.health().overflowed).toBe(overflowed);
  },
);

describe('onSecond', () => {
  afterEach(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
  });

  function ticking() {
    vi.useFakeTimers({ now: 0 });
    const meter = createMeter({ window: '1s', clock: () => Date.now() });
    meter.add(2, 'a');
    meter.add(3, 'b');
    return meter;
  }

  test('reports every key each second from one timer, until the last listener stops', () => {
    const meter = ticking();
    const heard = [];
    const stops = [
      meter.onSecond((key, { sum }) => heard.push(key + sum)),
      meter.onSecond(() => {}),
    ];
    expect(vi.getTimerCount()).toBe(1);
    vi.advanceTimersByTime(2000);
    expect(heard).toEqual(['a2', 'b3', 'a0', 'b0']);
    for (const stop of stops) stop();
    expect(vi.getTimerCount()).toBe(0);
  });

  test('a listener can stop itself', () => {
    const listener = vi.fn(() => stop());
    const stop = ticking().onSecond(listener);
    vi.advanceTimersByTime(1000);
    expect(listener).toHaveBeenCalledOnce();
    expect(vi.getTimerCount()).toBe(0);
  });

  test('failing listeners are counted, warned of once, and stop no other', async () => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    const meter = ticking();
    const listener = vi.fn();
    meter.onSecond(() => JSON.parse('{'));
    meter.onSecond(() => Promise.reject(new Error('no')));
    meter.onSecond(listener);
    await vi.advanceTimersByTimeAsync(1000);
    expect(listener).toHaveBeenCalledTimes(2);
    expect(meter.health().listenerErrors).toBe(4);
    expect(warn).toHaveBeenCalledOnce();
  });

  test("on the system clock, reports a completed second from an unref'd timer", async () => {
    const timers = vi.spyOn(globalThis, 'setTimeout');
    const meter = createMeter({ window: '1m' });
    meter.add(7);
    const sums = [];
    const stop = meter.onSecond((_, { sum }) => sums.push(sum));
    expect(timers.mock.results[0].value.hasRef()).toBe(false);
    await expect.poll(() => sums[0]).toBe(7);
    stop();
  });
});
