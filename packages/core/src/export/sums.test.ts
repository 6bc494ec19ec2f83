import { expect, test } from 'vitest';
import { complete, MINUTE, manualClock } from '../../../../test/support/clock.js';
import { createTally } from '../index.ts';
import { tallyState } from '../tally-state.ts';
import { readSource } from './source.ts';

test("a route's errors keep their start when an earlier series gets its first completion", async () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  complete(tally, clock, 5, { route: '/other' });
  const errorsOfRoute = async () =>
    (await readSource(tally)).routeErrors.find(({ labels }) => labels.route === '/');

  // As a thread leaves it that adds a series, and then loses a race or dies.
  const startTime = clock.now;
  const { registry } = tallyState(tally).reader;
  registry.update();
  expect(registry.add(0, 'GET', 503, ['/'], startTime)).toBe(true);
  expect(await errorsOfRoute()).toBeUndefined();

  clock.now += MINUTE;
  complete(tally, clock, 5);
  const before = await errorsOfRoute();
  complete(tally, clock, 5, { status: 503 });
  expect(await errorsOfRoute()).toMatchObject({ value: 1, startTime: before.startTime });
});
