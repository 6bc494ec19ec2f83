import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createTally } from './index.ts';

let tally = createTally();
beforeEach(() => {
  vi.useFakeTimers();
  tally = createTally({ clock: () => Date.now() });
});
afterEach(() => vi.useRealTimers());

test('fires within 250 ms of a crossing, both ways, and once each', () => {
  const events = [];
  tally.watch({ window: '1s', above: 10 }, (event) => events.push(event));
  tally.add(10);
  vi.advanceTimersByTime(301);
  expect(events).toEqual([]);
  tally.add();
  vi.advanceTimersByTime(250);
  expect(events).toEqual([{ state: 'above', count: 11 }]);
  vi.advanceTimersByTime(448);
  expect(events).toHaveLength(1);
  vi.advanceTimersByTime(251);
  expect(events.slice(1)).toEqual([{ state: 'below', count: 1 }]);
});

test('stays above until the count is at most `below`', () => {
  const states = [];
  tally.watch({ window: '1s', above: 10, below: 2 }, ({ state }) => states.push(state));
  tally.add(8);
  vi.advanceTimersByTime(500);
  tally.add(3);
  vi.advanceTimersByTime(900);
  expect(states).toEqual(['above']);
  vi.advanceTimersByTime(350);
  expect(states).toEqual(['above', 'below']);
});

test('a listener that throws or rejects is counted and goes on being called', async () => {
  const failing = [
    vi.fn(() => {
      throw new Error('thrown');
    }),
    vi.fn(() => Promise.reject(new Error('rejected'))),
  ];
  for (const listener of failing) tally.watch({ window: '1s', above: 0 }, listener);
  tally.add();
  await vi.advanceTimersByTimeAsync(2000);
  expect(failing.map((listener) => listener.mock.calls.length)).toEqual([2, 2]);
  expect(tally.health().dropped).toBe(4);
});

test('the stop function and close() each end a watch', () => {
  const stop = tally.watch({ window: '1s', above: 0 }, () => {});
  tally.watch({ window: '1m', above: 0 }, () => {});
  stop();
  expect(vi.getTimerCount()).toBe(1);
  tally.close();
  expect(vi.getTimerCount()).toBe(0);
});
