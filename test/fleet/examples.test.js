import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram, startProgram } from '../support/programs.js';
import { startRedis } from '../support/redis.js';
import { scrape } from '../support/scrape.js';
import { tempFolder } from './support.js';

const redisServer = findProgram('redis-server');

async function startExample(name, { cwd, env }) {
  const main = fileURLToPath(new URL(`../../examples/${name}/main.js`, import.meta.url));
  const { match, stop } = await startProgram(process.execPath, [main], {
    ready: /(http:\S+)\s/,
    env: { ...process.env, ...env, PORT: '0' },
    cwd,
  });
  onTestFinished(() => stop());
  return { url: match[1], stop };
}

const received = async (url) =>
  (await scrape(`${url}/metrics`)).get('http_requests_received_total');

test('the cluster example keeps its count over a restart', async () => {
  const cwd = tempFolder();
  const first = await startExample('cluster', { cwd });
  await Promise.all(Array.from({ length: 10 }, async () => (await fetch(first.url)).json()));
  await first.stop();
  expect(await received((await startExample('cluster', { cwd })).url)).toBe(10);
});

test.skipIf(!redisServer)('two of the Redis example share a count and a mean', async () => {
  const redis = await startRedis(redisServer);
  onTestFinished(redis.stop);
  const env = { REDIS_URL: `redis://127.0.0.1:${redis.port}` };
  const [one, two] = [await startExample('redis', { env }), await startExample('redis', { env })];
  const rate = async ({ url }, stars) =>
    (await fetch(`${url}/rate/${stars}`, { method: 'POST' })).json();
  expect([await rate(one, 5), await rate(two, 2)]).toEqual([5, 3.5]);
  await one.stop();
  await expect.poll(() => received(two.url)).toBe(2);
});
