import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { createTally } from 'tallyring';
import { heapBytes } from './support/measure.js';

const THREADS = 8;

/** Each thread gives each series `each` requests in every period that is kept. */
async function snapshots(each) {
  const tally = createTally({ clock: () => 0, maxThreads: THREADS + 1 });
  const script = new URL('support/shard-filler.js', import.meta.url);
  const workerData = { handle: tally.share(), series: 2000, each };
  const workers = Array.from(
    { length: THREADS },
    () => new Worker(script, { workerData, execArgv: [] }),
  );
  await Promise.all(workers.map((worker) => once(worker, 'message')));
  await Promise.all(workers.map((worker) => worker.terminate()));
  return () => {
    const before = heapBytes();
    const started = performance.now();
    const snapshot = tally.snapshot();
    const ms = performance.now() - started;
    const bytes = heapBytes() - before;
    if (snapshot.routes('1m').length !== 2000) throw new Error('The snapshot lacks series');
    return { bytes, ms };
  };
}

export const title = 'what does a default snapshot of 2,000 busy series on 8 threads cost?';
export const rounds = 1;

export const contenders = {
  tally: () => snapshots(40),
};

export const rows = [
  { label: 'its size', value: (round) => round.tally.bytes / 1e6, unit: 'MB', atMost: 100 },
  { label: 'the time to take it', value: (round) => round.tally.ms, unit: 'ms' },
];
