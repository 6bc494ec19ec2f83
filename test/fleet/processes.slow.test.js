// Real processes under real load, on each store.
import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import autocannon from 'autocannon';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findProgram, freePort, startProgram } from '../support/programs.js';
import { startRedis } from '../support/redis.js';
import { scrape } from '../support/scrape.js';
import { tempFolder } from './support.js';

const redisServer = findProgram('redis-server');
const path = (file) => fileURLToPath(new URL(file, import.meta.url));
const PM2 = createRequire(import.meta.url).resolve('pm2/bin/pm2-runtime');
const RECEIVED = 'http_requests_received_total';
const COMPLETED = 'http_requests_total{method="GET",route="/",status_code="200"}';
const LAST_HOUR = 'http_requests_rolling{window="1h"}';

let redis;
beforeAll(async () => {
  redis = redisServer && (await startRedis(redisServer));
});
afterAll(() => redis?.stop());

/** Runs Node until `count` servers have said where they listen. */
async function start(args, count, env) {
  const { output, stop } = await startProgram(process.execPath, args, {
    ready: new RegExp(`(?:\\{"pid".*?\\}.*?){${count}}`, 's'),
    env: { ...process.env, ...env },
  });
  onTestFinished(() => stop());
  const servers = output()
    .match(/\{"pid".*?\}/g)
    .map(JSON.parse);
  return { servers, stop };
}

const order = ({ control }, what) => fetch(`${control}/${what}`).then((reply) => reply.text());
const metricsOf = ({ control }) => scrape(`${control}/metrics`);

async function load(servers, amount) {
  const url = [...new Set(servers.flatMap(({ traffic }) => traffic))];
  expect((await autocannon({ url, amount, connections: 16, sampleInt: 50 }))['2xx']).toBe(amount);
}

async function expectTotal(servers, total) {
  for (const server of servers) await order(server, 'flush');
  for (const server of servers) {
    const metrics = await metricsOf(server);
    const counts = [RECEIVED, COMPLETED, LAST_HOUR].map((name) => metrics.get(name));
    expect(counts).toEqual([total, total, total]);
  }
}

describe.for(['a directory', 'ioredis', 'node-redis'])('on %s', (kind) => {
  const inRedis = kind !== 'a directory';
  const it = test.skipIf(inRedis && !redisServer);
  const newFleet = () => ({
    STORE: inRedis ? `${kind}:${redis.port}` : tempFolder(),
    FLEET_NAME: randomUUID(),
  });

  it.each([
    ['node:cluster', [path('cluster.js')], 0],
    ['node:cluster, with two threads each', [path('cluster.js')], 2],
    ['pm2', [PM2, 'start', path('server.js'), '--instances', '4'], 0],
  ])('each of 4 workers under %s reports the exact total', async (_, args, THREADS) => {
    const pm2 = { PM2_HOME: tempFolder(), PM2_DISABLE_VERSION_CHECK: 'true' };
    const env = { ...newFleet(), ...pm2, THREADS, PORT: await freePort() };
    const { servers } = await start(args, 4, env);
    await load(servers, 8000);
    await expectTotal(servers, 8000);
    const metrics = await metricsOf(servers[0]);
    const members = ['fresh', 'stale'].map((s) =>
      metrics.get(`tallyring_fleet_members{state="${s}"}`),
    );
    expect(members[0] + members[1]).toBe(4);
  });

  it('no counter goes back, whichever process is asked, as workers are killed and closed', async () => {
    const env = { ...newFleet(), PORT: await freePort(), INTERVAL: '50ms' };
    const { servers } = await start([path('cluster.js')], 4, env);
    const highest = new Map();
    const fallen = [];
    async function scrapeEach() {
      for (const server of servers) {
        const metrics = await metricsOf(server);
        fallen.push(...[...highest].filter(([name, value]) => !(metrics.get(name) >= value)));
        for (const [name, value] of metrics) {
          if (/_(total|bucket|sum|count)\b/.test(name)) highest.set(name, value);
        }
      }
    }
    async function loadWhileScraping() {
      let loading = true;
      const loaded = load(servers, 3000).finally(() => {
        loading = false;
      });
      while (loading) await scrapeEach();
      await loaded;
    }

    await loadWhileScraping();
    // Unasked: each worker's own timer has published all of it.
    await expect.poll(async () => (await metricsOf(servers[0])).get(COMPLETED)).toBe(3000);
    // Windows end where all fresh members have got to, and a killed one is fresh for two more intervals.
    await expect.poll(async () => (await metricsOf(servers[0])).get(LAST_HOUR)).toBe(3000);
    process.kill(servers.pop().pid, 'SIGKILL');
    await scrapeEach();
    await expectTotal(servers, 3000);
    await loadWhileScraping();
    await order(servers.pop(), 'close');
    await scrapeEach();
    await expectTotal(servers, 6000);
    expect(fallen).toEqual([]);
  });

  it('a kill loses only what was not yet published, and a restart finds the last hour', async () => {
    const env = { ...newFleet(), INTERVAL: '1h' };
    const startOne = () => start([path('server.js')], 1, env);
    const [killed, closed] = [await startOne(), await startOne()];
    await load(closed.servers, 160);
    await load(killed.servers, 320);
    await order(killed.servers[0], 'flush');
    await load(killed.servers, 16);
    await killed.stop('SIGKILL');
    await order(closed.servers[0], 'close');
    await expectTotal((await startOne()).servers, 480);
  });

  it('a worker that is blocked for 6 s does not delay a read', async () => {
    const { servers } = await start([path('cluster.js')], 4, {
      ...newFleet(),
      PORT: await freePort(),
    });
    await load(servers, 800);
    await expectTotal(servers, 800);
    const [blocked, other] = servers;
    await order(blocked, 'block');
    const unblocked = order(blocked, 'flush').then(() => 'the blocked worker came first');
    const read = metricsOf(other).then((metrics) => metrics.get(RECEIVED));
    expect(await Promise.race([read, unblocked])).toBe(800);
    process.kill(blocked.pid, 'SIGKILL');
    await unblocked.catch(() => {});
  });
});
