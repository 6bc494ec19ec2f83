import { createTally } from '@tallyring/core';
import { expect, test } from 'vitest';
import { MINUTE, simulate, steadyRoutes } from '../../../test/dashboard/simulation.js';
import { manualLoop } from '../../../test/support/loop.js';
import { runNow } from '../../core/src/pacing.ts';
import { readReport, serialise } from './report.ts';

const NOW = 1_800_000_000_500;

const bodyOf = async (tally, query) => runNow(serialise(await readReport(tally, query)));

test('the shape of stats.json, which every later release must keep', async () => {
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
    latency: { mean: ms, max: ms, p50: ms, p90: ms, p95: ms, p99: ms, spanMs: 59_501 },
  };
  const steps = [...Array(59).fill(0), 2];
  expect(JSON.parse(await bodyOf(tally))).toMatchObject({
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

test('2,000 long routes give a bounded body that keeps the quiet failing and slow ones', async () => {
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
  const body = await bodyOf(tally, { window: '1h' });
  const { routes, routesOmitted, stats, top } = JSON.parse(body);
  expect(routes.map(({ route }) => route)).toEqual(
    expect.arrayContaining([0, 99, 1000, 1049, 1999].map(name)),
  );
  expect([routes.length, routesOmitted, stats.count, top.keys.length]).toEqual([
    200, 1800, 2401, 20,
  ]);
  expect(body.length).toBeLessThan(120_000);

  const found = await readReport(tally, { search: ' get /150/X' });
  expect(found).toMatchObject({ routes: [{ route: name(150) }], routesOmitted: 0 });
  expect(found.stats.count).toBe(2401);
});

test.each([
  ['10s', '1s', {}],
  ['1m', '1s', { labels: { tenant: 'b' } }],
  ['15m', '1m', { method: 'GET', route: '/steady/1' }],
  ['1h', '1m', {}],
  ['24h', '1h', { labels: { tenant: '' } }],
])("the tables and charts for %s are the tally's own reads", async (window, step, filter) => {
  const routes = steadyRoutes(1, 6, 1).map((route, index) => ({
    ...route,
    rate: 0.3,
    labels: { tenant: ['a', 'b', undefined][index % 3] },
  }));
  const { tally, run } = simulate(1, routes);
  run(62.5 * MINUTE);
  const report = await readReport(tally, { window, filter });
  // The order of adding moves a mean in its last digits.
  const rounded = (value) => JSON.parse(runNow(serialise({ value }))).value;
  const byText = (rows) => rows.map((row) => JSON.stringify(rounded(row))).sort();
  expect(report.stats.count).toBeGreaterThan(0);
  expect(rounded(report.stats)).toEqual(rounded(tally.stats(window, filter)));
  expect(rounded(report.timeline)).toEqual(rounded(tally.timeline(window, step, filter)));
  expect(rounded(report.routes)).toEqual(rounded(tally.routes(window, filter)));
  expect(byText(report.labels[0].values)).toEqual(
    byText(tally.breakdown(window, 'tenant', filter)),
  );
});

test.each(['1m', '1h', '24h'])(
  'a source that hands on a snapshot gives the same %s',
  async (window) => {
    const { tally, run } = simulate(2, steadyRoutes(2, 5, 1));
    const tick = manualLoop(tally);
    run(62 * MINUTE);
    run(2 * MINUTE, { '/steady/1': { errors: 1 } });
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, key: 'acme' });
    tick(100, 50, [['GET', '/', 50]]);
    const direct = await bodyOf(tally, { window });
    expect(JSON.parse(direct).loop.routes).toEqual([{ method: 'GET', route: '/', share: 1 }]);
    expect(JSON.parse(direct)).toMatchObject({ changes: [{}], top: { keys: [{ key: 'acme' }] } });
    for (const snapshot of [
      async (options) => tally.snapshot(options),
      () => ({ ...tally.snapshot() }),
    ]) {
      expect(await bodyOf({ snapshot }, { window })).toBe(direct);
    }
  },
);

test('rates are over the time since counting began, if that is shorter than the window', async () => {
  const { tally, run } = simulate(3, []);
  run(10 * MINUTE);
  expect(await readReport(tally, { window: '24h' })).toMatchObject({ spanMs: 10 * MINUTE });
});

test('clients are of the ten-minute slices that reach into the window', async () => {
  const { tally, run } = simulate(4, []);
  for (const key of ['early', 'late']) {
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, key });
    run(12 * MINUTE);
  }
  const topIn = async (window) => (await readReport(tally, { window })).top;
  expect(await topIn('15m')).toMatchObject({ spanMs: 14 * MINUTE + 1, keys: [{ key: 'late' }] });
  expect(await topIn('1h')).toEqual(tally.top('1h'));
  const wrapped = await readReport({ snapshot: tally.snapshot.bind(tally) }, { window: '15m' });
  expect(wrapped.top).toEqual(tally.top('1h'));
});

test('a snapshot that was changed, made by hand or taken without a part is refused', async () => {
  const { tally } = simulate(5, []);
  const real = tally.snapshot();
  const hiding = () => ({ ...real, routes: () => [] });
  for (const source of [
    { snapshot: hiding },
    { ...tally, snapshot: hiding },
    Object.assign(Object.create(tally), { snapshot: hiding }),
    { snapshot: () => Object.freeze(hiding()) },
    { snapshot: () => Object.create(real, { top: { value: () => ({ keys: [] }) } }) },
    { snapshot: () => new Proxy({}, { get: (_, name) => (name === 'time' ? 0 : real[name]) }) },
    { snapshot: () => Object.fromEntries(Object.entries(real)) },
    { snapshot() {} },
  ]) {
    await expect(readReport(source)).rejects.toThrow(/unchanged.*key, route and labels options/);
  }
  const lacking = { snapshot: () => tally.snapshot({ include: ['arrivals', 'top'] }) };
  await expect(readReport(lacking)).rejects.toThrow("include must be given 'stats:1m'");
});

test('a tenant that loses its name is partial, and has not gone silent', async () => {
  const clock = Object.assign(() => clock.now, { now: NOW });
  const tally = createTally({ clock, labels: ['tenant'], maxLabelValues: 1 });
  const serve = (tenant) =>
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, labels: { tenant } });
  for (let tick = 0; tick < 1200; tick++, clock.now += 200) {
    serve('small');
    for (let n = 0; tick >= 600 && n < 10; n++) serve('large');
  }
  const report = await readReport(tally, { window: '5m', filter: { labels: { tenant: 'small' } } });
  expect([report.stats.partial, report.routes[0].partial, report.changes]).toEqual([
    true,
    true,
    [],
  ]);
  expect(report.timeline.map(({ partial }) => partial)).toEqual([false, false, true, true, true]);
});

test("the event loop's shares are not rounded to 0 or 1", async () => {
  const tally = createTally({ clock: () => NOW });
  manualLoop(tally)(10_000, 9996, [['GET', '/a', 1]]);
  const { utilization, routes } = JSON.parse(await bodyOf(tally)).loop;
  expect(utilization).toBeCloseTo(0.9996, 6);
  expect(routes.find(({ route }) => route === '/a').share).toBeCloseTo(0.0001, 6);
});
