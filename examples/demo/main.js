// Usage: pnpm demo [--keep] [--requests 100000]
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import autocannon from 'autocannon';
import express from 'express';
import { createTally } from 'tallyring';
import { dashboard } from 'tallyring/dashboard';
import { metricsHandler } from 'tallyring/prometheus';
import { sendVariedTraffic } from './traffic.js';

const THREADS = 3;
const CONNECTIONS = 30;
const KEEP_TRAFFIC_MS = 3_600_000;

const { values: flags } = parseArgs({
  args: process.argv.slice(2).filter((arg) => arg !== '--'),
  options: { keep: { type: 'boolean' }, requests: { type: 'string', default: '100000' } },
});
const amount = Number(flags.requests);
if (!Number.isSafeInteger(amount) || amount < CONNECTIONS) {
  console.error(
    `--requests must be a whole number, at least ${CONNECTIONS}; got ${flags.requests}`,
  );
  process.exit(2);
}

const tally = createTally();
// Threads can share a port on Linux from Node 24. Elsewhere each takes its own.
const reusePort = process.platform === 'linux' && Number.parseInt(process.versions.node, 10) >= 24;
const workers = [];
const ports = [];
while (workers.length < THREADS) {
  const workerData = { tally: tally.share(), reusePort, port: (reusePort && ports[0]) || 0 };
  workers.push(new Worker(new URL('shop.js', import.meta.url), { workerData }));
  ports.push(...(await once(workers.at(-1), 'message')));
}
const urls = [...new Set(ports)].map((port) => `http://127.0.0.1:${port}`);
console.log(`Express on ${THREADS} threads at ${urls.join(' ')}\n`);

const figure = (value) => value.toLocaleString('en-US');
const row = (cells) => cells.map((cell) => cell.padStart(13)).join('');
function showCounts() {
  const { second, minute, hour } = tally.counts();
  console.log(row([second, minute, hour, tally.inFlight()].map(figure)));
}

console.log(row(['last second', 'last minute', 'last hour', 'in flight']));
const display = setInterval(showCounts, 500);
const result = await autocannon({ url: urls, connections: CONNECTIONS, amount, bailout: 1 });
clearInterval(display);
showCounts();

const { total } = tally.counts();
const agree = total === result.requests.total;
console.log(`\nautocannon: ${figure(result.requests.total)}   tallyring: ${figure(total)}`);
console.log(agree ? 'The counts agree.' : 'The counts DIFFER.');
process.exitCode = agree ? 0 : 1;

if (flags.keep) {
  const admin = express();
  admin.get('/metrics', metricsHandler(tally));
  admin.use('/dashboard', dashboard(tally, { auth: 'none' })); // loopback only
  const server = admin.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const adminUrl = `http://127.0.0.1:${server.address().port}`;
  console.log(`\nApp:        ${urls.join(' ')}`);
  console.log(`Metrics:    ${adminUrl}/metrics`);
  console.log(`Dashboard:  ${adminUrl}/dashboard`);
  console.log('Sending varied traffic for an hour. Ctrl-C ends the demo.');
  await sendVariedTraffic(urls, KEEP_TRAFFIC_MS);
} else {
  await Promise.all(workers.map((worker) => worker.terminate()));
}
