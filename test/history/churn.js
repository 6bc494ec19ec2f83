// Ninety days in which tenants and routes come, go and return, on real threads. Traffic comes in
// spells, and is scraped at least once a minute for as long as one lasts.
import assert from 'node:assert/strict';
import { tallyState } from '../../dist/core/internal.js';
import { HEADER } from '../../dist/core/shm/layout.js';
import { DAY, MINUTE, SECOND } from '../support/clock.js';
import { Scraper } from '../support/increase.js';
import { Simulation } from './simulation.js';

const DAYS = 90;
const START = Date.UTC(2026, 0, 1, 5, 43);

/** `tenants` and `routes` are how many are in use at once. Each reaches its limits in the first month. */
export const CHURN = {
  'more tenants than names': {
    options: { labels: ['tenant', 'plan'], maxLabelValues: 8, maxSeries: 120 },
    tenants: 30,
    routes: 3,
  },
  'more combinations than series': {
    options: { labels: ['tenant', 'plan'], maxSeries: 40 },
    tenants: 12,
    routes: 12,
  },
  'more routes than series': { options: { maxSeries: 30 }, tenants: 1, routes: 40 },
  'default limits': {
    options: { labels: ['tenant', 'plan'] },
    tenants: 400,
    routes: 4,
    routesStay: true,
  },
};

/** The bytes of shared memory that have been handed out to series, names and history. */
function bytesOf(tally) {
  const { shards } = tallyState(tally).reader;
  const ends = shards.used().map(({ arena }) => arena.words[HEADER.words.arenaEnd] * 4);
  return ends.reduce((sum, end) => sum + Math.max(0, end - shards.layout.arenaAt), 0);
}

/** `busiest` is the most requests between two scrapes, and `longestPause` the most time between two spells. */
export async function churn({ scenario, seed, busiest, longestPause }) {
  const { options, tenants, routes, routesStay } = scenario;
  const simulation = new Simulation({ options, seed, start: START });
  const { tally, clock, random } = simulation;
  const scraper = new Scraper(tally);
  const bytes = [];
  let errors = 0;

  /** One of `size`, a fifth of which are new each day. The favourite changes with each spell. */
  function inUse(size, favourite) {
    const oldest = Math.floor(((clock.now - START) / DAY) * (size / 5));
    return oldest + ((favourite + Math.floor(random.logUniform(1, size + 1))) % size);
  }

  async function step(favourite) {
    const [from, end] = [clock.now, clock.now + random.int(10 * SECOND, MINUTE)];
    const times = Array.from({ length: random.int(0, busiest) }, () => random.int(from, end));
    const requests = times
      .sort((a, b) => a - b)
      .map((time) => {
        const tenant = inUse(tenants, favourite);
        const labels = options.labels && { tenant, plan: tenant % 3 === 0 ? 'pro' : undefined };
        const route = routesStay ? random.int(1, routes) : inUse(routes, favourite);
        return simulation.request(time, `/${route}`, labels);
      });
    await simulation.send(requests, end);
    errors += requests.filter(({ status }) => status >= 500).length;
    await scraper.check({ completed: simulation.sent, errors });
  }

  try {
    for (let spell = 0; clock.now < START + DAYS * DAY; spell++) {
      const favourite = random.int(0, 1000);
      for (let steps = random.int(2, 16); steps > 0; steps--) await step(favourite);
      simulation.check(spell % 2 === 0 ? tally : tally.snapshot(), simulation.list());
      const { series, maxSeries } = tally.health();
      assert.ok(series <= maxSeries, `${series} series`);
      simulation.forget();
      if (spell % 40 === 39) await simulation.replaceThread();
      bytes[Math.floor((clock.now - START) / DAY / 30)] = bytesOf(tally);
      clock.now += Math.floor(random.logUniform(20 * MINUTE, longestPause));
    }
    return { ...simulation.figures, ...tally.health(), returns: scraper.returns, bytes };
  } finally {
    await simulation.end();
  }
}
