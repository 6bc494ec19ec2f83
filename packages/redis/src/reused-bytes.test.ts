import { expect, test } from 'vitest';
import { reusingBytes } from './reused-bytes.ts';

test('memory is used again, but not while a command that has it may still be sent', async () => {
  const calls = [];
  const send = reusingBytes(
    (args) => new Promise((resolve, reject) => calls.push({ args, resolve, reject })),
  );
  const call = (text) => send(['name', Buffer.from(text), Buffer.from('!')]).catch(() => {});
  const first = call('first');
  calls[0].resolve();
  await first;

  const failed = call('fail');
  call('open');
  calls[1].reject(new Error('timed out'));
  await failed;
  call('last');
  expect(calls[1].args[1].buffer).toBe(calls[0].args[1].buffer);
  expect(calls.slice(1).map(({ args }) => args.join(' '))).toEqual([
    'name fail !',
    'name open !',
    'name last !',
  ]);
});
