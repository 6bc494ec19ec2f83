import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { OTLPMetricExporter } from '@opentelemetry/exporter-metrics-otlp-http';
import {
  AggregationTemporality,
  AggregationType,
  DataPointType,
  MeterProvider,
  MetricReader,
  PeriodicExportingMetricReader,
} from '@opentelemetry/sdk-metrics';
import { createTally } from 'tallyring';
import { createRunningMean } from 'tallyring/aggregates';
import { createLimiter } from 'tallyring/limit';
import { metricProducer } from 'tallyring/opentelemetry';
import { describe, expect, onTestFinished, test } from 'vitest';
import { manualDirectory, member } from '../fleet/support.js';
import { listen } from '../http/support/client.js';
import { logNormal } from '../prometheus/support.js';
import { complete, manualClock } from '../support/clock.js';
import { startProgram } from '../support/programs.js';
import { startThread } from '../support/threads.js';

const START = Date.UTC(2026, 0, 1) / 1000;
const DURATION = 'http.server.request.duration';

const byName = (metrics, nameOf) => Object.fromEntries(metrics.map((one) => [nameOf(one), one]));

class PulledReader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

/** Collects through the SDK, beside the metrics that `record` makes with it. */
async function collect(producer, { record = () => {}, viewOptions, ...options } = {}) {
  const reader = new PulledReader({ metricProducers: [producer] });
  record(new MeterProvider({ readers: [reader], ...viewOptions }).getMeter('app'));
  const { resourceMetrics, errors } = await reader.collect(options);
  const all = resourceMetrics.scopeMetrics.flatMap(({ metrics }) => metrics);
  return { metrics: byName(all, ({ descriptor }) => descriptor.name), errors };
}

/** An OTLP receiver. `metrics` are those of the latest export. */
async function startReceiver() {
  const receiver = { metrics: {} };
  const server = createServer(async (req, res) => {
    const [{ scopeMetrics }] = (await json(req)).resourceMetrics;
    receiver.metrics = byName(scopeMetrics[0].metrics, ({ name }) => name);
    res.setHeader('Content-Type', 'application/json').end('{}');
  });
  return Object.assign(receiver, { url: (await listen(server)).url });
}

async function deliver(producer) {
  const receiver = await startReceiver();
  const exporter = new OTLPMetricExporter({ url: `${receiver.url}/v1/metrics` });
  const reader = new PeriodicExportingMetricReader({ exporter, metricProducers: [producer] });
  await new MeterProvider({ readers: [reader] }).shutdown();
  return receiver.metrics;
}

const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);
const routeOf = ({ attributes }) => attributes.find(({ key }) => key === 'http.route').value;

