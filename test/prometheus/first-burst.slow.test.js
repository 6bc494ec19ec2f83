// The shipped rules and panels, unchanged, against bursts that are the first value of their series.
import { createServer } from 'node:http';
import autocannon from 'autocannon';
import express from 'express';
import { createTally } from 'tallyring';
import { countRequests } from 'tallyring/express';
import { metricsHandler } from 'tallyring/prometheus';
import { expect, test } from 'vitest';
import { listen } from '../http/support/client.js';
import { findProgram } from '../support/programs.js';
import { panelQueries, startPrometheus } from './support.js';

const prometheus = findProgram('prometheus');
const PATIENCE = { timeout: 40_000, interval: 500 };

async function startShop() {
  const tally = createTally();
  const handler = metricsHandler(tally);
  let sending;
  const app = express();
  // A scrape waits for the burst, so that all of it falls between two scrapes on any machine.
  app.get('/metrics', async (req, res) => {
    await sending;
    await handler(req, res);
  });
  app.use(countRequests(tally));
  for (const route of ['/cart', '/pay']) {
    app.get(route, ({ query: { status = 200, ms = 0 } }, res) => {
      setTimeout(() => res.sendStatus(Number(status)), Number(ms));
    });
  }
  const { url } = await listen(createServer(app));
  return {
    url,
    burst(path, amount) {
      sending = autocannon({ url: url + path, amount, connections: 20, sampleInt: 50 });
      return sending;
    },
  };
}

test.skipIf(!prometheus).each([
  ['classic', 'exemplar-storage'],
  ['native', 'native-histograms'],
])(
  'a first burst between two scrapes pages, with %s histograms',
  { timeout: 180_000 },
  async (_, features) => {
    const bursts = {
      known: ['/cart?status=503', 2000],
      fresh: ['/pay?status=503', 2000],
      slow: ['/pay?ms=1200', 40],
      healthy: ['/pay', 200],
    };
    const shops = {};
    for (const job of Object.keys(bursts)) {
      shops[job] = await startShop();
      await shops[job].burst('/cart', 20);
    }
    const jobs = Object.fromEntries(Object.entries(shops).map(([job, { url }]) => [job, url]));
    const server = await startPrometheus(jobs, features, ['slo.yml', 'alerts.yml']);
    const scrapedTwice = (selector) => server.query(`count_over_time(${selector}[5m]) > 1`);
    await expect.poll(() => scrapedTwice('tallyring_up'), PATIENCE).toHaveLength(4);
    expect(await server.query('ALERTS')).toEqual([]);

    for (const [job, burst] of Object.entries(bursts)) await shops[job].burst(...burst);
    await expect.poll(() => scrapedTwice('http_requests_total'), PATIENCE).toHaveLength(8);

    const alerts = (selector) => async () =>
      (await server.query(`ALERTS{${selector}}`))
        .map(({ metric: { job, slo, route } }) => `${job} ${slo ?? route}`)
        .sort();
    await expect
      .poll(
        alerts('alertname="ErrorBudgetBurningFast",alertstate="firing",severity="page"'),
        PATIENCE,
      )
      .toEqual(['fresh availability', 'known availability', 'slow latency']);
    await expect
      .poll(alerts('alertname="RouteErrorBurst",alertstate="firing"'), PATIENCE)
      .toEqual(['fresh /pay', 'known /cart']);
    // These two then wait for the fault to last.
    await expect
      .poll(alerts('alertname="RouteFailing"'), PATIENCE)
      .toEqual(['fresh /pay', 'known /cart']);
    await expect.poll(alerts('alertname="RouteSlow"'), PATIENCE).toEqual(['slow /pay']);

    // Prometheus has the errors in http_requests_total too, and its rates see none of them.
    const errors = 'http_requests_total{status_code=~"5.."}';
    expect(await server.values(errors)).toEqual([2000, 2000]);
    expect(await server.values(`increase(${errors}[5m])`)).toEqual([0, 0]);

    const shown = async (job, title, target = 0) =>
      Math.max(...(await server.values(panelQueries(job)[title][target])).filter(Number.isFinite));
    for (const title of ['Errors', 'Failing routes']) expect(await shown('fresh', title)).toBe(1);
    expect(await shown('fresh', 'Errors', 1)).toBe(1);
    for (const title of ['Requests a second', 'Busiest routes']) {
      expect(await shown('fresh', title)).toBeCloseTo(2000 / 60);
    }
    expect(await shown('healthy', 'Response bytes')).toBeCloseTo((200 * 'OK'.length) / 60);
    for (const title of ['Latency', 'Slowest routes']) {
      expect(await shown('slow', title)).toBeGreaterThan(1);
    }
  },
);
