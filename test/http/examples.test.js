import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { startProgram } from '../support/programs.js';

test.each(['express', 'koa', 'fastify', 'http'])('the %s example runs', async (name) => {
  const main = fileURLToPath(new URL(`../../examples/${name}/main.js`, import.meta.url));
  const { match, stop } = await startProgram(process.execPath, [main], {
    ready: /(http:\S+)\s/,
    env: { ...process.env, PORT: '0' },
  });
  onTestFinished(() => stop());
  const get = async (path) => (await fetch(match[1] + path)).text();

  for (const path of ['/users/7', '/users/8', '/metrics']) await get(path);
  expect(JSON.parse(await get('/')).total).toBe(3);
  expect(await get('/metrics?x=1')).toContain(
    'http_requests_total{method="GET",route="/users/:id",status_code="200"} 2',
  );
});
