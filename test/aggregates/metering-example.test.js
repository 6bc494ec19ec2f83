import { fileURLToPath } from 'node:url';
import { redisWindowStore } from 'tallyring/redis';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram, startProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';

const MAIN = fileURLToPath(new URL('../../examples/metering/main.js', import.meta.url));
const program = findProgram('redis-server');

async function startExample(redisPort) {
  const example = await startProgram(process.execPath, [MAIN], {
    ready: /(http:\/\/127\.0\.0\.1:\d+)\. /,
    env: { ...process.env, PORT: '0', REDIS_URL: `redis://127.0.0.1:${redisPort}` },
  });
  onTestFinished(() => example.stop());
  // A connection for each request, so that they are spread over the workers.
  const headers = { connection: 'close', 'content-type': 'application/json' };
  const get = (path, init) => fetch(example.match[1] + path, { headers, ...init });
  async function complete(tenant, maxTokens) {
    const body = JSON.stringify({ prompt: 'one two three', maxTokens });
    return (await get(`/tenants/${tenant}/completions`, { method: 'POST', body })).status;
  }
  return { ...example, get, complete };
}

test.skipIf(!program)('bills and quotas hold over two workers and a restart', async () => {
  const redis = await startRedis(program);
  onTestFinished(() => redis.stop());
  const first = await startExample(redis.port);
  // Four of these would not fit, were they not settled.
  for (let i = 0; i < 4; i++) expect(await first.complete('acme', 3000)).toBe(200);
  expect([await first.complete('zeta', 2), await first.complete('zeta', -1)]).toEqual([200, 400]);
  await first.stop();
  expect(first.child.exitCode, first.output()).toBe(0);

  const { get, complete } = await startExample(redis.port);
  expect(await complete('acme', 9989)).toBe(429);
  const usage = await (await get('/tenants/acme/usage')).json();
  expect(usage.reduce((sum, month) => sum + month.tokens, 0)).toBe(12);
  expect(await (await get('/metrics')).text()).toContain(
    'tallyring_aggregate{aggregate="tokens",key="acme",figure="sum"} 12\n',
  );

  const { client, close } = await CLIENTS.ioredis(redis.port);
  onTestFinished(close);
  const tokens = await redisWindowStore(client, { name: 'metering' }).get('tokens');
  const [lastMonth] = await tokens.read({ last: 1, key: 'old', empty: 0 });
  tokens.write({ ts: lastMonth.end - 1, key: 'old', value: 5000 });
  await tokens.flush();
  expect(await (await get('/invoices')).json()).toContainEqual(
    expect.objectContaining({ tenant: 'old', tokens: 5000, cents: 15 }),
  );
});
