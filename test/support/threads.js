import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

/** The script of a worker that calls `job(tallyring, workerData, threads)`. `job` sees no outer names. */
export function scriptOf(job) {
  return `
    const threads = require('node:worker_threads');
    import(${JSON.stringify(new URL('../../dist/core/index.js', import.meta.url).href)})
      .then((tallyring) => (${job})(tallyring, threads.workerData, threads));`;
}

export function startThread(job, workerData) {
  return new Worker(scriptOf(job), { eval: true, workerData });
}

/** Starts a thread and waits for its first message. */
export async function readyThread(job, workerData) {
  const worker = startThread(job, workerData);
  await once(worker, 'message');
  return worker;
}

export const sharedWords = (count) => new Int32Array(new SharedArrayBuffer(4 * count));
