import { expect, onTestFinished, test } from 'vitest';
import { startProgram } from '../support/programs.js';

test('the load-shedding example sheds once its route has become costly, and names it', async () => {
  const example = await startProgram(process.execPath, ['examples/load-shedding/server.js'], {
    env: { ...process.env, PORT: '0' },
    ready: /Listening on (\S+)\n/,
  });
  onTestFinished(() => example.stop());
  async function get(path) {
    const response = await fetch(example.match[1] + path);
    await response.text();
    return `${response.status} ${response.headers.has('retry-after')}`;
  }
  const burst = (path) => Promise.all(Array.from({ length: 100 }, () => get(path)));

  expect(new Set(await burst('/work/0'))).toEqual(new Set(['200 false']));
  const answers = await burst('/work/40');
  expect(new Set(answers)).toEqual(new Set(['200 false', '503 true']));
  const { shed, routes } = await (await fetch(`${example.match[1]}/health`)).json();
  expect(shed).toBe(answers.filter((answer) => answer === '503 true').length);
  expect(routes[0].route).toBe('/work/:ms');
});
