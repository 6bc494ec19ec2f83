import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startProgram } from './support/programs.js';

test('the load-shedding example answers 503 under load, and recovers within a second', async () => {
  const example = await startProgram(process.execPath, ['examples/load-shedding/server.js'], {
    env: { ...process.env, PORT: '0', LIMIT: '10' },
    ready: /Listening on (\S+)\n/,
  });
  onTestFinished(() => example.stop());
  async function get() {
    const response = await fetch(example.match[1]);
    await response.text();
    return `${response.status} ${response.headers.get('retry-after')}`;
  }

  expect(await get()).toBe('200 null');
  expect(await Promise.all(Array.from({ length: 200 }, get))).toContain('503 1');
  // The example runs on the real clock, and this second is the claim.
  await sleep(1002);
  expect(await get()).toBe('200 null');
  await expect.poll(example.output).toMatch(/above the limit\n.*below the limit\n/);
});
