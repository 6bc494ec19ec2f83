// A fleet with weeks of changing tenants behind it, as a real Prometheus sees it.
import { metricsHandler } from 'tallyring/prometheus';
import { expect, test } from 'vitest';
import { manualDirectory } from '../fleet/support.js';
import { deploy, serveDay, serveTenant } from '../fleet/tenants.js';
import { DAY, SECOND } from '../support/clock.js';
import { findProgram } from '../support/programs.js';
import { serve, startPrometheus } from './support.js';

const PATIENCE = { timeout: 60_000, interval: 200 };

test.skipIf(!findProgram('prometheus'))(
  'increase() equals the traffic through 25 daily deploys, and a new tenant adds only its own',
  { timeout: 400_000 },
  async () => {
    const { clock, store } = manualDirectory();
    let members = await deploy(store, clock, [], 2);
    let [handlers, scrapes, changing] = [undefined, 0, undefined];
    // A scrape waits for a step, and goes to each member in turn, as on one port.
    const url = await serve(async (req, res) => {
      await changing;
      await handlers[scrapes % 2](req, res);
      scrapes++;
    });
    /** Resolves once Prometheus has stored a scrape from after the step. */
    async function step(change) {
      changing = change().then(async () => {
        for (const { fleet } of members) await fleet.flush();
        handlers = members.map(({ fleet }) => metricsHandler(fleet));
      });
      await changing;
      const { total } = await members[0].counts();
      await expect.poll(() => values('http_requests_received_total'), PATIENCE).toEqual([total]);
    }
    handlers = members.map(({ fleet }) => metricsHandler(fleet));
    const { values, query } = await startPrometheus({ fleet: url }, 'native-histograms');

    /** From the stored samples, as `increase()` works before it extrapolates, and with each first value. */
    async function increaseOf(selector) {
      let sum = 0;
      for (const { values: samples } of await query(`${selector}[1h]`)) {
        const counts = samples.map(([, value]) => Number(value));
        for (const [at, count] of counts.entries())
          sum += count < (counts[at - 1] ?? 0) ? count : count - (counts[at - 1] ?? 0);
      }
      return sum;
    }
    const increases = () =>
      Promise.all(
        ['http_requests_total', 'http_requests_completed_total', 'http_requests_errors_total'].map(
          increaseOf,
        ),
      );

    let served = 0;
    for (let day = 0; day <= 25; day++) {
      await step(async () => {
        clock.now += DAY;
        members = await deploy(store, clock, members, 2);
        served += serveDay(members, day);
      });
    }
    expect((await members[0].fleet.snapshot()).health().evicted).toBeGreaterThan(0);
    expect(await increases()).toEqual([served, served, served / 2]);

    await step(async () => {
      clock.now += SECOND;
      members[0].serve(2, { route: '/route0', labels: { tenant: 'new' } });
      for (let again = 0; again < 5; again++) served += serveTenant(members[1], 100);
    });
    expect(await increases()).toEqual([served + 2, served + 2, served / 2]);
    expect(await values('sum(resets(http_requests_total[1h]))')).toEqual([0]);
    expect(await values('count(http_requests_total{tenant="(other)"})')).toEqual([]);
  },
);
