import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { createTally } from 'tallyring';
import { serveMetrics } from 'tallyring/prometheus';
import { expect, onTestFinished, test } from 'vitest';
import { manualClock } from '../support/clock.js';
import { samplesOf, scrape } from '../support/scrape.js';
import { readyThread, sharedWords } from '../support/threads.js';

async function served(tally, options) {
  const server = await serveMetrics(tally, { port: 0, ...options });
  onTestFinished(server.close);
  return { ...server, url: `http://127.0.0.1:${server.port}/metrics` };
}

test('serves /metrics alone, takes none of maxThreads, and closes', async () => {
  const tally = createTally({ maxThreads: 1, clock: manualClock() });
  const { url, close } = await served(tally, { port: '0', prefix: 'x_' });
  tally.add(3);
  expect((await scrape(`${url}?x=1`)).get('x_http_requests_rolling{window="1s"}')).toBe(3);
  expect((await fetch(`${url}x`)).status).toBe(404);
  await close();
  await expect(fetch(url)).rejects.toThrow();
});

test('a port that is taken, or is no port, is refused with the cause', async () => {
  const tally = createTally();
  const { port } = await served(tally);
  await expect(serveMetrics(tally, { port })).rejects.toMatchObject({ code: 'EADDRINUSE' });
  await expect(serveMetrics(tally, {})).rejects.toThrow(/port must be .*undefined/);
  await expect(serveMetrics(tally, { port: 0, host: '' })).rejects.toThrow(/host must be/);
  await expect(serveMetrics({ snapshot() {} }, { port: 0 })).rejects.toThrow(/tally must be/);
});

test("its thread does not load what the app's NODE_OPTIONS preload", async () => {
  const preload = `import { isMainThread } from 'node:worker_threads';
    if (!isMainThread) throw new Error('Preloaded in the thread');`;
  const app = `import { createTally } from 'tallyring';
    import { serveMetrics } from 'tallyring/prometheus';
    const { port, close } = await serveMetrics(createTally(), { port: 0 });
    console.log((await fetch('http://127.0.0.1:' + port + '/metrics')).status);
    await close();`;
  const NODE_OPTIONS = `--input-type=module --import=data:text/javascript,${encodeURIComponent(preload)}`;
  const options = { cwd: import.meta.dirname, env: { NODE_OPTIONS } };
  const { stdout } = await promisify(execFile)(process.execPath, ['--eval', app], options);
  expect(stdout).toBe('200\n');
});

test('answers while the thread that started it spins', async () => {
  const tally = createTally();
  const { url } = await served(tally);
  const flags = sharedWords(2);
  const client = await readyThread(
    async (_, { url, flags }, { parentPort }) => {
      parentPort.postMessage('ready');
      Atomics.wait(flags, 0, 0);
      parentPort.postMessage(await (await fetch(url)).text());
      Atomics.store(flags, 1, 1);
    },
    { url, flags },
  );
  tally.add(9);
  Atomics.store(flags, 0, 1);
  Atomics.notify(flags, 0);
  const giveUp = Date.now() + 30_000;
  while (Atomics.load(flags, 1) === 0 && Date.now() < giveUp);

  expect(Atomics.load(flags, 1)).toBe(1);
  const [text] = await once(client, 'message');
  expect(samplesOf(text).get('http_requests_received_total')).toBe(9);
});

test('every scrape is consistent, in mid-write and after threads are terminated', async () => {
  const tally = createTally();
  const { url } = await served(tally);
  function writer({ attachTally }, handle, { parentPort }) {
    const tally = attachTally(handle);
    parentPort.postMessage('ready');
    for (let call = 0; ; call++) {
      tally.end(tally.begin() - 3 ** (call % 10), {
        method: 'GET',
        route: `/${call % 3}`,
        status: 200,
      });
    }
  }

  let before = new Map();
  const faults = [];
  for (let round = 0; round < 8; round++) {
    const worker = await readyThread(writer, tally.share());
    for (let scrapes = 0; scrapes < 12; scrapes++) {
      if (scrapes === 10) await worker.terminate();
      const samples = await scrape(url);
      let below = 0;
      for (const [name, value] of samples) {
        if (name.includes('_bucket') && value < below) faults.push(`${name} falls along le`);
        below = name.includes('_bucket') ? value : 0;
        const count = samples.get(name.replace('_bucket{le="+Inf",', '_count{'));
        if (count !== value) faults.push(`${name} is not its _count`);
      }
      for (const [name, value] of before) {
        const counter = /_(total|bucket|sum|count)\b/.test(name);
        if (counter && !(samples.get(name) >= value)) faults.push(`${name} went back`);
      }
      before = samples;
    }
  }
  expect(faults).toEqual([]);
  expect(
    before.get('http_requests_total{method="GET",route="/2",status_code="200"}'),
  ).toBeGreaterThan(1000);
});
