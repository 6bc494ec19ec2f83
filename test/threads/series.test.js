import { once } from 'node:events';
import { createTally } from 'tallyring';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { readyThread, sharedWords, startThread } from '../support/threads.js';
import { expectHonestTop } from '../support/top.js';

test('threads that race to register the same names agree on them, and the cap is exact', async () => {
  const tally = createTally({ maxSeries: 1500 });
  const gate = sharedWords(1);
  function racer({ attachTally }, { handle, gate }, { parentPort }) {
    const tally = attachTally(handle);
    parentPort.postMessage('ready');
    Atomics.wait(gate, 0, 0);
    for (let route = 0; route < 2000; route++) {
      tally.end(tally.begin(), { method: 'GET', route: `/${route}`, status: 200 });
    }
  }
  const workers = await Promise.all(
    [1, 2, 3, 4].map(() => readyThread(racer, { handle: tally.share(), gate })),
  );
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  await Promise.all(workers.map((worker) => once(worker, 'exit')));

  expect(tally.series().map(({ route, count }) => [route, count])).toEqual([
    ...Array.from({ length: 1500 }, (_, route) => [`/${route}`, 4]),
    ['(other)', 2000],
  ]);
  expect(tally.health()).toMatchObject({ series: 1500, overflowed: 2000 });
});

test('top holds its guarantees on Zipf traffic with a million distinct keys, on three threads', async () => {
  const random = seeded(11);
  // Every key comes once for certain, between draws in which key k has a share near 1/k.
  const ids = sharedWords(2_400_000).map((_, index) =>
    index % 12 < 5
      ? 1 + Math.floor(index / 12) * 5 + (index % 12)
      : Math.floor(random.logUniform(1, 1e6)),
  );
  const tally = createTally({ clock: () => 0 });
  function sender({ attachTally }, { handle, ids }) {
    let now = 0;
    const tally = attachTally(handle, { clock: () => now });
    for (const id of ids) {
      now += 0.06;
      tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, key: `client ${id}` });
    }
  }
  let running = true;
  const finished = Promise.all(
    [0, 1, 2].map((third) => {
      const share = ids.slice(third * 800_000, (third + 1) * 800_000);
      return once(startThread(sender, { handle: tally.share(), ids: share }), 'exit');
    }),
  ).finally(() => {
    running = false;
  });

  const exact = new Map();
  for (const id of ids) exact.set(`client ${id}`, (exact.get(`client ${id}`) ?? 0) + 1);
  while (running) {
    // An entry read in mid-write would show as a key that nobody sent, or with another's count.
    const torn = tally
      .top('1m', 5000)
      .keys.filter(({ key, count, error }) => !(count - error <= exact.get(key)));
    expect(torn).toEqual([]);
    await new Promise(setImmediate);
  }
  await finished;

  expect(exact.size).toBe(1_000_000);
  const keys = Array.from(ids, (id) => `client ${id}`);
  for (const window of ['1m', '1h']) expectHonestTop(tally.top(window, 100), keys);
});
