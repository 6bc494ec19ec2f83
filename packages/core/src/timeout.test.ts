import { once } from 'node:events';
import { MessageChannel } from 'node:worker_threads';
import { afterEach, expect, test, vi } from 'vitest';
import { sharedRead, TimeoutError, withTimeout } from './timeout.ts';

const never = () => new Promise(() => {});
const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

afterEach(() => vi.useRealTimers());

test.each([1, 10, 101, 8000])('on a calm loop it rejects after just %i ms', async (timeoutMs) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const failed = vi.fn();
  withTimeout(timeoutMs, never).catch(failed);
  await vi.advanceTimersByTimeAsync(timeoutMs - 1);
  await new Promise(setImmediate);
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  await new Promise(setImmediate);
  expect(failed).toHaveBeenCalledWith(new TimeoutError(timeoutMs));
});

test('work that settles or throws leaves no timer', async () => {
  vi.useFakeTimers();
  expect(await withTimeout(100, () => 7)).toBe(7);
  await expect(withTimeout(100, () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
  expect(vi.getTimerCount()).toBe(0);
});

test('a stall longer than the timeout leaves three quarters of it', async () => {
  const left = await withTimeout(200, async (deadline) => {
    block(210);
    const afterStall = deadline.left();
    for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
    return afterStall;
  });
  expect(left).toBe(150);
});

test('an answer that came during the last step is read first', async () => {
  const { port1, port2 } = new MessageChannel();
  await new Promise(setImmediate);
  const answer = withTimeout(1, () => once(port1, 'message'));
  port2.postMessage('in time');
  block(5);
  expect(await answer).toEqual(['in time']);
  port1.close();
});

test('callers share a read that hangs, and the next one starts when it has ended', async () => {
  const answers = [];
  const read = sharedRead(() => new Promise((resolve) => answers.push(resolve)));
  await expect(read(1)).rejects.toThrow(TimeoutError);
  const second = read(60_000);
  answers[0]('late');
  expect(await second).toBe('late');
  const third = read(60_000);
  answers[1]('new');
  expect([await third, answers.length]).toEqual(['new', 2]);
});
