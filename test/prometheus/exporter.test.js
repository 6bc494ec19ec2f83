import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import * as promClient from 'prom-client';
import { createTally } from 'tallyring';
import { openFleet } from 'tallyring/fleet';
import { metricsHandler, registerTally } from 'tallyring/prometheus';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { manualDirectory, member, tempFolder } from '../fleet/support.js';
import { complete, manualClock } from '../support/clock.js';
import { manualLoop } from '../support/loop.js';
import { PROTOBUF, rawScrape, samplesOf, scrape } from '../support/scrape.js';
import { decodeFamilies, serve } from './support.js';

const successor =
  Number.parseInt(process.versions.node, 10) >= 22
    ? await import('@prometheus-io/client')
    : undefined;
const LABELS = 'method="GET",route="/",status_code="200"';

function smallTally(create = createTally) {
  const clock = manualClock();
  const tally = create({ clock, buckets: [0.1, 1] });
  const tick = manualLoop(tally);
  for (const ms of [50, 2000, 450]) complete(tally, clock, ms, { bytes: 100 });
  for (const busy of [0, 5]) tick(10, busy);
  tally.begin();
  tally.add(-1);
  return tally;
}

const SMALL_SCRAPE = {
  http_requests_received_total: 4,
  'http_requests_rolling{window="1s"}': 2,
  'http_requests_rolling{window="1m"}': 4,
  'http_requests_rolling{window="1h"}': 4,
  'http_requests_peak_rate{window="1m"}': 2,
  http_requests_in_flight: 1,
  'http_requests_completed_total{outcome="success"}': 3,
  'http_requests_completed_total{outcome="error"}': 0,
  'http_requests_errors_total{method="GET",route="/"}': 0,
  [`http_requests_total{${LABELS}}`]: 3,
  [`http_request_duration_seconds_bucket{le="0.1",${LABELS}}`]: 1,
  [`http_request_duration_seconds_bucket{le="1",${LABELS}}`]: 2,
  [`http_request_duration_seconds_bucket{le="+Inf",${LABELS}}`]: 3,
  [`http_request_duration_seconds_sum{${LABELS}}`]: 2.5,
  [`http_request_duration_seconds_count{${LABELS}}`]: 3,
  [`http_requests_response_bytes_total{${LABELS}}`]: 300,
  tallyring_event_loop_utilization: 0.25,
  'tallyring_event_loop_delay_seconds{figure="p50"}': 0,
  'tallyring_event_loop_delay_seconds{figure="p99"}': 0,
  'tallyring_event_loop_delay_seconds{figure="max"}': 0,
  tallyring_shed_requests_total: 0,
  tallyring_up: 1,
  tallyring_threads: 1,
  tallyring_series: 1,
  tallyring_series_limit: 2000,
  tallyring_overflowed_samples_total: 0,
  tallyring_dropped_samples_total: 1,
};

