import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createTally } from '../index.ts';

/** The processor's time, which the watch reads to pace itself. It moves by `step` at each reading. */
const processor = vi.hoisted(() => ({ now: 0, step: 0 }));
vi.mock('node:perf_hooks', () => ({
  performance: {
    timeOrigin: 0,
    nodeTiming: { idleTime: 0 },
    now: () => (processor.now += processor.step),
  },
}));
vi.mock('node:timers/promises', () => ({ setImmediate: async () => {} }));

let tally = createTally();
beforeEach(() => {
  vi.useFakeTimers({ now: Date.UTC(2026, 0, 1) });
  processor.step = 0;
  tally = createTally({ clock: () => Date.now(), labels: ['tenant'] });
});
afterEach(() => vi.useRealTimers());

test('fires within 250 ms of a crossing, both ways, and once each', () => {
  const events = [];
  tally.watch({ window: '1s', above: 10 }, (event) => events.push(event));
  tally.add(10);
  vi.advanceTimersByTime(301);
  expect(events).toEqual([]);
  tally.add();
  vi.advanceTimersByTime(250);
  expect(events).toEqual([{ state: 'above', value: 11, count: 11 }]);
  vi.advanceTimersByTime(448);
  expect(events).toHaveLength(1);
  vi.advanceTimersByTime(251);
  expect(events.slice(1)).toEqual([{ state: 'below', value: 1, count: 1 }]);
});

test('stays above until the count is at most `below`', () => {
  const states = [];
  tally.watch({ window: '1s', above: 10, below: 2 }, ({ state }) => states.push(state));
  tally.add(8);
  vi.advanceTimersByTime(500);
  tally.add(3);
  vi.advanceTimersByTime(900);
  expect(states).toEqual(['above']);
  vi.advanceTimersByTime(350);
  expect(states).toEqual(['above', 'below']);
});

test('a listener that throws or rejects is counted and goes on being called', async () => {
  const failing = [
    vi.fn(() => {
      throw new Error('thrown');
    }),
    vi.fn(() => Promise.reject(new Error('rejected'))),
  ];
  for (const listener of failing) tally.watch({ window: '1s', above: 0 }, listener);
  tally.add();
  await vi.advanceTimersByTimeAsync(2000);
  expect(failing.map((listener) => listener.mock.calls.length)).toEqual([2, 2]);
  expect(tally.health().dropped).toBe(4);
});

test('the stop function and close() each end a watch', () => {
  const stop = tally.watch({ window: '1s', above: 0 }, () => {});
  tally.watch({ window: '1m', above: 0 }, () => {});
  tally.watch({ window: '1m', metric: 'p99', above: 0 }, () => {});
  stop();
  expect(vi.getTimerCount()).toBe(2);
  tally.close();
  expect(vi.getTimerCount()).toBe(0);
});

function record(times, { ms = 0, ...completion } = {}) {
  for (let index = 0; index < times; index++) {
    tally.end(tally.begin() - ms, { method: 'GET', route: '/', status: 200, ...completion });
  }
}

function watched(options) {
  const events = [];
  tally.watch(options, (event) => events.push(event));
  return events;
}

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

test('an error rate is that of the completions which match the filter', async () => {
  const filter = { route: '/pay', labels: { tenant: 'acme' } };
  const events = watched({ window: '5m', metric: 'errorRate', above: 0.2, below: 0.1, filter });
  const matching = structuredClone(filter);
  filter.labels.tenant = 'other';
  record(50, { route: '/pay', status: 500, labels: { tenant: 'other' } });
  record(8, matching);
  record(2, { ...matching, status: 503 });
  await pass(500);
  expect(events).toEqual([]);
  record(2, { ...matching, status: 503 });
  await pass(250);
  expect(events).toEqual([{ state: 'above', value: 4 / 12, count: 12 }]);
  record(27, matching);
  await pass(500);
  expect(events).toHaveLength(1);
  record(1, matching);
  await pass(250);
  expect(events.slice(1)).toEqual([{ state: 'below', value: 0.1, count: 40 }]);
});

test.each([50, 90, 95, 99])('p%i is watched in milliseconds, until traffic stops', async (rank) => {
  const events = watched({ window: '10s', metric: `p${rank}`, above: 10 * rank - 20 });
  for (let ms = 10; ms <= 1000; ms += 10) record(1, { ms });
  await pass(9900);
  expect(events).toMatchObject([{ state: 'above', count: 100 }]);
  expect(Math.abs(events[0].value / (10 * rank) - 1)).toBeLessThan(0.02);
  await pass(350);
  expect(events.slice(1)).toEqual([{ state: 'below', value: null, count: 0 }]);
});

test('too few completions neither raise an alarm, nor flap, nor keep one on', async () => {
  const events = watched({ window: '10s', metric: 'errorRate', above: 0.5, minCount: 10 });
  async function fail(times, everyMs) {
    for (let index = 0; index < times; index++) {
      record(1, { status: 500 });
      await pass(everyMs);
    }
  }
  await fail(20, 2000);
  expect(events).toEqual([]);
  // The window holds 9 and 10 by turns.
  await fail(100, 1050);
  expect(events).toEqual([{ state: 'above', value: 1, count: 10 }]);
  await fail(4, 3000);
  expect(events.slice(1)).toMatchObject([{ state: 'below', value: 1, count: 4 }]);
});

test('a window of one second does not flap as each second starts', async () => {
  const events = watched({ window: '1s', metric: 'errorRate', above: 0.5 });
  for (let second = 0; second < 5; second++) {
    await pass(600);
    record(1, { status: 500 });
    await pass(400);
  }
  expect(events).toEqual([{ state: 'above', value: 1, count: 1 }]);
});

test('a costly read is made less often', async () => {
  const events = watched({ window: '1m', metric: 'errorRate', above: 0.5 });
  processor.step = 500;
  await pass(600);
  record(1, { status: 500 });
  await pass(9000);
  expect(events).toEqual([]);
  await pass(1000);
  expect(events).toHaveLength(1);
});

test('a listener may stop its own watch', async () => {
  const listener = vi.fn(() => stop());
  const stop = tally.watch({ window: '5s', metric: 'errorRate', above: 0 }, listener);
  record(1, { status: 500 });
  await pass(10_000);
  expect(listener).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
});

test.each([
  [{ filter: { route: '/' } }, /^filter must be left out when metric is 'arrivals'/],
  [{ minCount: 5 }, /^minCount must be left out/],
  [{ metric: 'p75' }, /^metric must be one of arrivals, errorRate, p50/],
  [{ metric: 'errorRate', above: 5 }, /^above must be from 0 to 1/],
  [{ metric: 'p99', window: '90s' }, /^window must be/],
  [{ metric: 'p99', filter: { path: '/' } }, /path/],
  [{ metric: 'p99', filter: { labels: { team: 'a' } } }, /team/],
  [{ metric: 'p99', minCount: -1 }, /^minCount must be/],
])('%j is refused at once', (options, message) => {
  expect(() => watched({ window: '1m', above: 1, ...options })).toThrow(message);
  expect(vi.getTimerCount()).toBe(0);
});
