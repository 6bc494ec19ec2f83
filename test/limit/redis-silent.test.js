// In a file of its own: another test's limiter would move its probes onto these ten hours of fake timers.
import { performance } from 'node:perf_hooks';
import { redisLimiter } from 'tallyring/redis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { captureWarnings, takeMany } from './suite.js';

const HOURLY = { limit: 5, window: '1h' };

test('a client that never answers is sent few commands, however long that lasts', async () => {
  captureWarnings();
  vi.useFakeTimers();
  const now = vi.spyOn(performance, 'now').mockImplementation(() => Date.now());
  onTestFinished(() => {
    now.mockRestore();
    vi.useRealTimers();
  });
  const client = { evalsha: vi.fn(() => new Promise(() => {})) };
  const limiter = redisLimiter(client, HOURLY);
  const decided = vi.fn();
  takeMany(limiter, 'acme', 3000).then(decided);
  await vi.advanceTimersByTimeAsync(102);
  expect(decided).toHaveBeenCalledWith(5);
  for (let minute = 0; minute < 600; minute++) {
    await limiter.take(minute);
    await vi.advanceTimersByTimeAsync(60_000);
  }
  expect(client.evalsha.mock.calls.length).toBeLessThan(25);
});
