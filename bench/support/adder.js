// A thread that adds as many times as it is told to, and answers when it has.
import { parentPort, workerData } from 'node:worker_threads';
import { attachTally } from 'tallyring';

const tally = attachTally(workerData);
parentPort.on('message', (calls) => {
  for (let call = 0; call < calls; call++) tally.add();
  parentPort.postMessage('done');
});
