import { describe, expect, test } from 'vitest';
import { follow } from '../../../test/dashboard/follow.js';
import {
  byTenant,
  MINUTE,
  SECOND,
  simulate,
  tenantShares,
} from '../../../test/dashboard/simulation.js';
import { findChanges } from './find.ts';

const HOUR = 60 * MINUTE;
const ROUTE = { route: '/a', rate: 10, latency: 9 };
const routesOf = (count, rate = 10) =>
  Array.from({ length: count }, (_, at) => ({ ...ROUTE, route: `/r${at}`, rate }));
const minuteOf = (time) => time - (time % MINUTE);

/** Each look is made twice: by a new reader, and by one that has looked before. */
function watched(seed, routes, options = {}) {
  const simulation = simulate(seed, routes, options);
  const again = follow(simulation.tally);
  const looks = async () => [await findChanges(simulation.tally, { window: '1h' }), again()];
  async function expectRows(rows) {
    for (const changes of await looks()) expect(changes).toMatchObject(rows);
  }
  return { ...simulation, looks, expectRows };
}

describe('no false all-clear', () => {
  test('a route that has failed from its first request', async () => {
    const { run, now, expectRows } = watched(1, [ROUTE, { ...ROUTE, route: '/new', rate: 0 }]);
    const began = now();
    run(28 * SECOND, { '/a': { errors: 1 } });
    const first = {
      kind: 'failing',
      route: '/a',
      start: began,
      end: null,
      baseline: null,
      worst: 1,
    };
    await expectRows([first]);
    run(3 * MINUTE, { '/a': { errors: 1 } });
    const deployed = now();
    run(10 * SECOND, { all: { errors: 1, rate: 10 } });
    await expectRows([first, { ...first, route: '/new', start: deployed }]);
  });

  const LASTING = [
    ['failing', { errors: 1 }],
    ['silent', { rate: 0 }],
  ];
  const PASTS = [3, 25, 130];

  test.each(LASTING.flatMap((each) => PASTS.map((past) => [each[0], past, each[1]])))(
    '%s after %i calm minutes stays for two hours, with a start that only grows coarser',
    async (kind, past, incident) => {
      const { run, now, looks } = watched(past, [{ ...ROUTE, rate: 2 }], {
        start: Date.UTC(2030, 0, 1, 9, 12),
      });
      run(past * MINUTE + 20 * SECOND);
      const start = now();
      for (let minutes = 1; minutes <= 125; minutes++) {
        run(MINUTE, { '/a': incident });
        for (const changes of await looks()) {
          expect(changes, `after ${minutes} min`).toMatchObject([{ kind, end: null }]);
          const starts = [
            minuteOf(start),
            Math.max(start - (start % HOUR), Date.UTC(2030, 0, 1, 9, 12)),
          ];
          expect(minutes < 58 ? starts.slice(0, 1) : starts, `after ${minutes} min`).toContain(
            changes[0].start,
          );
        }
      }
    },
  );

  test.each([
    ['failing', { errors: 0.3 }],
    ['slow', { latency: 1500 }],
  ])(
    '%s from the second half of the first minute stays, and is blamed on no tenant',
    async (kind, incident) => {
      const routes = byTenant(
        [
          { ...ROUTE, route: '/b', rate: 60 },
          { ...ROUTE, rate: 25 },
        ],
        tenantShares(3),
      );
      for (const calm of [30, 45]) {
        const { run, looks } = watched(calm, routes);
        run(calm * SECOND);
        for (let look = 0; look < 25; look++) {
          run(17 * SECOND, { '/a': incident });
          for (const changes of await looks()) {
            expect(changes, `${calm} s, look ${look}`).toMatchObject([
              { kind, route: '/a', end: null },
            ]);
            expect(changes[0]).not.toHaveProperty('labels');
          }
        }
      }
    },
  );

  test('a login that turns from 200 to 401 is rejected, and a route of 404s is not', async () => {
    const { run, now, expectRows } = watched(2, [ROUTE, { ...ROUTE, route: '/404', status: 404 }]);
    run(2 * MINUTE);
    const start = now();
    run(10 * SECOND, { '/a': { status: 401 } });
    await expectRows([{ kind: 'rejected', route: '/a', start, baseline: 0, worst: 1 }]);
  });
});

