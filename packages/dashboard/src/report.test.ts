import { createTally } from '@tallyring/core';
import { expect, test } from 'vitest';
import { createReport, partsFor, serialise } from './report.ts';

const NOW = 1_800_000_000_500;

const bodyOf = (tally, window) =>
  serialise(createReport(tally.snapshot({ include: partsFor(window) }), window));

test('the shape of stats.json, which every later release must keep', () => {
  const tally = createTally({ clock: () => NOW, maxThreads: 4 });
  const completion = { method: 'GET', route: '/a', status: 503, bytes: 7, key: 'k' };
  tally.end(tally.begin() - 12.3456, completion);
  tally.begin();
  const ms = 12.346;
  const stats = {
    count: 1,
    errors: 1,
    bytes: 7,
    statuses: { 503: 1 },
    latency: { mean: ms, max: ms, p50: ms, p90: ms, p95: ms, p99: ms, spanMs: 50_501 },
  };
  const steps = [...Array(59).fill(0), 2];
  expect(JSON.parse(bodyOf(tally, '1m'))).toMatchObject({
    time: NOW,
    counts: { second: 2, minute: 2, hour: 2, total: 2 },
    inFlight: 1,
    history: { seconds: steps, minutes: steps },
    window: '1m',
    peak: { count: 2, at: NOW },
    stats,
    routes: [{ method: 'GET', route: '/a', ...stats }],
    routesOmitted: 0,
    top: { spanMs: 50_501, keys: [{ key: 'k', count: 1, error: 0 }] },
    health: { threads: 1, maxThreads: 4, series: 1, maxSeries: 2000, overflowed: 0, dropped: 0 },
  });
});

test('2,000 long routes give a bounded body that keeps the quiet failing and slow ones', () => {
  const tally = createTally({ clock: () => NOW });
  const name = (index) => `/${index}/`.padEnd(256, 'x');
  for (let index = 0; index < 2000; index++) {
    const status = index >= 1900 ? 500 : 200;
    const latency = index >= 1000 && index < 1050 ? 9000 : 1.23456;
    const requests = index < 100 ? 5 : index === 1999 ? 2 : 1;
    for (let request = 0; request < requests; request++) {
      const key = String(index).padEnd(128, 'k');
      tally.end(tally.begin() - latency, { method: 'GET', route: name(index), status, key });
    }
  }
  const body = bodyOf(tally, '1h');
  const { routes, routesOmitted, stats, top } = JSON.parse(body);
  expect(routes.map(({ route }) => route)).toEqual(
    expect.arrayContaining([0, 99, 1000, 1049, 1999].map(name)),
  );
  expect([routes.length, routesOmitted, stats.count, top.keys.length]).toEqual([
    200, 1800, 2401, 20,
  ]);
  expect(body.length).toBeLessThan(100_000);
});
