import { expect, test } from 'vitest';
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
