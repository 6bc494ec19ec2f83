// Two days of seeded traffic on real threads, with every read compared with a plain list.
import assert from 'node:assert/strict';
import { DAY, HOUR, MINUTE, SECOND } from '../support/clock.js';
import { Simulation } from './simulation.js';

const ROUTES = ['/', '/users/:id', '/søk', '/rare', '/rarer', '/rarest'];
const TENANTS = ['acme', 7, true, 'ünï, "code"', 'late', 'later'];
const labelsOf = (random) => ({
  tenant: random.pick(TENANTS),
  plan: random.pick(['pro', undefined]),
});
const labels = ['tenant', 'plan'];

export const SCENARIOS = {
  'labels with room': { options: { labels }, labelsOf, fits: true },
  'labels that overflow': { options: { labels, maxLabelValues: 4 }, labelsOf },
  'routes that overflow': { options: { maxSeries: 18 }, labelsOf: () => undefined },
};

/** Some stretches end on the last or first millisecond of a period. */
function endOfStretch(now, random) {
  const end = now + Math.ceil(random.logUniform(200, 5 * HOUR));
  const unit = random.pick([1, 1, SECOND, 10 * SECOND, MINUTE, end - now > MINUTE ? HOUR : 1]);
  return Math.max(now, Math.ceil(end / unit) * unit - random.int(0, 1));
}

/** Spread over the stretch, or crowded into its end, so that short windows have traffic too. */
function timesIn(from, to, count, random) {
  const crowded = random.next() < 0.5;
  const ago = () => (crowded ? random.logUniform(1, to - from + 1) - 1 : random.int(0, to - from));
  return Array.from({ length: count }, () => to - Math.floor(ago())).sort((a, b) => a - b);
}

/**
 * Throws at the first read that differs. `busiest` is the most requests between two rounds of reads.
 * Gives how many figures were exact, and how many `partial`.
 */
export async function simulate({ scenario, seed, busiest, start = Date.UTC(2026, 0, 1, 5, 43) }) {
  const simulation = new Simulation({ options: scenario.options, seed, start });
  const { tally, clock, random } = simulation;
  function requestAt(time) {
    const route = ROUTES[Math.floor(random.logUniform(1, ROUTES.length + 1)) - 1];
    return simulation.request(time, route, scenario.labelsOf(random));
  }
  try {
    for (let round = 1; clock.now < start + 2 * DAY; round++) {
      // Checked after the next requests, which must not change it.
      const snapshot = round % 3 === 0 && tally.snapshot();
      const before = simulation.list();
      const end = endOfStretch(clock.now, random);
      const count = random.next() < 0.15 ? 0 : Math.floor(random.logUniform(5, busiest));
      await simulation.send(timesIn(clock.now, end, count, random).map(requestAt), end);

      if (snapshot) simulation.check(snapshot, before, scenario.fits && round % 30 === 0);
      simulation.check(tally, simulation.list(), scenario.fits && round % 20 === 0);
      if (round % 25 === 0) await simulation.replaceThread();
    }
    for (const idle of [0, 23 * HOUR, HOUR]) {
      clock.now += idle;
      for (const source of [tally, tally.snapshot()])
        simulation.check(source, simulation.list(), scenario.fits);
    }
    assert.equal(simulation.figures.partial > 0, !scenario.fits, 'whether any figure was partial');
    return simulation.figures;
  } finally {
    await simulation.end();
  }
}
