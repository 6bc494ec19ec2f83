// A thread that fills 200 series, and holds its lane until it is terminated.
import { parentPort, workerData } from 'node:worker_threads';
import { attachTally } from 'tallyring';
import { fillSeries } from './fill-series.js';

const clock = { now: 0 };
fillSeries(attachTally(workerData, { clock: () => clock.now }), clock, 200);
parentPort.postMessage('filled');
parentPort.on('message', () => {});