describe('metricsHandler', () => {
  test("gives the loop's delay in seconds, and no figure of a loop that has not run", async () => {
    const tally = createTally({ clock: manualClock() });
    const url = await serve(metricsHandler(tally));
    expect([...(await scrape(url)).keys()].join()).not.toContain('event_loop');
    manualLoop(tally)(260, 260);
    expect((await scrape(url)).get('tallyring_event_loop_delay_seconds{figure="max"}')).toBe(0.25);
  });

  test('serves every metric, and reading resets nothing', async () => {
    const url = await serve(metricsHandler(smallTally()));
    expect((await fetch(url)).headers.get('content-type')).toBe(promClient.prometheusContentType);
    expect(Object.fromEntries(await scrape(url))).toEqual(SMALL_SCRAPE);
  });

  test('has the arrival counter from the start, behind the prefix', async () => {
    const samples = await scrape(await serve(metricsHandler(createTally(), { prefix: 'shop_' })));
    expect(samples.get('shop_http_requests_received_total')).toBe(0);
    expect([...samples.keys()].filter((name) => !name.startsWith('shop_'))).toEqual([]);
  });

  test('shows a burst between two scrapes as the peak rate for the next minute', async () => {
    const clock = manualClock();
    const tally = createTally({ clock });
    const url = await serve(metricsHandler(tally));
    const peakAfter = async (ms) => {
      clock.now += ms;
      return (await scrape(url)).get('http_requests_peak_rate{window="1m"}');
    };
    expect(await peakAfter(850)).toBe(0);
    for (let request = 0; request < 250; request++, clock.now += 1.2) tally.add();
    expect([await peakAfter(15_000), await peakAfter(45_000), await peakAfter(1000)]).toEqual([
      250, 250, 0,
    ]);
  });

  test("reports a fleet's members and their staleness", async () => {
    const { clock, store } = manualDirectory();
    for (const silentMs of [6600, 800, 100]) {
      await member(store, clock);
      clock.now += silentMs;
    }
    const fleet = await openFleet({ store, clock });
    expect(Object.fromEntries(await scrape(await serve(metricsHandler(fleet))))).toMatchObject({
      'tallyring_fleet_members{state="fresh"}': 2,
      'tallyring_fleet_members{state="stale"}': 1,
      tallyring_fleet_staleness_seconds: 7.5,
    });
  });

  test('serves a snapshot that a source hands on, with its native histogram', async () => {
    const snapshot = smallTally().snapshot();
    const url = await serve(metricsHandler({ snapshot: async () => snapshot }));
    expect(Object.fromEntries(await scrape(url))).toEqual(SMALL_SCRAPE);
    const families = decodeFamilies((await rawScrape(url, { accept: PROTOBUF })).body);
    expect(families.http_request_duration_seconds).toMatchObject([{ histogram: { schema: 3 } }]);
  });

  test('refuses a changed snapshot, and warns of it once', async () => {
    const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warning.mockRestore());
    const source = { snapshot: () => ({ ...smallTally().snapshot(), series: () => [] }) };
    const cause = expect.stringContaining('unchanged');
    const response = await fetch(await serve(metricsHandler(source)));
    expect([response.status, await response.text()]).toEqual([503, cause]);
    const registry = new promClient.Registry();
    registerTally(source, registry);
    expect(Object.fromEntries(samplesOf(await registry.metrics()))).toEqual({ tallyring_up: 0 });
    expect(warning.mock.calls).toEqual([[cause, 'TallyringWarning']]);
  });

  test('answers 503 with the cause when the source cannot be read', async () => {
    const tally = createTally();
    const url = await serve(metricsHandler(tally));
    tally.close();
    const response = await fetch(url);
    expect([response.status, await response.text()]).toEqual([
      503,
      expect.stringMatching(/closed/),
    ]);
  });

  test('does not reject when a hook on the response throws', async () => {
    const handler = metricsHandler(createTally());
    let handled;
    const url = await serve((req, res) => {
      res.writeHead = () => {
        throw new Error('Planned');
      };
      handled = handler(req, res);
    });
    await expect(fetch(url)).rejects.toThrow();
    await expect(handled).resolves.toBeUndefined();
  });

  test('refuses bad arguments by name', () => {
    expect(() => metricsHandler()).toThrow(/source must be a tally or a fleet/);
    expect(() => metricsHandler(createTally(), { prefix: 'my-app' })).toThrow(
      /prefix must be.*'my-app'/,
    );
    expect(() => metricsHandler(createTally(), { registry: {} })).toThrow(/registry must be/);
  });
});

