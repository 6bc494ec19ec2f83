import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createTally } from 'tallyring';
import { sharedWords, startThread } from '../support/threads.js';

function adder({ attachTally }, { handle, adds }) {
  const tally = attachTally(handle);
  for (let add = 0; add < adds; add++) tally.add();
}

function reader({ attachTally }, { handle, done }, { parentPort }) {
  const tally = attachTally(handle);
  let [reads, highest] = [0, 0];
  for (; Atomics.load(done, 0) === 0; reads++) {
    const counts = (reads % 5000 === 0 ? tally.snapshot() : tally).counts();
    const { second, minute, hour, total } = counts;
    // The whole run lies within the hour.
    if (total < highest || second > minute || minute > hour || hour !== total) {
      throw new Error(`After a total of ${highest}, read ${JSON.stringify(counts)}`);
    }
    highest = total;
    if (reads === 0) parentPort.postMessage('reading');
  }
  parentPort.postMessage(reads);
}

/** Threads add as fast as they can while others read: nothing is lost and no total goes back. */
export async function addOnThreads({ threads, addsEach, readers }) {
  const tally = createTally();
  const done = sharedWords(1);
  const start = (count, job, data) =>
    Array.from({ length: count }, () => startThread(job, { handle: tally.share(), ...data }));

  const reading = start(readers, reader, { done });
  await Promise.all(reading.map((worker) => once(worker, 'message')));
  const writing = start(threads, adder, { adds: addsEach }).map((worker) => once(worker, 'exit'));
  const [reads] = await Promise.all([
    Promise.all(reading.map((worker) => once(worker, 'message'))),
    Promise.all(writing).finally(() => Atomics.store(done, 0, 1)),
  ]);

  assert.equal(tally.counts().total, threads * addsEach);
  const readCount = reads.reduce((sum, [count]) => sum + count, 0);
  return `${threads * addsEach} adds on ${threads} threads, ${readCount} reads meanwhile, none lost`;
}
