import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { createTally } from 'tallyring';
import { timePerCall } from './support/measure.js';

const CALLS = 8e6;

function onThreads(count) {
  const tally = createTally({ maxThreads: 32 });
  const script = new URL('support/adder.js', import.meta.url);
  const workers = Array.from(
    { length: count },
    () => new Worker(script, { workerData: tally.share(), execArgv: [] }),
  );
  const timeRead = timePerCall(20_000, (calls) => {
    for (let call = 0; call < calls; call++) tally.counts();
  });
  const callsEach = Math.min(CALLS, (2 * CALLS) / count);
  return async () => {
    const started = performance.now();
    for (const worker of workers) worker.postMessage(callsEach);
    await Promise.all(workers.map((worker) => once(worker, 'message')));
    return { rate: (count * callsEach) / (performance.now() - started), read: timeRead() };
  };
}

export const title = 'do threads get in the way of each other?';

export const contenders = {
  one: () => onThreads(1),
  two: () => onThreads(2),
  twenty: () => onThreads(20),
};

export const rows = [
  {
    label: 'adds a second: two threads ÷ one',
    value: (round) => round.two.rate / round.one.rate,
    atLeast: 1.8,
    goal: 2,
  },
  {
    label: 'adds a second: twenty threads ÷ two',
    value: (round) => round.twenty.rate / round.two.rate,
  },
  {
    label: 'time of counts(): twenty threads ÷ two',
    value: (round) => round.twenty.read / round.two.read,
  },
];
