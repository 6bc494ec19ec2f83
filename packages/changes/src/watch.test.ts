import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  byTenant,
  MINUTE,
  SECOND,
  simulate,
  tenantShares,
} from '../../../test/dashboard/simulation.js';
import { findChanges, watchChanges } from './index.ts';

// With no real time, a look is one slice and earns no pause.
vi.mock('node:perf_hooks', () => ({
  performance: { timeOrigin: 0, nodeTiming: { idleTime: 0 }, now: () => 0 },
}));
vi.mock('node:timers/promises', () => ({ setImmediate: async () => {} }));

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const ROUTE = { route: '/a', rate: 10, latency: 9 };

function watched(routes) {
  const simulation = simulate(1, routes, { start: Date.UTC(2030, 0, 1, 11, 58) });
  const events = [];
  const stop = watchChanges(simulation.tally, (event) => events.push(event));
  async function pass(length, overrides = {}, eachSecond = undefined) {
    for (let left = length; left > 0; left -= SECOND) {
      simulation.run(SECOND, overrides, eachSecond);
      await vi.advanceTimersByTimeAsync(SECOND);
    }
  }
  const told = () => events.map(({ state, change }) => `${state} ${change.kind}`);
  return { ...simulation, events, stop, pass, told };
}

test('a change is told once when it begins and once when it ends, in a sentence', async () => {
  const { pass, events, stop } = watched([ROUTE]);
  await pass(2 * MINUTE + 20 * SECOND);
  await pass(12 * MINUTE, { '/a': { errors: 1 } });
  await pass(7 * MINUTE);
  expect(events.map(({ text }) => text)).toEqual([
    'GET /a is failing since 12:00:20 UTC (5xx 0% → 100%).',
    'GET /a is no longer failing: it ended at 12:12:20 UTC, after 12 min (5xx 0% → 100%).',
  ]);
  const start = Date.UTC(2030, 0, 1, 12, 0, 20);
  expect(events).toMatchObject([
    { state: 'began', change: { kind: 'failing', route: '/a', start, end: null } },
    { state: 'ended', change: { kind: 'failing', route: '/a', start, end: start + 12 * MINUTE } },
  ]);
  stop();
  expect(vi.getTimerCount()).toBe(0);
});

test.each([
  ['failing', { errors: 1 }],
  ['silent', { rate: 0 }],
])('%s for 70 minutes is told once', async (kind, incident) => {
  const { pass, told } = watched([{ ...ROUTE, rate: 2 }]);
  await pass(10 * MINUTE + 20 * SECOND);
  await pass(70 * MINUTE, { '/a': incident });
  expect(told()).toEqual([`began ${kind}`]);
  await pass(7 * MINUTE);
  expect(told()).toEqual([`began ${kind}`, `ended ${kind}`]);
});

const routes = Array.from({ length: 8 }, (_, at) => ({ ...ROUTE, route: `/r${at}`, rate: 20 }));
const tenants = byTenant(routes, { ...tenantShares(9, 0.98), 'ac\u202eme\n': 0.02 });
let seconds = 0;
const burn = (tick) => ++seconds % 2 === 0 && tick(1210, 1200, [['GET', '/r0', 1150]]);

test.each([
  ['tenant ac\\u202eme\\u000a is failing', { 'ac\u202eme\n': { errors: 1 } }],
  ['GET /r1 is failing', { '/r1': { errors: 1 } }],
  ['GET /r1 is hung', { '/r1': { waits: { ms: MINUTE, status: 499 } } }],
  ['8 routes are failing', { all: { errors: 1 } }],
  ['The server is overloaded by GET /r0', { all: { latency: 600 } }, burn],
])('one incident is one pair of events: %s', async (text, incident, eachSecond = undefined) => {
  const { pass, events } = watched(tenants);
  await pass(MINUTE + 10 * SECOND);
  await pass(5 * MINUTE, incident, eachSecond);
  await pass(5 * MINUTE);
  expect(events).toMatchObject([
    { state: 'began', text: expect.stringContaining(text) },
    { state: 'ended' },
  ]);
});

test('a change that was over before the watch began is not told', async () => {
  const { tally, pass, stop } = watched([ROUTE]);
  stop();
  await pass(MINUTE);
  await pass(10 * SECOND, { '/a': { errors: 1 } });
  await pass(10 * SECOND);
  const listener = vi.fn();
  watchChanges(tally, listener);
  await pass(20 * SECOND);
  expect(listener).not.toHaveBeenCalled();
});

test("a listener's fault is counted, and closing the tally ends the watch", async () => {
  const { tally, pass, stop } = watched([ROUTE]);
  stop();
  watchChanges(tally, () => Promise.reject(new Error('no chat')));
  await pass(10 * SECOND, { '/a': { errors: 1 } });
  expect(tally.health().dropped).toBe(1);
  tally.close();
  expect(vi.getTimerCount()).toBe(0);
});

test('bad arguments are refused, with their cause', async () => {
  const { tally } = watched([]);
  expect(() => watchChanges({}, () => {})).toThrow(/^source must be/);
  expect(() => watchChanges(tally, {})).toThrow(/^listener must be/);
  await expect(findChanges(tally, { window: '90s' })).rejects.toThrow(/^window must be/);
  await expect(findChanges(tally, { filter: { status: 500 } })).rejects.toThrow(/status/);
  await expect(findChanges(tally, { filter: { labels: { team: 'a' } } })).rejects.toThrow(/team/);
});
