import { createTally } from '@tallyring/core';
import { steadyClock } from '@tallyring/core/internal';
import { afterEach, expect, test, vi } from 'vitest';
import { Feed } from './feed.ts';

function setUp() {
  const time = { now: 1e12 };
  const tally = createTally({ clock: () => time.now });
  const snapshot = vi.fn(tally.snapshot.bind(tally));
  const feed = new Feed(
    { snapshot },
    '1m',
    steadyClock(() => time.now),
  );
  return { time, tally, snapshot, feed };
}

const totalIn = async (reply) => JSON.parse((await reply).body).counts.total;

afterEach(() => vi.useRealTimers());

test.each([
  ['recent', 1, 10, 10],
  ['recent', 20, 10, 12],
  ['current', 20, 10, 14],
])(
  '%s: %i viewers, out of step for 10 s, cost %i to %i snapshots',
  async (ask, viewers, min, max) => {
    const { time, snapshot, feed } = setUp();
    const bodies = new Set();
    for (let turn = 0; turn < 10 * viewers; turn++) {
      const { body } = await feed[ask]();
      bodies.add(body);
      expect(time.now - JSON.parse(body).time).toBeLessThan(1000);
      time.now += 1000 / viewers;
    }
    expect(snapshot.mock.calls.length).toBeGreaterThanOrEqual(min);
    expect(snapshot.mock.calls.length).toBeLessThanOrEqual(max);
    expect(bodies.size).toBe(snapshot.mock.calls.length);
  },
);

test('callers at the same moment share one snapshot, of the parts needed', async () => {
  const { snapshot, feed } = setUp();
  await Promise.all(Array.from({ length: 20 }, () => feed.current()));
  expect(snapshot.mock.calls).toEqual([[{ include: ['arrivals', 'stats:1m', 'top:1m'] }]]);
});

test('a caller right after traffic sees it, even while a page is polling', async () => {
  const { tally, feed } = setUp();
  for (const total of [1, 2, 3]) {
    await feed.recent();
    tally.add();
    expect(await totalIn(feed.current())).toBe(total);
  }
});

test('a costly snapshot is taken less often', async () => {
  const { time, tally, snapshot, feed } = setUp();
  snapshot.mockImplementation((options) => {
    time.now += 300;
    return tally.snapshot(options);
  });
  for (const end = time.now + 30_000; time.now < end; time.now += 100) await feed.recent();
  expect(snapshot).toHaveBeenCalledTimes(10);
});

test.each([
  ['rejects', () => Promise.reject(new Error('redis://user:secret@store'))],
  ['throws', () => JSON.parse('secret')],
  ['never answers', () => new Promise(() => {})],
])('a source that %s gives 503, and is asked again later', async (_, fail) => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const { time, snapshot, feed } = setUp();
  snapshot.mockImplementationOnce(fail);
  const pending = feed.recent();
  vi.advanceTimersByTime(4000);
  expect((await pending).status).toBe(503);
  expect(String((await pending).body)).not.toContain('secret');
  time.now += 1000;
  expect((await feed.recent()).status).toBe(200);
});
