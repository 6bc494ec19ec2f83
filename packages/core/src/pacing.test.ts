import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { threadTicker } from './loop/ticker.ts';
import { forEachInSteps, Pacer, runPaced } from './pacing.ts';

const ticker = threadTicker();

beforeEach(() => {
  // Without its timer, the ticker holds what a test gives it.
  vi.spyOn(ticker, 'want').mockImplementation(() => {});
  ticker.lag = 0;
});
afterEach(() => vi.restoreAllMocks());

/** `work` gives steps that take those times. */
function withClock() {
  const clock = { now: 0 };
  vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  return { clock, work: (...steps) => forEachInSteps(steps, (ms) => (clock.now += ms), 1) };
}

test('the event loop runs after each millisecond, and after the last slice', async () => {
  const { clock, work } = withClock();
  const turns = [];
  let next = setImmediate(function turn() {
    turns.push(clock.now);
    next = setImmediate(turn);
  });
  expect(await runPaced(work(0.5, 0.5, 0.75, 0.75, 0.25))).toBe(5);
  clearImmediate(next);
  expect(turns).toEqual([1, 2.5, 2.75]);
});

test("the cost is the work's own time, in the lesser of the last two runs", async () => {
  const { clock, work } = withClock();
  const pacer = new Pacer();
  const costs = [];
  for (const ms of [3, 3, 50, 4, 4]) {
    setImmediate(() => (clock.now += 300));
    await pacer.run(work(ms, ms));
    costs.push(pacer.cost);
  }
  expect(costs).toEqual([0, 6, 6, 8, 8]);
});

test.each([
  [20, 1, [40, 80, 100]],
  [20, 2, [41, 81, 121, 161, 200]],
  [300, 2, [200]],
])(
  'with turns of %i ms, %i works of 100 ms share twice that each turn',
  async (lag, works, ends) => {
    const { clock, work } = withClock();
    Object.assign(ticker, { lag, pacedMs: 0 });
    const turns = new Set();
    let next = setImmediate(function turn() {
      turns.add(clock.now);
      ticker.pacedMs = 0;
      next = setImmediate(turn);
    });
    await Promise.all(Array.from({ length: works }, () => runPaced(work(...Array(100).fill(1)))));
    clearImmediate(next);
    expect([...turns.add(clock.now)]).toEqual(ends);
  },
);