describe('through the SDK', () => {
  test('has the names, units, attributes and start times of the conventions', async () => {
    const clock = manualClock();
    const tally = createTally({ clock, buckets: [0.1, 1], labels: ['tenant'] });
    clock.now += 1950;
    for (const ms of [50, 2000, 450]) {
      complete(tally, clock, ms, { bytes: 10, labels: { tenant: 'acme' } });
    }
    complete(tally, clock, 550, { method: 'PROPFIND', route: undefined, status: 503 });
    tally.begin();

    const fixed = { 'url.scheme': 'https', 'server.port': 443 };
    const { metrics, errors } = await collect(metricProducer(tally, { attributes: fixed }));
    const endTime = [START + 5, 0];
    expect(errors).toEqual([]);
    expect(metrics[DURATION]).toMatchObject({
      descriptor: { unit: 's' },
      dataPointType: DataPointType.HISTOGRAM,
      aggregationTemporality: AggregationTemporality.CUMULATIVE,
    });
    expect(metrics[DURATION].dataPoints).toEqual([
      {
        attributes: {
          'http.request.method': 'GET',
          'http.route': '/',
          'http.response.status_code': 200,
          tenant: 'acme',
          ...fixed,
        },
        startTime: [START + 2, 0],
        endTime,
        value: { count: 3, sum: 2.5, buckets: { boundaries: [0.1, 1], counts: [1, 1, 1] } },
      },
      {
        attributes: {
          'http.request.method': '_OTHER',
          'http.response.status_code': 503,
          'error.type': '503',
          ...fixed,
        },
        startTime: endTime,
        endTime,
        value: { count: 1, sum: 0.55, buckets: { boundaries: [0.1, 1], counts: [0, 1, 0] } },
      },
    ]);
    expect(metrics).toMatchObject({
      'http.server.active_requests': {
        descriptor: { unit: '{request}' },
        dataPointType: DataPointType.SUM,
        isMonotonic: false,
        dataPoints: [{ value: 1 }],
      },
      'tallyring.requests.received': {
        isMonotonic: true,
        dataPoints: [{ value: 5, startTime: [START, 0], endTime }],
      },
      'tallyring.requests.rolling': {
        dataPointType: DataPointType.GAUGE,
        dataPoints: [
          { attributes: { window: '1s' }, value: 2 },
          { attributes: { window: '1m' }, value: 5 },
          { attributes: { window: '1h' }, value: 5 },
        ],
      },
      'tallyring.response.size': { dataPoints: [{ value: 30 }, { value: 0 }] },
    });
  });

  test('has the outcomes from the start, and the errors of a route from its first completion', async () => {
    const clock = manualClock();
    const tally = createTally({ clock });
    const sums = async () => {
      const { metrics } = await collect(metricProducer(tally));
      return ['completed', 'errors'].map((name) =>
        metrics[`tallyring.requests.${name}`]?.dataPoints.map((point) => [
          point.attributes,
          point.value,
          point.startTime[0] - START,
        ]),
      );
    };
    const outcomes = (successes, errors) => [
      [{ outcome: 'success' }, successes, 0],
      [{ outcome: 'error' }, errors, 0],
    ];
    const route = { 'http.request.method': 'GET', 'http.route': '/' };
    expect(await sums()).toEqual([outcomes(0, 0), undefined]);
    complete(tally, clock, 1000);
    expect(await sums()).toEqual([outcomes(1, 0), [[route, 0, 1]]]);
    for (const status of [500, 503]) complete(tally, clock, 1000, { status });
    expect(await sums()).toEqual([outcomes(1, 2), [[route, 2, 1]]]);
  });

  test('a fixed attribute named outcome moves aside only on the counter of outcomes', async () => {
    const { metrics } = await collect(
      metricProducer(createTally(), { attributes: { outcome: 7 } }),
    );
    const attributesIn = (name) => metrics[name].dataPoints.map(({ attributes }) => attributes);
    expect(attributesIn('tallyring.requests.received')).toEqual([{ outcome: 7 }]);
    expect(attributesIn('tallyring.requests.completed')).toEqual([
      { outcome: 'success', exported_outcome: '7' },
      { outcome: 'error', exported_outcome: '7' },
    ]);
  });

  test("has the exponential buckets that the SDK's own histogram has", async () => {
    const clock = manualClock(0);
    const tally = createTally({ clock });
    const latencies = [0, 250, 1000, ...logNormal(4, 2000)];
    for (const ms of latencies) complete(tally, clock, ms);
    // With at most 100 buckets, these latencies leave the SDK at tallyring's scale.
    const aggregation = { type: AggregationType.EXPONENTIAL_HISTOGRAM, options: { maxSize: 100 } };
    const { metrics } = await collect(metricProducer(tally, { histogram: 'exponential' }), {
      viewOptions: { views: [{ instrumentName: 'own', aggregation }] },
      record(meter) {
        const own = meter.createHistogram('own');
        for (const ms of latencies) own.record(ms / 1000);
      },
    });
    const { count, scale, zeroCount, positive } = metrics.own.dataPoints[0].value;
    expect(metrics[DURATION].dataPointType).toBe(DataPointType.EXPONENTIAL_HISTOGRAM);
    expect(metrics[DURATION].dataPoints[0].value).toMatchObject({
      count,
      scale,
      zeroCount,
      positive,
    });
  });

  async function outdated() {
    const { store, clock } = manualDirectory();
    const write = () => Promise.reject(new Error('Writes fail'));
    return (await member({ ...store, write }, clock)).fleet;
  }
  test.each([
    ['fails', () => ({ snapshot: () => Promise.reject(new Error('down')) }), /down/],
    ['is outdated', outdated, /Writes fail/],
    [
      'changes its snapshot',
      () => ({ snapshot: () => ({ ...createTally().snapshot(), time: 0 }) }),
      /unchanged/,
    ],
    ['hangs', () => ({ snapshot: () => new Promise(() => {}) }), /no answer in 50 ms/],
  ])('a source that %s is an error, and breaks no other metric', async (_, source, message) => {
    const api = createLimiter({ limit: 1, window: '1m' });
    const tokens = createRunningMean();
    api.take('a');
    tokens.add(7);
    const producer = metricProducer(await source(), { limiters: { api }, aggregates: { tokens } });
    const { metrics, errors } = await collect(producer, {
      record: (meter) => meter.createCounter('orders').add(3),
      timeoutMillis: source === outdated ? 5000 : 50,
    });
    expect(errors.map(String)).toEqual([expect.stringMatching(message)]);
    expect(Object.keys(metrics).filter((name) => /http|requests/.test(name))).toEqual([]);
    expect(metrics).toMatchObject({
      orders: { dataPoints: [{ value: 3 }] },
      'tallyring.up': { dataPoints: [{ value: 0 }] },
      'tallyring.limiter.keys.count': {
        dataPoints: [{ attributes: { limiter: 'api' }, value: 1 }],
      },
    });
    const whose = source === outdated && { process: expect.stringContaining(`/${process.pid}`) };
    expect(metrics['tallyring.aggregate.value'].dataPoints).toContainEqual(
      expect.objectContaining({
        attributes: { aggregate: 'tokens', figure: 'mean', ...whose },
        value: 7,
      }),
    );
  });

  test('bad arguments are refused by name', () => {
    const withOptions = (options) => () => metricProducer(createTally(), options);
    expect(() => metricProducer()).toThrow(/source must be a tally or a fleet/);
    expect(withOptions({ histogram: 'native' })).toThrow(/histogram must be .*'native'/);
    expect(withOptions({ prefix: 'a' })).toThrow(/each of options .*'prefix'/);
    expect(withOptions({ attributes: { 'http.route': '/' } })).toThrow(/attributes .*'http.route'/);
  });
});

