import { expect, test } from 'vitest';
import { follow } from '../../../test/dashboard/follow.js';
import {
  byTenant,
  MINUTE,
  SECOND,
  simulate,
  steadyRoutes,
  tenantShares,
} from '../../../test/dashboard/simulation.js';
import { seeded } from '../../../test/support/random.js';
import { findChanges } from './find.ts';

test('a calm hour of 30 routes and 50 tenants raises nothing in at least 19 of 20 seeds', async () => {
  const raised = [];
  for (let seed = 1; seed <= 20; seed++) {
    const routes = byTenant(steadyRoutes(seed, 30, 60), tenantShares(50));
    const { tally, run } = simulate(seed, routes, { maxSeries: 4000 });
    const look = follow(tally);
    const changes = [];
    for (let looks = 1; looks <= 180; looks++) {
      run(20 * SECOND);
      changes.push(
        ...look(),
        ...(looks % 30 === 0 ? await findChanges(tally, { window: '1h' }) : []),
      );
    }
    if (changes.length > 0) raised.push({ seed, change: changes[0] });
    tally.close();
  }
  expect(raised.length, JSON.stringify(raised)).toBeLessThanOrEqual(1);
}, 400_000);

const INCIDENTS = {
  slow: (random, usual) => ({ latency: usual.latency * random.logUniform(8, 200) }),
  failing: (random) => ({ errors: random.logUniform(0.25, 1) }),
  rejected: (random) => ({ status: random.pick([401, 404, 429]) }),
  surge: (random) => ({ times: random.logUniform(4, 20) }),
  silent: () => ({ rate: 0 }),
};

/** Short incidents on busy routes are read by the second, long ones on quiet routes by the minute. */
const SCALES = [
  { unit: 'second', step: SECOND, window: '1m', rates: [25, 100], lengths: [6, 40], after: 15 },
  {
    unit: 'minute',
    step: MINUTE,
    window: '1h',
    rates: [0.5, 10],
    lengths: [130, 1200],
    after: 300,
  },
];

test.each(Object.keys(INCIDENTS).flatMap((kind) => SCALES.map((scale) => ({ kind, ...scale }))))(
  '$kind, of varied size and length, is found with its start right to a $unit',
  async ({ kind, step, window, rates, lengths, after }) => {
    for (let seed = 1; seed <= 25; seed++) {
      const random = seeded(seed);
      const usual = {
        route: '/a',
        rate: random.logUniform(...rates),
        latency: random.logUniform(8, 300),
        errors: random.pick([0, 0.002, 0.01]),
      };
      const { tally, run, now } = simulate(seed, [usual]);
      run(random.int(180_000, 600_000));
      const start = now();
      run(Math.round(random.logUniform(...lengths) * SECOND), {
        '/a': INCIDENTS[kind](random, usual),
      });
      const end = now();
      run(after * SECOND);
      const changes = await findChanges(tally, { window });
      expect(changes, `seed ${seed}`).toMatchObject([{ kind }]);
      expect(Math.abs(changes[0].start - start), `seed ${seed}`).toBeLessThanOrEqual(step);
      expect(Math.abs(changes[0].end - end), `seed ${seed}`).toBeLessThanOrEqual(2 * step);
    }
  },
);

const PLANTED = {
  failing: { errors: 0.8 },
  rejected: { status: 401 },
  slow: { latency: 4000, spread: 0.05 },
  surge: { times: 8 },
  silent: { rate: 0 },
  hung: { waits: { ms: MINUTE, status: 499 } },
};
const PLACES = {
  'a route': ['/planted', { route: '/planted' }],
  "a label's value": ['acme', { route: null, labels: { tenant: 'acme' } }],
};

test.each(
  Object.keys(PLANTED).flatMap((kind) => Object.keys(PLACES).map((place) => [kind, place])),
)('%s, planted in %s among others, is one row with its start', async (kind, place) => {
  const [target, subject] = PLACES[place];
  for (let seed = 1; seed <= 10; seed++) {
    const random = seeded(seed);
    const routes = Array.from({ length: 8 }, (_, at) => ({
      route: at === 0 ? '/planted' : `/other/${at}`,
      rate: random.logUniform(10, 30),
      latency: random.logUniform(5, 200),
      errors: random.pick([0, 0.002, 0.01]),
    }));
    const { tally, run, now } = simulate(
      seed,
      byTenant(routes, { ...tenantShares(19, 0.95), acme: 0.05 }),
    );
    run(random.int(130, 250) * SECOND);
    const start = now();
    for (const [length, step] of [
      [25 * SECOND, 2 * SECOND],
      [2 * MINUTE, MINUTE],
    ]) {
      run(length, { [target]: PLANTED[kind] });
      const changes = await findChanges(tally, { window: '1h' });
      expect(changes, `seed ${seed}`).toMatchObject([{ kind, ...subject, end: null }]);
      expect(changes[0].labels, `seed ${seed}`).toEqual(subject.labels);
      expect(Math.abs(changes[0].start - start), `seed ${seed}`).toBeLessThanOrEqual(step);
    }
    tally.close();
  }
});
