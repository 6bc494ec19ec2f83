import { expect, test } from 'vitest';
import { StoreClock } from './store-clock.ts';

test.each([
  ['a right guess is kept through an answer that is read late', 5000, 300, 5000],
  ['a guess that is behind rises to the least that is possible', 0, 10, 4991],
  ['a guess that is ahead falls to the most that is possible', 9000, 10, 5001],
  ['with no guess, it is too early rather than too late', -Infinity, 300, 4701],
])('%s', (_, guess, roundTrip, offset) => {
  const clock = new StoreClock(() => 100 + roundTrip, guess);
  // The store is 5,000 ms ahead, and gets the question after 1 ms.
  clock.observe(100, 5101);
  expect([clock.offset, clock.now()]).toEqual([offset, 100 + roundTrip + offset]);
});
