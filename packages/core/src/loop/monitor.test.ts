import { expect, onTestFinished, test } from 'vitest';
import { createTally } from '../tally.ts';
import { tallyState } from '../tally-state.ts';
import { realNow } from './ticker.ts';

test.each([
  [1, true],
  [30, false],
])('after the same work, %i tallies in a thread go on sampling: %s', async (count, goesOn) => {
  const tallies = Array.from({ length: count }, () => createTally());
  const monitors = tallies.map((tally) => tallyState(tally).monitor());
  for (const monitor of monitors) monitor.sampleNow();
  for (let step = 0; step < 1000; step++) await undefined;
  for (const monitor of monitors) monitor.onTick({ elapsed: 10, busy: 10, delay: 0 }, realNow());
  const areOn = monitors.map(({ sampler }) => sampler.isOn);
  for (const tally of tallies) tally.close();
  expect(new Set(areOn)).toEqual(new Set([goesOn]));
});

test('calm ticks show within 100 ms, each with its own delay, and a late one at once', () => {
  const tally = createTally({ clock: () => 30_000 });
  onTestFinished(() => tally.close());
  const monitor = tallyState(tally).monitor();
  const tick = (delay) => monitor.onTick({ elapsed: 10 + delay, busy: 5, delay }, realNow());
  for (const delay of [2, 2, 8, 2, 2, 2, 2, 2]) tick(delay);
  const { utilization, delay } = tally.loop('1m');
  expect(utilization).toBeCloseTo(40 / 102);
  expect(delay).toEqual({ p50: expect.closeTo(2, 0), p99: expect.closeTo(8, 0), max: 8 });
  tick(25);
  expect(tally.loop('1m').delay.max).toBe(25);
});