test("a silence's start stays, and then grows coarser", async () => {
  const { run, now, looks } = watched(3, [ROUTE]);
  run(5 * MINUTE + 20 * SECOND);
  const start = now();
  run(5 * SECOND, { '/a': { rate: 0 } });
  const starts = new Set();
  for (let look = 0; look < 120; look++) {
    run(SECOND, { '/a': { rate: 0 } });
    for (const [change] of await looks()) starts.add(change.start);
  }
  expect([...starts]).toEqual([start, start - 20 * SECOND]);
});

describe('one row for one incident', () => {
  const shares = { ...tenantShares(19, 0.98), acme: 0.02 };
  async function rowsAfter(incident) {
    const { run, looks } = watched(4, byTenant(routesOf(8, 25), shares));
    run(2 * MINUTE);
    await looks();
    run(40 * SECOND, incident);
    const [changes, again] = await looks();
    expect(again.map(({ route, labels }) => [route, labels])).toEqual(
      changes.map(({ route, labels }) => [route, labels]),
    );
    return changes;
  }

  test('a tenant with 2% of the traffic fails on every route', async () => {
    expect(await rowsAfter({ acme: { errors: 1 } })).toMatchObject([
      { kind: 'failing', method: null, route: null, labels: { tenant: 'acme' }, worst: 1 },
    ]);
  });

  test('a route fails for every tenant', async () => {
    const changes = await rowsAfter({ '/r3': { errors: 1 } });
    expect(changes).toMatchObject([{ kind: 'failing', route: '/r3' }]);
    expect(changes[0]).not.toHaveProperty('labels');
  });

  test('a route fails for one tenant', async () => {
    expect(await rowsAfter({ '/r3 t1': { errors: 1 } })).toMatchObject([
      { kind: 'failing', route: '/r3', labels: { tenant: 't1' }, worst: 1 },
    ]);
  });

  test('a route and a tenant fail at once', async () => {
    expect(await rowsAfter({ '/r3': { errors: 1 }, acme: { errors: 1 } })).toMatchObject([
      { route: '/r3' },
      { route: null, labels: { tenant: 'acme' } },
    ]);
  });

  test('everything fails', async () => {
    const changes = await rowsAfter({ all: { errors: 0.5 } });
    expect(changes).toMatchObject([{ kind: 'failing', route: null, relatedCount: 8 }]);
    expect(changes[0]).not.toHaveProperty('labels');
  });

  test('a tenant that turns to a route which is always slow is not slow', async () => {
    const routes = [ROUTE, { ...ROUTE, route: '/report', latency: 900 }];
    const all = byTenant(routes, { acme: 1, globex: 1 });
    const { run, expectRows } = watched(5, all);
    run(2 * MINUTE, { '/report acme': { rate: 0 } });
    run(30 * SECOND, { acme: { rate: 4 } });
    await expectRows([]);
  });
});

describe('overloaded', () => {
  /** A turn of 1.2 s every 2 s. */
  function burning() {
    let seconds = 0;
    return (tick) => (++seconds % 2 === 0 ? tick(1210, 1200, [['GET', '/r0', 1150]]) : tick(10, 1));
  }
  const calm = (tick) => tick(10, 1);

  test('a route that burns the loop is named, with its victims under it, until it stops', async () => {
    const { tally, run, now, expectRows, looks } = watched(6, routesOf(9));
    run(2 * MINUTE, {}, calm);
    const start = now();
    run(20 * SECOND, { all: { latency: 600 } }, burning());
    const row = { kind: 'overloaded', method: 'GET', route: '/r0', relatedCount: 9, worst: 1200 };
    await expectRows([{ ...row, end: null }]);
    expect(Math.abs((await looks())[0][0].start - start)).toBeLessThanOrEqual(SECOND);
    expect(await findChanges(tally, { filter: { route: '/r4' } })).toMatchObject([
      { ...row, relatedCount: 1 },
    ]);
    for (let step = 0; step < 8; step++) {
      run(20 * SECOND, {}, calm);
      await expectRows([{ ...row, end: expect.any(Number) }]);
    }
  });

  test('a route that fails meanwhile keeps its own row', async () => {
    const { run, expectRows } = watched(7, routesOf(3));
    run(MINUTE, {}, calm);
    run(20 * SECOND, { all: { latency: 600 }, '/r2': { errors: 1 } }, burning());
    await expectRows([{ kind: 'overloaded' }, { kind: 'failing', route: '/r2' }]);
  });

  test('one stall with no victim is nothing', async () => {
    const { run, expectRows } = watched(8, routesOf(3));
    run(MINUTE, {}, calm);
    run(SECOND, {}, (tick) => tick(400, 400));
    run(5 * SECOND, {}, calm);
    await expectRows([]);
  });
});

