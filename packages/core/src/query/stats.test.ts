import { describe, expect, test } from 'vitest';
import { complete, HOUR, MINUTE, manualClock, SECOND } from '../../../../test/support/clock.js';
import { seeded } from '../../../../test/support/random.js';
import { createTally } from '../index.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);

function expectLatency(latency, samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  expect(latency.max).toBeCloseTo(sorted.at(-1), 5);
  expect(latency.mean).toBeCloseTo(sum(sorted) / sorted.length, 5);
  for (const percent of [50, 90, 95, 99]) {
    const exact = sorted[Math.ceil((percent * sorted.length) / 100) - 1];
    expect(Math.abs(latency[`p${percent}`] / exact - 1)).toBeLessThan(0.011);
  }
}

describe.each([
  ['1m', MINUTE],
  ['1h', HOUR],
])("stats('%s') against a plain list", (name, window) => {
  test.each([1, 2, 3])('seed %d', (seed) => {
    const random = seeded(seed);
    const clock = manualClock(seed === 1 ? -window : 1e9);
    const tally = createTally({ clock });
    const done = [];
    for (let round = 0; round < 60; round++) {
      for (let left = random.int(1, 200); left > 0; left--) {
        clock.now += random.int(0, window / 1000);
        const ms = random.logUniform(0.1, 100_000);
        const completion = {
          method: random.pick(['GET', 'POST']),
          route: random.pick(['/a', '/b']),
          status: random.pick([200, 200, 404, 499, 500, 503]),
          bytes: random.int(0, 2 ** 33),
        };
        tally.end(tally.begin() - ms, completion);
        done.push({ ...completion, ms, time: clock.now });
      }
      clock.now += random.pick([0, 0, 0, 0.9, 0.97, 1.1, 7 / 6, 64 / 60]) * window;
      clock.now = Math.round(clock.now);

      const filter = random.pick([{}, { route: '/a' }, { method: 'POST', route: '/b' }]);
      const stats = (round % 2 ? tally : tally.snapshot()).stats(name, filter);
      const within = (span) =>
        done.filter(
          (one) =>
            one.time > clock.now - span &&
            Object.entries(filter).every(([label, value]) => one[label] === value),
        );
      const cell = window / 60;
      const counted = within(59 * cell + clock.now - Math.floor(clock.now / cell) * cell + 1);
      const statuses = {};
      for (const { status } of counted) statuses[status] = (statuses[status] ?? 0) + 1;
      expect({ ...stats, latency: null }).toEqual({
        count: counted.length,
        errors: counted.filter((one) => one.status >= 500).length,
        bytes: sum(counted.map((one) => one.bytes)),
        statuses,
        latency: null,
        partial: false,
      });
      expect(Math.abs(stats.latency.spanMs - window)).toBeLessThan(cell);
      if (stats.count === 0) expect(stats.latency.p50).toBeNull();
      else
        expectLatency(
          stats.latency,
          within(stats.latency.spanMs).map((one) => one.ms),
        );
    }
    expect(sum(tally.series().map((row) => row.count))).toBe(done.length);
  });
});

test('every latency from 0.1 ms to 100 s is reported within 2%', () => {
  const clock = manualClock(0);
  const tally = createTally({ clock });
  let worst = 0;
  for (let ms = 0.1; ms <= 100_000; ms *= 1.003) {
    clock.now += 2 * MINUTE;
    for (const one of [0, ms, 1e6])
      tally.end(tally.begin() - one, { method: 'GET', route: '/', status: 200 });
    worst = Math.max(worst, Math.abs(tally.stats('1m').latency.p50 / ms - 1));
  }
  expect(worst).toBeLessThan(0.02);
});

test('a stream that lasts for hours is reported as closely', () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  for (const ms of [1, 2 * HOUR, 900 * HOUR])
    tally.end(tally.begin() - ms, { method: 'GET', route: '/', status: 200 });
  const { p50, max } = tally.stats('1m').latency;
  expect(Math.abs(Math.log(p50 / (2 * HOUR)))).toBeLessThan(Math.log(1.011));
  expect(max).toBe(900 * HOUR);
});

test('with no samples, the figures are null and survive JSON', () => {
  const stats = createTally({ clock: manualClock() }).stats('1m');
  expect(JSON.parse(JSON.stringify(stats))).toStrictEqual({
    count: 0,
    errors: 0,
    bytes: 0,
    statuses: {},
    latency: { mean: null, max: null, p50: null, p90: null, p95: null, p99: null, spanMs: 59_001 },
    partial: false,
  });
});

test('a quiet route keeps its latency for as long as it is counted', () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  complete(tally, clock, 9 * SECOND);
  clock.now += 55 * SECOND;
  expect(tally.routes('1m')).toMatchObject([{ count: 1, latency: { p50: 9000, spanMs: 59_001 } }]);
  clock.now += 5 * SECOND;
  expect(tally.routes('1m')).toEqual([]);
});

test('routes are busiest first, each with all its statuses', () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  complete(tally, clock, 5, { route: '/quiet' });
  complete(tally, clock, 5, { route: '/busy' });
  complete(tally, clock, 7, { route: '/busy', status: 502 });
  expect(tally.routes('1m')).toMatchObject([
    {
      method: 'GET',
      route: '/busy',
      count: 2,
      errors: 1,
      statuses: { 200: 1, 502: 1 },
      latency: { mean: 6 },
    },
    { method: 'GET', route: '/quiet', count: 1, errors: 0 },
  ]);
  expect(tally.stats('1m', { method: 'get', route: '/busy' }).count).toBe(2);
});

test('series are lifetime histograms whose bounds are inclusive', () => {
  const clock = manualClock();
  const tally = createTally({ clock, buckets: [0.1, 0.3, Infinity] });
  for (const ms of [100, 101, 300, 2 * HOUR - 501]) complete(tally, clock, ms);
  expect(tally.series()).toEqual([
    {
      method: 'GET',
      route: '/',
      status: 200,
      count: 4,
      labels: {},
      bytes: 0,
      durationSum: 7200,
      buckets: [
        { le: 0.1, count: 1 },
        { le: 0.3, count: 3 },
      ],
    },
  ]);
});
