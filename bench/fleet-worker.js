import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { stallRows } from './support/fleet-member.js';

export const title = 'does publishing 2,000 busy series hold up a worker thread?';

export const rounds = 5;

export const together = [['worker']];

export const contenders = {
  async worker() {
    const worker = new Worker(new URL('support/fleet-member.js', import.meta.url));
    const [result] = await once(worker, 'message');
    return result && (() => result);
  },
};

export const rows = stallRows('worker');
