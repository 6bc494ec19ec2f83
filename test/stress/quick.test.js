// A quick cut of `pnpm stress`. Each trial throws at the first thing that is wrong.
import { expect, test } from 'vitest';
import { addOnThreads } from './adds.js';
import { simulateDays } from './days.js';
import { simulateFleets } from './fleet.js';
import { mutateStoredRecords } from './mutations.js';
import { terminateThreads } from './terminations.js';

test('4 threads add 2 million each, with a reader running throughout', async () => {
  const summary = await addOnThreads({ threads: 4, addsEach: 2e6, readers: 1 });
  expect(summary).toMatch(/^8000000 adds on 4 threads, \d+ reads/);
});

test('threads are terminated at random moments', async () => {
  expect(await terminateThreads({ seed: 1, kills: 10 })).toMatch(/^10 terminations/);
});

test('14 days of sparse traffic', () => {
  expect(simulateDays({ seed: 1, days: 14, longestGap: 40_000 })).toMatch(
    /^14 days, \d{5} requests/,
  );
});

test('stored records are mutated at random', async () => {
  const summary = await mutateStoredRecords({ seed: 1, rounds: 300 });
  expect(summary).toMatch(/^300 mutations, \d{3} refused/);
});

test('fleets go through kills, pauses, rollbacks, wipes, damage and failing writes', async () => {
  const summary = await simulateFleets({ first: 250, schedules: 70 });
  expect(summary).toMatch(
    /^70 schedules, \d{2,} losses in the store, \d{2,} reads checked, \d{2,} evictions/,
  );
});
