import { expect, test } from 'vitest';
import { HOUR, MINUTE, manualClock, SECOND } from '../../../../test/support/clock.js';
import { manualLoop } from '../../../../test/support/loop.js';
import { createTally } from '../index.ts';

const NONE = { utilization: null, delay: { p50: null, p99: null, max: null }, routes: [] };

function setUp() {
  const clock = manualClock();
  const tally = createTally({ clock });
  const record = manualLoop(tally);
  function tick(elapsed, busy, routes) {
    clock.now += elapsed;
    record(elapsed, busy, routes);
  }
  function run(ms, elapsed, busy) {
    for (let time = 0; time < ms; time += elapsed) tick(elapsed, busy);
  }
  return { clock, tally, tick, run };
}

test('there are no figures before the first request', () => {
  expect(createTally().loop('1m')).toEqual(NONE);
});

test('each window has the utilization and delay of its own time', () => {
  const { clock, tally, run } = setUp();
  run(4 * MINUTE, 10, 1);
  run(MINUTE, 50, 50);
  expect(tally.loop('1m')).toEqual({
    utilization: 1,
    delay: { p50: expect.closeTo(40, -0.5), p99: expect.closeTo(40, -0.5), max: 40 },
    routes: [],
  });
  for (const window of ['1h', '24h']) {
    expect(tally.loop(window).utilization).toBeCloseTo(0.28);
    expect(tally.loop(window).delay.p50).toBeLessThan(0.2);
  }
  clock.now += 2 * HOUR;
  expect([tally.loop('1m'), tally.loop('1h')]).toEqual([NONE, NONE]);
  expect(tally.loop('24h').delay.max).toBe(40);
  clock.now += 24 * HOUR;
  run(SECOND, 10, 2);
  expect(tally.loop('24h')).toMatchObject({ utilization: expect.closeTo(0.2), delay: { max: 0 } });
});

test('a long stall is busy time in each second that it covers', () => {
  const { tally, tick, run } = setUp();
  run(20 * SECOND, 10, 0);
  tick(30 * SECOND, 30 * SECOND);
  run(5 * SECOND - 10, 10, 0);
  expect(tally.loop('10s').utilization).toBeCloseTo(0.5);
  expect(tally.loop('10s').delay.max).toBe(29_990);
});

test('routes share the sampled time, largest first, and the rest is unattributed', () => {
  const { tally, tick } = setUp();
  tick(1000, 1000);
  tick(100, 100, [
    ['GET', '/light', 10],
    ['POST', '/heavy', 50],
  ]);
  tick(2000, 100, [['POST', '/heavy', 100]]);
  const routes = [
    { method: 'POST', route: '/heavy', share: 0.75 },
    { method: '_OTHER', route: '(unattributed)', share: 0.2 },
    { method: 'GET', route: '/light', share: 0.05 },
  ];
  for (const window of ['1m', '1h', '24h']) expect(tally.loop(window).routes).toEqual(routes);
});

test('among more routes than a period holds, the heaviest are named and no time is lost', () => {
  const { tally, tick } = setUp();
  const many = Array.from({ length: 3000 }, (_, n) => ['GET', `/é"${n}`.padEnd(200, 'x'), 0.01]);
  tick(100, 100, [['GET', '/heavy', 70], ...many]);
  const [first, second, ...rest] = tally.loop('1m').routes;
  expect(first).toEqual({ method: 'GET', route: '/heavy', share: expect.closeTo(0.7) });
  expect(second).toEqual({ method: '_OTHER', route: '(other)', share: expect.closeTo(0.3) });
  expect(rest.length).toBeLessThan(12);
});

test('a snapshot keeps the figures of its moment, and needs a part for long windows', () => {
  const { tally, run } = setUp();
  run(SECOND, 10, 5);
  const [whole, small] = [tally.snapshot(), tally.snapshot({ include: ['counts'] })];
  run(SECOND, 100, 100);
  expect([whole.loop('24h').utilization, small.loop('1m').utilization]).toEqual([0.5, 0.5]);
  expect(() => small.loop('1h')).toThrow(/stats:1h/);
  expect(() => tally.loop('2d')).toThrow(/window must be/);
});
