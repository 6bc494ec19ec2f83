import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND, simulate, steadyRoutes } from '../../../test/dashboard/simulation.js';
import { findChanges } from './find.ts';

const ROUTE = { route: '/a', rate: 20, latency: 9 };

const changesIn = (tally, window = '1h', filter = {}) => findChanges(tally, { window, filter });

describe('one route of 30 takes 2 s instead of 9 ms for 20 s', () => {
  test('it is named while it lasts, to the second, and five minutes later, to the minute', async () => {
    const routes = [...steadyRoutes(1, 29, 2), { ...ROUTE, rate: 2 }];
    const { tally, run, now } = simulate(1, routes);
    run(4 * MINUTE + 10 * SECOND);
    const start = now();
    run(20 * SECOND, { '/a': { latency: 2000, spread: 0 } });
    const [change, ...others] = await changesIn(tally, '1m');
    expect(change).toMatchObject({ method: 'GET', route: '/a', kind: 'slow', end: null });
    expect(Math.abs(change.start - start)).toBeLessThanOrEqual(SECOND);
    expect(change.baseline).toBeLessThan(40);
    expect(change.worst / 2000).toBeCloseTo(1, 1);
    expect(others).toEqual([]);

    run(5 * MINUTE);
    const minute = start - (start % MINUTE);
    const ended = [{ route: '/a', kind: 'slow', start: minute, end: minute + MINUTE }];
    expect(await changesIn(tally, '15m')).toMatchObject(ended);
    expect(await findChanges(tally)).toEqual([]);
  });
});

test.each([
  ['slow', { latency: 90 }, 25, 250],
  ['failing', { errors: 0.5 }, 0, 0.6],
  ['surge', { rate: 100 }, 20, 110],
  ['silent', { rate: 0 }, 20, 0],
])('%s: its start, its end and its figures', async (kind, incident, baseline, worst) => {
  const { tally, run, now } = simulate(2, [ROUTE]);
  run(3 * MINUTE + 45 * SECOND);
  const start = now();
  run(25 * SECOND, { '/a': incident });
  expect(await changesIn(tally, '1m')).toMatchObject([{ kind, start, end: null }]);
  run(15 * SECOND);
  const [change] = await changesIn(tally, '1m');
  expect(change).toMatchObject({ kind, start, end: start + 25 * SECOND });
  expect(Math.abs(change.baseline - baseline)).toBeLessThanOrEqual(baseline / 3);
  expect(Math.abs(change.worst - worst)).toBeLessThanOrEqual(worst / 2);
});

test('a long incident stays one change, in the shortest window too', async () => {
  const { tally, run, now } = simulate(3, [{ ...ROUTE, rate: 3 }]);
  run(5 * MINUTE);
  const start = now();
  run(10 * MINUTE, { '/a': { errors: 1 } });
  run(30 * MINUTE, { '/a': { errors: 0.2 } });
  expect(await changesIn(tally, '10s')).toMatchObject([{ kind: 'failing', start, end: null }]);
});

test('a day shows what the last hour has forgotten, to the hour', async () => {
  const { tally, run, now } = simulate(4, [{ ...ROUTE, rate: 0.2 }]);
  run(180 * MINUTE);
  const start = now();
  run(30 * MINUTE, { '/a': { errors: 1 } });
  run(130 * MINUTE);
  expect(await changesIn(tally, '1h')).toEqual([]);
  expect(await changesIn(tally, '24h')).toMatchObject([
    { kind: 'failing', start, end: start + 60 * MINUTE },
  ]);
});

test('those that last come first, then by kind, then the larger', async () => {
  const names = ['/ended', '/surge', '/slow', '/few', '/many'];
  const { tally, run } = simulate(
    5,
    names.map((route) => ({ ...ROUTE, route, rate: 10 })),
  );
  run(2 * MINUTE);
  run(10 * SECOND, { '/ended': { errors: 1 } });
  run(20 * SECOND, {
    '/surge': { rate: 80 },
    '/slow': { latency: 500 },
    '/few': { errors: 0.3 },
    '/many': { errors: 0.9 },
  });
  expect((await changesIn(tally)).map(({ route }) => route)).toEqual(names.toReversed());
});

test("a filter finds one tenant's trouble in that tenant's traffic only", async () => {
  const routes = ['acme', 'globex'].map((tenant) => ({ ...ROUTE, id: tenant, labels: { tenant } }));
  const { tally, run } = simulate(6, routes);
  run(2 * MINUTE);
  run(20 * SECOND, { acme: { errors: 1 } });
  const of = (tenant) => changesIn(tally, '1m', { labels: { tenant } });
  expect(await of('acme')).toMatchObject([{ kind: 'failing', worst: 1 }]);
  expect(await of('globex')).toEqual([]);
});

describe('nothing is raised by', () => {
  async function expectCalm(routes, script) {
    const { tally, run } = simulate(7, routes);
    for (const [length, overrides] of script) {
      run(length, overrides);
      expect(await changesIn(tally)).toEqual([]);
    }
  }
  const repeated = (times, steps) => Array(times).fill(steps).flat();
  const idle = { ...ROUTE, rate: 0 };
  const batch = [SECOND, { '/a': { rate: 200 } }];

  test('steady traffic on 30 routes', () =>
    expectCalm(steadyRoutes(7, 30, 5), repeated(8, [[77 * SECOND]])));
  test('a route that begins late in a minute', () =>
    expectCalm(
      [idle],
      [[3 * MINUTE + 55 * SECOND], ...repeated(8, [[25 * SECOND, { '/a': ROUTE }]])],
    ));
  test('a job that calls each minute', () =>
    expectCalm([idle], repeated(8, [batch, [9 * SECOND], [25 * SECOND], [25 * SECOND]])));
  test('a job that calls each five minutes', () =>
    expectCalm([idle], repeated(6, [batch, [29 * SECOND], [90 * SECOND], [3 * MINUTE]])));
  test('a route that always fails a third of the time', () =>
    expectCalm([{ ...ROUTE, errors: 0.33 }], repeated(10, [[31 * SECOND]])));
  test('1 ms becoming 4 ms', () =>
    expectCalm([{ ...ROUTE, latency: 1 }], [[2 * MINUTE], [MINUTE, { '/a': { latency: 4 } }]]));
  test('a pause of a fifth of a second', () =>
    expectCalm(
      [{ ...ROUTE, rate: 200 }],
      [[2 * MINUTE], [200, { '/a': { latency: 200 } }], [SECOND]],
    ));
  test('traffic that triples over an hour', () =>
    expectCalm(
      [ROUTE],
      Array.from({ length: 20 }, (_, step) => [
        3 * MINUTE,
        { '/a': { rate: 2 * 3 ** (step / 20) } },
      ]),
    ));
});
