import { afterEach, expect, test, vi } from 'vitest';
import { forEachInSteps, Pacer, runPaced } from './pacing.ts';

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
