// A thread that fills the history of some series, and holds its shard until it is terminated.
import { parentPort, threadId, workerData } from 'node:worker_threads';
import { attachTally } from 'tallyring';
import { fillHistory } from './traffic.js';

const { handle, series, each } = workerData;
const clock = { now: 0 };
fillHistory(attachTally(handle, { clock: () => clock.now }), clock, series, each, threadId * 97);
parentPort.postMessage('filled');
parentPort.on('message', () => {});
