import { Registry } from 'prom-client';
import { createTally } from 'tallyring';
import { openFleet } from 'tallyring/fleet';
import { metricsHandler } from 'tallyring/prometheus';
import { describe, expect, test } from 'vitest';
import { manualDirectory, member } from '../fleet/support.js';
import { complete, manualClock } from '../support/clock.js';
import { OPENMETRICS, PROTOBUF, rawScrape, samplesOf, scrape } from '../support/scrape.js';
import { decodeFamilies, inThread, serve } from './support.js';

const SUCCESSES = 'http_requests_completed_total{outcome="success"}';
const ERRORS = 'http_requests_completed_total{outcome="error"}';
const errorsOf = (route, method = 'GET') =>
  `http_requests_errors_total{method="${method}",route="${route}"}`;

const sumsIn = (samples) =>
  Object.fromEntries([...samples].filter(([name]) => /_(completed|errors)_total/.test(name)));

const served = (source, options) => serve(metricsHandler(source, options));
const familiesAt = async (url) => decodeFamilies((await rawScrape(url, { accept: PROTOBUF })).body);

async function scrapeOpenMetrics(url) {
  return samplesOf(String((await rawScrape(url, { accept: OPENMETRICS })).body));
}

async function scrapeProtobuf(url) {
  const samples = Object.entries(await familiesAt(url)).flatMap(([family, metrics]) =>
    metrics.map(({ labels, counter }) => [
      `${family}{${labels.map(({ name, value }) => `${name}="${value}"`)}}`,
      counter?.value,
    ]),
  );
  return new Map(samples);
}

const inRegistry = (tally, options) => served(tally, { ...options, registry: new Registry() });

describe.each([
  ['text', served, scrape],
  ['OpenMetrics', served, scrapeOpenMetrics],
  ['protobuf', served, scrapeProtobuf],
  ['a registry', inRegistry, scrape],
  ['serveMetrics', inThread, scrape],
])('%s', (_, start, read) => {
  test('has the counters at 0 before the first error, and then adds up the series', async () => {
    const tally = createTally({ labels: ['outcome'] });
    const url = await start(tally);
    const end = (status, rest) =>
      tally.end(tally.begin(), { method: 'GET', route: '/', status, ...rest });
    expect(sumsIn(await read(url))).toEqual({ [SUCCESSES]: 0, [ERRORS]: 0 });

    for (const status of [200, 404, 499, 600]) end(status);
    expect(sumsIn(await read(url))).toEqual({ [SUCCESSES]: 4, [ERRORS]: 0, [errorsOf('/')]: 0 });

    for (const outcome of ['success', 'paid', 'paid']) end(500, { labels: { outcome } });
    end(599);
    end(503, { method: 'POST' });
    const samples = await read(url);
    expect(sumsIn(samples)).toEqual({
      [SUCCESSES]: 4,
      [ERRORS]: 5,
      [errorsOf('/')]: 4,
      [errorsOf('/', 'POST')]: 1,
    });
    expect(
      samples.get('http_requests_total{method="GET",route="/",status_code="500",outcome="paid"}'),
    ).toBe(2);
  });

  test('moves a fixed label named outcome aside, only on the counter of outcomes', async () => {
    const tally = createTally();
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 500 });
    const url = await start(tally, { labels: { outcome: 'canary', v: 4 } });
    expect(sumsIn(await read(url))).toEqual({
      'http_requests_completed_total{outcome="success",v="4",exported_outcome="canary"}': 0,
      'http_requests_completed_total{outcome="error",v="4",exported_outcome="canary"}': 1,
      'http_requests_errors_total{method="GET",route="/",outcome="canary",v="4"}': 1,
    });
  });
});

test('the sums are whole past maxSeries', async () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  for (let index = 0; index < 3000; index++) {
    complete(tally, clock, 0, { route: `/${index}`, status: index % 3 ? 200 : 500 });
  }
  const sums = sumsIn(await scrape(await served(tally)));
  const { [SUCCESSES]: successes, [ERRORS]: errors, ...routes } = sums;
  expect([successes, errors]).toEqual([2000, 1000]);
  expect(routes[errorsOf('(other)')]).toBeGreaterThan(0);
  expect(Object.values(routes).reduce((sum, count) => sum + count)).toBe(1000);
});

test("a fleet's sums outlive a member, and a route starts with its earliest series", async () => {
  const { clock, store } = manualDirectory();
  const start = clock.now / 1000;
  const [first, second] = [await member(store, clock), await member(store, clock)];
  const url = await served(await openFleet({ store, clock }));
  expect(sumsIn(await scrape(url))).toEqual({ [SUCCESSES]: 0, [ERRORS]: 0 });

  clock.now += 1000;
  second.serve(5);
  clock.now += 1000;
  first.serve(2, { status: 500 });
  second.serve(1, { status: 503 });
  await first.fleet.close();
  await second.fleet.flush();
  const families = await familiesAt(await served(await openFleet({ store, clock })));
  expect(families).toMatchObject({
    http_requests_completed_total: [
      { counter: { value: 5, created: { seconds: start } } },
      { counter: { value: 3, created: { seconds: start } } },
    ],
    http_requests_errors_total: [{ counter: { value: 3, created: { seconds: start + 1 } } }],
  });
});
