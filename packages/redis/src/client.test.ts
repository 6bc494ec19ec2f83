import { expect, test, vi } from 'vitest';
import { script, scriptRunner } from './client.ts';

test.each([
  ['MOVED 3808 127.0.0.1:7001', 3, 4, ['done']],
  ['MOVED 3808 127.0.0.1:7001', 9, 4, 'failed'],
  ['Socket closed unexpectedly', 1, 1, 'failed'],
])('a script that meets %s %i times is sent %i times', async (message, failures, sent, result) => {
  const evalSha = vi.fn(async () => {
    if (evalSha.mock.calls.length <= failures) throw new Error(message);
    return ['done'];
  });
  const run = scriptRunner({ evalSha, eval: evalSha });
  expect(await run(script('return {}'), ['key']).catch(() => 'failed')).toEqual(result);
  expect(evalSha).toHaveBeenCalledTimes(sent);
});
