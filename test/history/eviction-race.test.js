// Threads race to retire, evict and bring back series, while this one reads.
import { once } from 'node:events';
import { createTally } from 'tallyring';
import { expect, test } from 'vitest';
import { SECOND } from '../support/clock.js';
import { readyThread, sharedWords } from '../support/threads.js';

const REQUESTS = 30_000;

/** Each request moves the one clock on by a tick. Every 300 ticks, other tenants and routes are busy. */
function writer({ attachTally }, { handle, words, requests, tickMs }, { parentPort }) {
  const tally = attachTally(handle, { clock: () => Atomics.load(words, 0) * tickMs });
  parentPort.postMessage('ready');
  for (let made = 0; made < requests; made++) {
    const turn = Math.floor(Atomics.add(words, 0, 1) / 300);
    const labels = { tenant: (7 * turn + (made % 4)) % 900 };
    tally.end(tally.begin(), {
      method: 'GET',
      route: `/${(turn + (made % 3)) % 50}`,
      status: 200,
      labels,
    });
    Atomics.add(words, 1, 1);
  }
}

test('no completion is missed or counted twice', async () => {
  const [words, tickMs] = [sharedWords(2), 0.9 * SECOND];
  const clock = () => Atomics.load(words, 0) * tickMs;
  const tally = createTally({ clock, labels: ['tenant'], maxLabelValues: 8, maxSeries: 30 });
  const data = { handle: tally.share(), words, requests: REQUESTS, tickMs };
  const exits = [1, 2, 3].map(async () => once(await readyThread(writer, data), 'exit'));

  const wrong = [];
  let checked = 0;
  for (let ended = 0; ended < 3 * REQUESTS; ended = Atomics.load(words, 1)) {
    const began = clock();
    const snapshot = tally.snapshot({ include: ['series'] });
    const total = snapshot
      .series()
      .reduce((sum, { count }) => sum + count, snapshot.health().evicted);
    const isTooHigh = total > Atomics.load(words, 0);
    // An evicted series' memory is kept for 90 s, which on this clock a read may outlast.
    const isInTime = clock() - began < 90 * SECOND;
    if (isTooHigh || (isInTime && total < ended)) wrong.push({ ended, total });
    checked++;
    await new Promise((resolve) => setTimeout(resolve));
  }
  await Promise.all(exits);
  expect([wrong, checked > 5]).toEqual([[], true]);
  const { evicted, dropped } = tally.health();
  const total = tally.series().reduce((sum, { count }) => sum + count, evicted);
  expect([total, tally.stats('24h').count, dropped]).toEqual([3 * REQUESTS, 3 * REQUESTS, 0]);
  expect(evicted).toBeGreaterThan(REQUESTS);
});