describe('hung', () => {
  const POLL = { route: '/poll', rate: 2, latency: 5, waits: { ms: 25 * SECOND, share: 0.9 } };

  test.each([1, 0.2])(
    'a share of %d that clients give up on after 60 s is hung from its start',
    async (share) => {
      const { run, now, looks, expectRows } = watched(9, [ROUTE, POLL]);
      for (let look = 0; look < 40; look++) {
        run(5 * SECOND);
        await expectRows([]);
      }
      const start = now();
      const hang = { '/a': { waits: { ms: MINUTE, status: 499, share } } };
      run(5 * SECOND, hang);
      for (let look = 0; look < 60; look++) {
        run(3 * SECOND, hang);
        for (const changes of await looks()) {
          expect(changes, `look ${look}`).toMatchObject([{ kind: 'hung', route: '/a', end: null }]);
          expect([start, start + SECOND, minuteOf(start)], `look ${look}`).toContain(
            changes[0].start,
          );
        }
      }
      run(3 * MINUTE);
      await expectRows([{ kind: 'hung', start: minuteOf(start), end: expect.any(Number) }]);
    },
  );

  test('a hang that ends by itself is one row that has ended', async () => {
    const { run, release, now, expectRows } = watched(10, [ROUTE]);
    run(2 * MINUTE);
    const start = now();
    run(20 * SECOND, { '/a': { waits: { ms: HOUR } } });
    release(200);
    run(15 * SECOND);
    await expectRows([{ kind: 'hung', start, end: expect.any(Number) }]);
  });

  test('a route that has hung since the start', async () => {
    const { run, expectRows } = watched(11, [{ ...ROUTE, waits: { ms: MINUTE, status: 499 } }]);
    run(70 * SECOND);
    await expectRows([{ kind: 'hung', end: null, baseline: null }]);
  });

  test('long polls that all return at once are nothing, until they stop returning', async () => {
    const { run, expectRows } = watched(12, [{ ...POLL, rate: 0, waits: { ms: 25 * SECOND } }]);
    for (let round = 0; round < 12; round++) {
      run(SECOND, { '/poll': { rate: 60 } });
      for (let look = 0; look < 8; look++) {
        run(3 * SECOND);
        await expectRows([]);
      }
    }
    run(SECOND, { '/poll': { rate: 60, waits: { ms: HOUR } } });
    run(55 * SECOND);
    await expectRows([{ kind: 'hung', route: '/poll' }]);
  });
});

test('an hourly job, and a day of rising and falling traffic, leave nothing that lasts', async () => {
  const { run, looks } = watched(13, [
    { ...ROUTE, rate: 0.3 },
    { ...ROUTE, route: '/job', rate: 0 },
  ]);
  for (let hour = 0; hour < 8; hour++) {
    const day = { '/a': { times: 1.5 ** (4 - Math.abs(hour - 4)) } };
    run(SECOND, { ...day, '/job': { rate: hour > 0 ? 300 : 0 } });
    for (const length of [4 * SECOND, 55 * SECOND, 29 * MINUTE, 29 * MINUTE, MINUTE]) {
      run(length, day);
      expect(await looks(), `hour ${hour}`).toEqual([[], []]);
    }
  }
});
