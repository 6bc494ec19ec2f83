import { createTally } from '@tallyring/core';
import { steadyClock } from '@tallyring/core/internal';
import { OPEN_READER } from '@tallyring/core/internal/query';
import { afterEach, expect, test, vi } from 'vitest';
import { collectorsReader } from './collectors.ts';
import { Feeds } from './feeds.ts';
import { parseQuery } from './query.ts';

/** Each build moves the clock on by `cost`. */
function setUp(cost = 0) {
  const time = { now: 1e12 };
  const clock = () => time.now;
  const tally = createTally({ clock });
  const reader = tally.snapshot[OPEN_READER]();
  vi.spyOn(performance, 'now').mockImplementation(clock);
  const health = reader.health.bind(reader);
  reader.health = () => {
    time.now += cost;
    return health();
  };
  const open = vi.fn(() => reader);
  const source = { snapshot: { [OPEN_READER]: open } };
  const feeds = new Feeds(source, collectorsReader(source, {}), steadyClock(clock));
  const ask = (freshness, window = '1m') => feeds.answer(parseQuery({ window }), freshness);
  return { time, tally, open, ask };
}

const totalIn = async (reply) => JSON.parse((await reply).body).counts.total;

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test.each([
  ['recent', 1, 10, 10],
  ['recent', 20, 10, 12],
  ['current', 20, 10, 14],
])(
  '%s: %i viewers, out of step for 10 s, cost %i to %i builds',
  async (freshness, viewers, min, max) => {
    const { time, open, ask } = setUp();
    const bodies = new Set();
    for (let turn = 0; turn < 10 * viewers; turn++) {
      const { body } = await ask(freshness);
      bodies.add(body);
      expect(time.now - JSON.parse(body).time).toBeLessThan(1000);
      time.now += 1000 / viewers;
    }
    expect(open.mock.calls.length).toBeGreaterThanOrEqual(min);
    expect(open.mock.calls.length).toBeLessThanOrEqual(max);
    expect(bodies.size).toBe(open.mock.calls.length);
  },
);

test('callers at the same moment share one build, however they spell the window', async () => {
  const { open, ask } = setUp();
  await Promise.all(['1m', '60s', ' 1 m', 60_000].map((window) => ask('current', window)));
  expect(open).toHaveBeenCalledTimes(1);
});

test('a caller right after traffic sees it, even while a page is polling', async () => {
  const { tally, ask } = setUp();
  for (const total of [1, 2, 3]) {
    await ask('recent');
    tally.add();
    expect(await totalIn(ask('current'))).toBe(total);
  }
});

test.each([1, 5])(
  '%i costly views take under a tenth of the thread, and tell their age',
  async (views) => {
    const { time, open, ask } = setUp(300);
    let oldest = 0;
    for (const end = time.now + 300_000; time.now < end; time.now += 500) {
      for (let view = 1; view <= views; view++) {
        oldest = Math.max(oldest, Number((await ask('recent', `${view}s`)).headers.age ?? 0));
      }
    }
    expect(open.mock.calls.length).toBeGreaterThan(64);
    expect(open.mock.calls.length).toBeLessThanOrEqual(85);
    expect(oldest).toBeGreaterThanOrEqual(3 * views - 1);
  },
);

test('a page gets the last figures while a build is taking long', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const { time, open, ask } = setUp();
  const { body } = await ask('recent');
  open.mockImplementationOnce(() => new Promise(() => {}));
  time.now += 2000;
  const pending = ask('recent');
  vi.advanceTimersByTime(1000);
  expect(await pending).toMatchObject({ status: 200, body, headers: { age: '2' } });
});

test('too many views at once are refused, and one after another they are not', async () => {
  const { ask } = setUp();
  const windows = Array.from({ length: 40 }, (_, index) => `${index + 1}s`);
  const replies = await Promise.all(windows.map((window) => ask('current', window)));
  expect(replies.filter(({ status }) => status === 503)).toHaveLength(8);
  for (const window of windows) expect((await ask('current', window)).status).toBe(200);
});

test.each([
  ['rejects', () => Promise.reject(new Error('redis://user:secret@store'))],
  ['throws', () => JSON.parse('secret')],
  ['never answers', () => new Promise(() => {})],
])('a source that %s gives 503, and is asked again later', async (_, fail) => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const { time, open, ask } = setUp();
  open.mockImplementationOnce(fail);
  const pending = ask('recent');
  vi.advanceTimersByTime(4000);
  expect((await pending).status).toBe(503);
  expect(String((await pending).body)).not.toContain('secret');
  time.now += 1000;
  expect((await ask('recent')).status).toBe(200);
});

test('a changed snapshot gives 503, with the cause and none of its figures', async () => {
  const snapshot = () => ({ ...createTally().snapshot(), routes: () => [] });
  const feeds = new Feeds({ snapshot }, collectorsReader({ snapshot }, {}), steadyClock(undefined));
  const { status, body } = await feeds.answer(parseQuery({}), 'current');
  expect([status, String(body)]).toEqual([
    503,
    expect.stringMatching(/^A source must .*unchanged/),
  ]);
});
