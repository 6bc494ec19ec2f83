// One process of a fleet under test. STORE is a folder, or a client's name and a port: `ioredis:6379`.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { attachTally, createTally, instrument } from 'tallyring';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { metricsHandler } from 'tallyring/prometheus';
import { redisStore } from 'tallyring/redis';
import { CLIENTS } from '../support/redis.js';

const { STORE, FLEET_NAME, PORT = 0, THREADS = 0, INTERVAL = '1s' } = process.env;
const [, clientName, redisPort] = /^([a-z-]+):(\d+)$/.exec(STORE) ?? [];
const store = clientName
  ? redisStore((await CLIENTS[clientName](Number(redisPort))).client, { name: FLEET_NAME })
  : directoryStore(STORE);
const tally = isMainThread ? createTally() : attachTally(workerData);
const fleet = await joinFleet(tally, { store, interval: INTERVAL });

async function listen(server, options) {
  await once(server.listen({ host: '127.0.0.1', ...options }), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Takes the traffic, on a port that a cluster's workers share. */
function serveTraffic() {
  const server = createServer((_req, res) => res.end('ok'));
  instrument(server, tally, { route: () => '/' });
  return listen(server, { port: isMainThread ? Number(PORT) : 0 });
}

const ORDERS = {
  '/metrics': metricsHandler(fleet),
  '/flush': (_req, res) => fleet.flush().then(() => res.end()),
  '/close': (_req, res) => fleet.close().then(() => res.end(() => process.exit())),
  '/block': (_req, res) => {
    res.end(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6000));
  },
};

if (isMainThread) {
  const traffic = Number(THREADS) > 0 ? [] : [await serveTraffic()];
  while (traffic.length < Number(THREADS)) {
    const worker = new Worker(new URL(import.meta.url), { workerData: tally.share() });
    traffic.push(...(await once(worker, 'message')));
  }
  const orders = createServer((req, res) => ORDERS[req.url](req, res));
  const control = await listen(orders, { port: 0, exclusive: true });
  console.log(JSON.stringify({ pid: process.pid, traffic, control }));
} else parentPort.postMessage(await serveTraffic());
