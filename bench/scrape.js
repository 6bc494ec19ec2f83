import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { metricsHandler, serveMetrics } from 'tallyring/prometheus';
import { promClient, routesOf, tallyring } from './support/peers.js';

const SCRAPES = 5;

function used(peer, series) {
  for (const route of routesOf(series)) peer.request(route);
  return peer;
}

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server.address().port;
}

/** A round gives the median scrape's duration, and its longest stall of this event loop, in ms. */
function scrapesOf(port) {
  const client = fork(fileURLToPath(new URL('support/scraper.js', import.meta.url)), [
    String(port),
  ]);
  async function scrapeOnce() {
    let [stall, last] = [0, performance.now()];
    function tick() {
      const now = performance.now();
      stall = Math.max(stall, now - last);
      last = now;
    }
    // The timer sets the floor of a stall at a millisecond, but leaves the cores to the scrape.
    const timer = setInterval(tick, 1);
    client.send('scrape');
    const [duration] = await once(client, 'message');
    clearInterval(timer);
    tick();
    return { duration, stall };
  }
  return async () => {
    const scrapes = [];
    while (scrapes.length < SCRAPES) scrapes.push(await scrapeOnce());
    const median = (name) =>
      scrapes.map((scrape) => scrape[name]).sort((a, b) => a - b)[SCRAPES >> 1];
    return { duration: median('duration'), stall: median('stall') };
  };
}

async function handler(series) {
  const { tally } = used(tallyring({ maxSeries: series }), series);
  return scrapesOf(await listen(metricsHandler(tally)));
}

export const title = 'what does a scrape of 1,000 series cost the app?';

export const contenders = {
  async promClient() {
    const { registry } = used(await promClient(), 1000);
    const port = await listen(async (_req, res) => {
      res.setHeader('Content-Type', registry.contentType);
      res.end(await registry.metrics());
    });
    return scrapesOf(port);
  },
  handler: () => handler(1000),
  moreSeries: () => handler(10_000),
  async thread() {
    const { port } = await serveMetrics(used(tallyring(), 1000).tally, { port: 0 });
    return scrapesOf(port);
  },
};

export const rows = [
  { label: 'metricsHandler', value: (round) => round.handler.duration, unit: 'ms' },
  {
    label: "metricsHandler ÷ prom-client's own scrape",
    value: (round) => round.handler.duration / round.promClient.duration,
    atMost: 1.2,
    goal: 0.3,
  },
  {
    label: 'ten times the series: 10,000 ÷ 1,000',
    value: (round) => round.moreSeries.duration / round.handler.duration,
  },
  {
    label: "the app's longest stall through serveMetrics ÷ prom-client's",
    value: (round) => round.thread.stall / round.promClient.stall,
    atMost: 0.1,
    goal: 0,
  },
];
