import { once } from 'node:events';
import { createTally } from 'tallyring';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { expect, onTestFinished, test } from 'vitest';
import { seeded } from '../support/random.js';
import { readyThread } from '../support/threads.js';
import { tempFolder } from './support.js';

const FLEET = new URL('../../dist/fleet/index.js', import.meta.url).href;

/** Joins, and then publishes without pause, so that a termination finds it at any step. */
async function joinAndPublish({ attachTally }, { handle, folder, module }, { parentPort }) {
  const { directoryStore, joinFleet } = require(require('node:url').fileURLToPath(module));
  const fleet = await joinFleet(attachTally(handle), { store: directoryStore(folder) });
  parentPort.on('message', async () => {
    parentPort.postMessage('publishing');
    for (;;) await fleet.flush();
  });
  parentPort.postMessage('joined');
}

test('threads that all join publish their tally once, and a flush on any of them waits for it', async () => {
  const [tally, folder] = [createTally(), tempFolder()];
  for (let thread = 0; thread < 2; thread++) {
    const worker = await readyThread(joinAndPublish, {
      handle: tally.share(),
      folder,
      module: FLEET,
    });
    onTestFinished(() => worker.terminate());
  }
  const fleet = await joinFleet(tally, { store: directoryStore(folder) });
  tally.add(9);
  await fleet.flush();
  const snapshot = await fleet.snapshot();
  expect([snapshot.counts().total, snapshot.health().members.length]).toEqual([9, 1]);
  await fleet.close();
});

test('when the publishing thread is terminated at any moment, the next loses and doubles nothing', async () => {
  const [tally, folder, random] = [createTally(), tempFolder(), seeded(1)];
  const serve = () => tally.end(tally.begin(), { method: 'GET', route: '/', status: 200 });
  for (let thread = 0; thread < 25; thread++) {
    const worker = await readyThread(joinAndPublish, {
      handle: tally.share(),
      folder,
      module: FLEET,
    });
    worker.postMessage('publish');
    await once(worker, 'message');
    for (let requests = random.int(1, 50_000); requests > 0; requests--) serve();
    await worker.terminate();
  }
  const fleet = await joinFleet(tally, { store: directoryStore(folder) });
  const snapshot = await fleet.snapshot();
  const { total } = tally.counts();
  expect([snapshot.counts().total, snapshot.series()[0].count]).toEqual([total, total]);
  expect(snapshot.health().members).toHaveLength(1);
  await fleet.close();
});
