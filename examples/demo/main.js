// Usage: pnpm demo [--keep] [--requests 100000]
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import autocannon from 'autocannon';
import express from 'express';
import { createTally } from 'tallyring';
import { dashboard } from 'tallyring/dashboard';
import { createLimiter } from 'tallyring/limit';
import { metricsHandler } from 'tallyring/prometheus';
import { INCIDENT, OVERLOAD, sendVariedTraffic, TENANTS } from './traffic.js';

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

const tally = createTally({ labels: ['tenant'] });
const limiter = createLimiter({ limit: 40, window: '1s', maxKeys: 1000 });
// Threads can share a port on Linux from Node 24. Elsewhere each takes its own.
const reusePort = process.platform === 'linux' && Number.parseInt(process.versions.node, 10) >= 24;
const workers = [];
const ports = [];
while (workers.length < THREADS) {
  const port = (reusePort && ports[0]) || 0;
  const workerData = { tally: tally.share(), limiter: limiter.share(), reusePort, port };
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
const result = await autocannon({
  url: urls,
  connections: CONNECTIONS,
  amount,
  bailout: 1,
  // Each connection goes round these, so the first tenant sends half of all requests.
  requests: [TENANTS[0], ...TENANTS].map((tenant) => ({ headers: { 'x-tenant': tenant } })),
});
clearInterval(display);
showCounts();

console.log(`\n${row(['tenant', 'requests', 'p50 (ms)', 'p99 (ms)'])}`);
for (const { value, count, latency } of tally.breakdown('1h', 'tenant')) {
  console.log(row([value, figure(count), latency.p50.toFixed(2), latency.p99.toFixed(2)]));
}

const { total } = tally.counts();
const agree = total === result.requests.total;
console.log(`\nautocannon: ${figure(result.requests.total)}   tallyring: ${figure(total)}`);
console.log(agree ? 'The counts agree.' : 'The counts DIFFER.');
process.exitCode = agree ? 0 : 1;

if (flags.keep) {
  const admin = express();
  const limiters = { search: limiter };
  admin.get('/metrics', metricsHandler(tally, { limiters }));
  admin.use('/dashboard', dashboard(tally, { auth: 'none', limiters })); // loopback only
  const server = admin.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const adminUrl = `http://127.0.0.1:${server.address().port}`;
  console.log(`\nApp:        ${urls.join(' ')}`);
  console.log(`Metrics:    ${adminUrl}/metrics`);
  console.log(`Dashboard:  ${adminUrl}/dashboard`);
  console.log('Sending varied traffic for an hour. Ctrl-C ends the demo.');
  console.log(
    `Watch the dashboard: an incident begins in ${INCIDENT.paymentsFail} s, and an overload in ${OVERLOAD.begins} s.`,
  );
  await sendVariedTraffic(urls, KEEP_TRAFFIC_MS, (paymentsAreDown) => {
    console.log(paymentsAreDown ? 'The payment provider is failing.' : 'The incident is over.');
    for (const worker of workers) worker.postMessage({ paymentsAreDown });
  });
} else {
  await Promise.all(workers.map((worker) => worker.terminate()));
}
