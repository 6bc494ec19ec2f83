import { openFleet } from 'tallyring/fleet';
import { expect, test } from 'vitest';
import { DAY, HOUR, manualClock } from '../support/clock.js';
import { Increases, readCounters } from './counters.js';
import { memoryStore } from './memory-store.js';
import { publishOnlyOnFlush } from './support.js';
import { deploy, serveDay } from './tenants.js';

test.each([
  ['a deploy a day', true],
  ['members that run throughout, and evict', false],
])(
  'with %s, increases equal the traffic for 40 days of changing tenants',
  { timeout: 300_000 },
  async (_, deploys) => {
    publishOnlyOnFlush();
    const [clock, store, increases] = [manualClock(), memoryStore(), new Increases()];
    let members = await deploy(store, clock, [], 2);
    let mostSeries = 0;
    async function scrape(fleet) {
      const snapshot = await fleet.snapshot({ include: ['series'] });
      mostSeries = Math.max(mostSeries, snapshot.series().length);
      const sums = { series: 0, errors: 0 };
      const gained = increases.scrape(readCounters(snapshot));
      for (const [name, increase] of gained) {
        if (name.startsWith('{')) sums.series += increase;
        if (name.startsWith('errors ')) sums.errors += increase;
      }
      return [
        sums.series,
        2 * sums.errors,
        gained.get('success') + gained.get('error'),
        gained.get('received'),
      ];
    }

    for (let day = 0; day < 40; day++) {
      if (deploys) members = await deploy(store, clock, members, 2);
      for (const [at, wait] of [2 * HOUR, DAY - 2 * HOUR].entries()) {
        const served = serveDay(members, day);
        for (const { fleet } of members) await fleet.flush();
        // Scrapes go to each member in turn, as they do on one port.
        expect(await scrape(members[at].fleet), `day ${day}`).toEqual(Array(4).fill(served));
        clock.now += wait;
      }
    }
    expect(await scrape(await openFleet({ store, clock }))).toEqual([0, 0, 0, 0]);
    expect(increases.departures).toBeGreaterThan(500);
    expect(mostSeries).toBeLessThan(3500);
    expect(members.flatMap(({ errors }) => errors)).toEqual([]);
    for (const { tally } of members) expect(tally.health().evicted > 0).toBe(!deploys);
  },
);
