import { expect, onTestFinished, test } from 'vitest';
import { startProgram } from './support/programs.js';

test('the load-shedding example keeps serving its limit while it sheds the rest', async () => {
  const example = await startProgram(process.execPath, ['examples/load-shedding/server.js'], {
    env: { ...process.env, PORT: '0', LIMIT: '5' },
    ready: /Listening on (\S+)\n/,
  });
  onTestFinished(() => example.stop());
  async function get() {
    const response = await fetch(example.match[1]);
    await response.text();
    return `${response.status} ${response.headers.has('retry-after')}`;
  }

  // Bursts of several times the limit, until three windows' worth has been served.
  const started = performance.now();
  const answers = [];
  async function served() {
    answers.push(...(await Promise.all(Array.from({ length: 20 }, get))));
    return answers.filter((answer) => answer === '200 false').length;
  }
  await expect.poll(served, { interval: 200 }).toBeGreaterThanOrEqual(15);
  expect(await served()).toBeLessThanOrEqual(5 * Math.ceil((performance.now() - started) / 1000));
  expect(new Set(answers)).toEqual(new Set(['200 false', '503 true']));
});