for (const [name, client] of [
  ['prom-client', promClient],
  ['@prometheus-io/client, which needs Node 22', successor],
]) {
  describe.skipIf(!client)(`registerTally on ${name}`, () => {
    test.each(['PROMETHEUS_CONTENT_TYPE', 'OPENMETRICS_CONTENT_TYPE'])(
      "beside the user's metrics and default labels, as %s",
      async (format) => {
        const registry = new client.Registry(client.Registry[format]);
        registry.setDefaultLabels({ app: 'shop' });
        new client.Counter({ name: 'orders_total', help: 'Orders', registers: [registry] }).inc(7);
        const url = await serve(metricsHandler(smallTally(), { registry }));
        expect((await fetch(url)).headers.get('content-type')).toBe(client.Registry[format]);

        const samples = [...(await scrape(url))];
        expect(samples.filter(([sample]) => !sample.includes('app="shop"'))).toEqual([]);
        const plain = samples.map(([sample, value]) => [
          sample.replace(/\{app="shop"\}|,app="shop"/, ''),
          value,
        ]);
        expect(Object.fromEntries(plain)).toEqual({ ...SMALL_SCRAPE, orders_total: 7 });
      },
    );

    test('takes one snapshot a scrape, and is not reset with the registry', async () => {
      const registry = new client.Registry();
      const source = { snapshot: vi.fn(smallTally().snapshot) };
      registerTally(source, registry);
      await registry.getMetricsAsJSON();
      registry.resetMetrics();
      expect(Object.fromEntries(samplesOf(await registry.metrics()))).toEqual(SMALL_SCRAPE);
      expect(source.snapshot).toHaveBeenCalledTimes(2);
    });

    test("writes awkward labels just as tallyring's own handler does", async () => {
      const tally = createTally({ clock: manualClock() });
      manualLoop(tally);
      for (const route of ['a"b', 'a\\', 'a\nb', 'a\r\nb', 'a",x="', '$&', '😀'.repeat(5000)]) {
        tally.end(tally.begin(), { method: 'GET', route, status: 200 });
      }
      const registry = new client.Registry();
      registerTally(tally, registry);
      expect(await scrape(await serve(metricsHandler(tally)))).toEqual(
        samplesOf(await registry.metrics()),
      );
    });

    test("a source that fails does not take the user's scrape with it", async () => {
      const registry = new client.Registry();
      new client.Gauge({ name: 'own', help: 'Own', registers: [registry] }).set(3);
      registerTally({ snapshot: () => Promise.reject(new Error('down')) }, registry);
      expect(Object.fromEntries(samplesOf(await registry.metrics()))).toEqual({
        own: 3,
        tallyring_up: 0,
      });
    });

    test('a name that is taken is refused before anything is added', () => {
      const registry = new client.Registry();
      new client.Counter({ name: 'http_requests_total', help: 'Own', registers: [registry] });
      expect(() => registerTally(createTally(), registry)).toThrow(/prefix .*http_requests_total/);
      expect(registry.getMetricsAsArray()).toHaveLength(1);
      registerTally(createTally(), registry, { prefix: 'new_' });
      expect(registry.getSingleMetric('new_http_requests_total')).toBeDefined();
    });

    test.each([
      ['OPENMETRICS', 'Counter', 'http_requests'],
      ['OPENMETRICS', 'Gauge', 'http_requests'],
      ['OPENMETRICS', 'Histogram', 'http_requests_received'],
      ['OPENMETRICS', 'Counter', 'http_requests_in_flight_total'],
      ['OPENMETRICS', 'Gauge', 'http_requests_created'],
      ['OPENMETRICS', 'Counter', 'http_requests_errors'],
      ['OPENMETRICS', 'Gauge', 'http_requests_completed'],
      ['PROMETHEUS', 'Counter', 'http_requests_errors_total'],
      ['PROMETHEUS', 'Counter', 'http_request_duration_seconds_count'],
      ['PROMETHEUS', 'Gauge', 'http_request_duration_seconds_bucket'],
    ])('in %s, a %s named %s is refused, whichever comes first', (format, type, name) => {
      const [first, second] = [0, 1].map(
        () => new client.Registry(client.Registry[`${format}_CONTENT_TYPE`]),
      );
      const add = (registry) => new client[type]({ name, help: 'Own', registers: [registry] });
      const clash = new RegExp(`prefix .*the registry's ${name.replace(/_total$/, '')}`);
      add(first);
      expect(() => registerTally(createTally(), first)).toThrow(clash);
      registerTally(createTally(), second);
      expect(() => add(second)).toThrow(clash);
    });

    test('a counter named http_requests is no clash until the format changes', async () => {
      const registry = new client.Registry();
      new client.Counter({ name: 'http_requests', help: 'Own', registers: [registry] }).inc(2);
      registerTally(smallTally(), registry);
      expect(Object.fromEntries(samplesOf(await registry.metrics()))).toEqual({
        ...SMALL_SCRAPE,
        http_requests: 2,
      });
      registry.setContentType(client.Registry.OPENMETRICS_CONTENT_TYPE);
      await expect(registry.metrics()).rejects.toThrow(/the registry's http_requests:/);
    });

    test('can be registered again after the registry is cleared, and not before', () => {
      const registry = new client.Registry();
      registerTally(createTally(), registry);
      expect(() => registerTally(createTally(), registry)).toThrow(/prefix must be/);
      registry.clear();
      registerTally(createTally(), registry);
      expect(registry.getSingleMetric('tallyring_up')).toBeDefined();
    });
  });
}

test("clusterMetrics() counts a fleet once, and adds up each worker's own figures", async () => {
  const args = [fileURLToPath(new URL('cluster.js', import.meta.url)), tempFolder()];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(Object.fromEntries(samplesOf(stdout))).toMatchObject({
    http_requests_received_total: 300,
    [`http_requests_total{${LABELS}}`]: 300,
    'http_requests_completed_total{outcome="success"}': 300,
    'own_http_requests_completed_total{outcome="success"}': 300,
    [`http_request_duration_seconds_count{${LABELS}}`]: 300,
    tallyring_up: 1,
    own_http_requests_received_total: 300,
    'tallyring_limiter_decisions_total{limiter="api",policy="default",outcome="refused"}': 240,
  });
  expect(stdout).toMatch(/^tallyring_aggregate\{worker="2",.*figure="mean",process=".+"\} 2$/m);
  // A fixed label of that name does not merge the workers.
  expect(
    stdout.match(/^api_tallyring_aggregate\{.*"mean".*exported_worker="\d".*\} 2$/gm),
  ).toHaveLength(3);
});