describe('over OTLP', () => {
  test("a receiver gets the counts of all a tally's threads", async () => {
    const tally = createTally();
    function count({ attachTally }, handle) {
      const tally = attachTally(handle);
      for (let request = 0; request < 3000; request++) {
        const completion = { method: 'GET', route: `/${request % 3}`, status: 200 };
        tally.end(tally.begin() - (request % 50), completion);
      }
    }
    await Promise.all([0, 1].map(() => once(startThread(count, tally.share()), 'exit')));

    const explicit = await deliver(metricProducer(tally));
    const exponential = await deliver(metricProducer(tally, { histogram: 'exponential' }));
    const expected = tally.series().map(({ route }) => [{ stringValue: route }, 2000, 2000]);
    expect(expected).toHaveLength(3);
    expect(explicit['tallyring.requests.received'].sum.dataPoints[0].asDouble).toBe(6000);
    expect(
      explicit[DURATION].histogram.dataPoints.map((point) => [
        routeOf(point),
        Number(point.count),
        sum(point.bucketCounts),
      ]),
    ).toEqual(expected);
    expect(
      exponential[DURATION].exponentialHistogram.dataPoints.map((point) => [
        routeOf(point),
        Number(point.count),
        sum([point.zeroCount, ...point.positive.bucketCounts]),
      ]),
    ).toEqual(expected);
  });

  test("a receiver gets a fleet's counts, from its first member's start", async () => {
    const { clock, store } = manualDirectory();
    const first = await member(store, clock);
    first.serve(40);
    await first.fleet.close();
    clock.now += 10_000;
    const second = await member(store, clock);
    onTestFinished(second.fleet.close);
    second.serve(2);
    await second.fleet.flush();

    const metrics = await deliver(metricProducer(second.fleet, { histogram: 'exponential' }));
    const times = {
      startTimeUnixNano: `${START}000000000`,
      timeUnixNano: `${START + 10}000000000`,
    };
    expect(metrics[DURATION].exponentialHistogram.dataPoints).toMatchObject([
      { count: 42, ...times },
    ]);
    expect(metrics['tallyring.requests.received'].sum.dataPoints).toMatchObject([
      { asDouble: 42, ...times },
    ]);
    expect(metrics).toHaveProperty(['tallyring.fleet.members']);
  });

  test('the example exports its requests when it is stopped', async () => {
    const receiver = await startReceiver();
    const example = await startProgram(process.execPath, ['examples/opentelemetry/main.js'], {
      env: { ...process.env, PORT: '0', OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url },
      ready: /(http:\S+)\s/,
    });
    onTestFinished(() => example.stop());
    for (const id of [7, 8]) await (await fetch(`${example.match[1]}/users/${id}`)).text();
    await example.stop();
    const [point] = receiver.metrics[DURATION].exponentialHistogram.dataPoints;
    expect([routeOf(point), Number(point.count)]).toEqual([{ stringValue: '/users/:id' }, 2]);
  });
});
