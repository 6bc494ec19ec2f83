import { expect, test } from 'vitest';
import { complete, HOUR, MINUTE, manualClock } from '../../../../test/support/clock.js';
import { seeded } from '../../../../test/support/random.js';
import { expectHonestTop } from '../../../../test/support/top.js';
import { createTally } from '../index.ts';

const PATTERNS = {
  zipf: (random) => `k${Math.floor(random.logUniform(1, 1e6))}`,
  // 98 keys just above 1% must all beat the noise.
  'barely heavy': (_, index) => (index % 990 < 980 ? `heavy${index % 98}` : `noise${index}`),
  'heavy early, then gone': (_, index) => (index % 9000 < 200 ? 'early' : `noise${index}`),
  'one more key than fits': (_, index) => `k${index % 513}`,
};

test.each(Object.keys(PATTERNS))('every guarantee holds on %s traffic', (pattern) => {
  const random = seeded(7);
  const clock = manualClock();
  const tally = createTally({ clock });
  const seen = [];
  for (let index = 1; index <= 120_000; index++) {
    const key = PATTERNS[pattern](random, index);
    complete(tally, clock, index < 60_000 ? 70 : random.int(0, 4), { key });
    seen.push([clock.now, key]);
    if (index % 20_000 !== 0) continue;
    for (const window of [MINUTE, HOUR]) {
      const top = (index % 40_000 ? tally : tally.snapshot()).top(window, 100);
      expect(top.spanMs).toBeGreaterThan((window * 5) / 6);
      expect(top.spanMs).toBeLessThanOrEqual(window);
      expectHonestTop(
        top,
        seen.filter(([time]) => time > clock.now - top.spanMs).map(([, one]) => one),
      );
    }
  }
});

function topOf(keys, n = 10) {
  const clock = manualClock();
  const tally = createTally({ clock });
  for (const key of keys) complete(tally, clock, 0, { key });
  return { tally, clock, keys: tally.top('1m', n).keys };
}

test('a few keys are counted exactly, and leave with the window', () => {
  const { tally, clock, keys } = topOf([
    'b',
    7,
    '7',
    '__proto__',
    'b',
    'b',
    '😀a',
    undefined,
    null,
    '',
  ]);
  expect(keys).toMatchObject([
    { key: 'b', count: 3, error: 0 },
    { key: '7', count: 2, error: 0 },
    { key: '__proto__', count: 1, error: 0 },
    { key: '😀a', count: 1, error: 0 },
  ]);
  expect(tally.health().dropped).toBe(0);
  clock.now += MINUTE;
  expect(tally.top('1m').keys).toEqual([]);
  const statuses = { '2xx': 3, '3xx': 0, '4xx': 0, '5xx': 0 };
  expect(tally.top('1h', 1).keys).toEqual([
    { key: 'b', count: 3, error: 0, statuses, refused: 0, route: '/' },
  ]);
});

test('long keys that begin alike stay apart', () => {
  const start = '😀'.repeat(5000);
  const { keys } = topOf([`${start}a`, `${start}a`, `${start}b`]);
  expect(keys.map(({ count }) => count)).toEqual([2, 1]);
  expect(keys[0].key).toMatch(/^😀{55}…[0-9a-f]{16}$/u);
});

test('a key that is no text is dropped, and its request still counted', () => {
  const { tally, keys } = topOf([{}, Number.NaN, Symbol('key')]);
  expect(keys).toEqual([]);
  expect(tally.stats('1m').count).toBe(3);
  expect(tally.health().dropped).toBe(3);
});

test('each key has its statuses and its most frequent route, whatever the method', () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  const calls = [
    ['GET', '/feed', 200],
    ['GET', '/feed', 200],
    ['GET', '/login', 302],
    ['POST', '/login', 429],
    ['POST', '/login', 503],
  ];
  for (const [method, route, status] of calls) {
    complete(tally, clock, 5000, { method, route, status, key: 'a' });
  }
  const statuses = { '2xx': 2, '3xx': 1, '4xx': 1, '5xx': 1 };
  for (const source of [tally, tally.snapshot()]) {
    expect(source.top('1m').keys).toEqual([
      { key: 'a', count: 5, error: 0, statuses, refused: 1, route: '/login' },
    ]);
  }
});
