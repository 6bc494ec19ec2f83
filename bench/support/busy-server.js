// The process of a server with 2,000 series, whose requests take a millisecond of CPU each.
// Usage: busy-server.js <tally | folder | a Redis port> <the fleet's folder>
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Redis } from 'ioredis';
import { createTally, instrument } from 'tallyring';
import { dashboard } from 'tallyring/dashboard';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { metricsHandler } from 'tallyring/prometheus';
import { redisStore } from 'tallyring/redis';
import { routesOf } from './peers.js';
import { requestsTo } from './traffic.js';

const [kind, folder] = process.argv.slice(2);
const tally = createTally();
const routes = routesOf(1995);
const request = requestsTo(tally);
for (let round = 0; round < 20; round++) for (const route of routes) request(route);

const storeOf = () =>
  kind === 'folder'
    ? directoryStore(folder)
    : redisStore(new Redis(Number(kind), '127.0.0.1'), { name: 'bench' });
const source = kind === 'tally' ? tally : await joinFleet(tally, { store: storeOf() });
const [metrics, stats] = [metricsHandler(source), dashboard(source, { auth: 'none' })];

/** Each gives a promise, and `/watch` and `/flush` answer with the milliseconds that it took. */
const WAITS = {
  '/flush': () => source.flush(),
  '/watch': () =>
    new Promise((resolve) => {
      const stop = tally.watch({ metric: 'p99', window: '1m', above: 0 }, () => resolve(stop()));
    }),
};

const server = createServer((req, res) => {
  if (req.url === '/metrics') metrics(req, res);
  else if (req.url === '/stats.json') stats(req, res);
  else if (WAITS[req.url]) {
    const called = performance.now();
    WAITS[req.url]().then(() => res.setHeader('x-ms', performance.now() - called).end());
  } else {
    for (const end = performance.now() + Number(req.url.slice(1)); performance.now() < end; );
    res.end('ok');
  }
});
let next = 0;
// Every series stays in use, so that a fleet has much to publish.
instrument(server, tally, { route: () => routes[next++ % routes.length] });
await once(Object.assign(server, { keepAliveTimeout: 0 }).listen(0, '127.0.0.1'), 'listening');
process.on('disconnect', () => process.exit());
process.send(server.address().port);
