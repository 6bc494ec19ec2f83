import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import autocannon from 'autocannon';
import { createTally } from 'tallyring';
import { expect, onTestFinished, test } from 'vitest';

const reusePort = process.platform === 'linux' && Number.parseInt(process.versions.node, 10) >= 24;

test.each(['express', 'express4', 'koa', 'koa2'])(
  'autocannon and %s on three threads agree',
  async (framework) => {
    const tally = createTally();
    const ports = [];
    while (ports.length < 3) {
      const workerData = {
        handle: tally.share(),
        framework,
        reusePort,
        port: (reusePort && ports[0]) || 0,
      };
      const worker = new Worker(new URL('server.js', import.meta.url), { workerData });
      onTestFinished(() => worker.terminate());
      ports.push(...(await once(worker, 'message')));
    }
    const url = ports.map((port) => `http://127.0.0.1:${port}`);
    const result = await autocannon({ url, amount: 6000, connections: 30 });

    expect(result['2xx']).toBe(6000);
    expect(tally.counts()).toMatchObject({ hour: 6000, total: 6000 });
    await expect
      .poll(() => [tally.inFlight(), tally.stats('1h').statuses])
      .toEqual([0, { 200: 6000 }]);
  },
);

test('the demo prints both counts and exits by itself', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    'examples/demo/main.js',
    '--requests',
    '3000',
  ]);
  expect(stdout).toContain('autocannon: 3,000   tallyring: 3,000');
});
