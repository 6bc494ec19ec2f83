import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import autocannon from 'autocannon';
import { Redis } from 'ioredis';
import { Registry } from 'prom-client';
import { createTally } from 'tallyring';
import { createRunningMean } from 'tallyring/aggregates';
import { directoryStore } from 'tallyring/fleet';
import { createLimiter } from 'tallyring/limit';
import { metricsHandler } from 'tallyring/prometheus';
import { redisLimiter } from 'tallyring/redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { member, tempFolder } from '../fleet/support.js';
import { complete, manualClock } from '../support/clock.js';
import { findProgram, startProgram } from '../support/programs.js';
import { startRedis } from '../support/redis.js';
import { inThread, logNormal, panelQueries, serve, startPrometheus } from './support.js';

const prometheus = findProgram('prometheus');
const promtool = findProgram('promtool');
const redisServer = findProgram('redis-server');
const AWKWARD = ['a"b', 'a\\', 'a\\n', 'a\nb', 'a\r\nb', 'a,b="c"} 1', '# EOF', '😀'];
const TRACE_ID = '4bf92f3577b34da6a3ce929d0e0e4736';
const PATIENCE = { timeout: 40_000, interval: 500 };

function awkwardTally() {
  const tally = createTally({ labels: ['tenant'] });
  for (const text of AWKWARD) {
    const labels = { tenant: text };
    tally.end(tally.begin(), { method: 'GET', route: text, status: 200, labels });
  }
  const route = 'é'.repeat(10_000);
  tally.end(tally.begin(), { method: 'GET', route, status: 200, traceId: TRACE_ID });
  return tally;
}

/** Notes in `answers` how the handler answered. `accept` replaces what Prometheus asks for. */
function watched(handler, answers, accept) {
  return serve(async (req, res) => {
    if (accept) req.headers.accept = accept;
    await handler(req, res);
    answers.add(
      `${res.getHeader('content-type').split(';')[0]} ${res.getHeader('content-encoding')}`,
    );
  });
}

describe.skipIf(!promtool)('promtool', () => {
  test('finds nothing wrong with a scrape', async () => {
    const mean = createRunningMean();
    mean.add(3);
    const limiters = { api: createLimiter({ limit: 1, window: '1m' }) };
    const url = await inThread(awkwardTally(), { limiters, aggregates: { mean } });
    const input = await (await fetch(url)).text();
    expect(input).toMatch(/_bucket.*tallyring_limiter_keys.*tallyring_aggregate\{/s);
    const check = spawnSync(promtool, ['check', 'metrics'], { input, encoding: 'utf8' });
    expect(check).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  test.each(['alerts', 'slo'])('passes the tests of the example rules in %s.yml', (name) => {
    const run = spawnSync(promtool, ['test', 'rules', `examples/prometheus/${name}.test.yml`], {
      encoding: 'utf8',
    });
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('SUCCESS') });
  });

  test.each([
    ['Prometheus 2', '1'],
    ['Prometheus 3', '1.0'],
  ])('slo.yml alerts on a bound of 1 s as %s stores it', (_, le) => {
    const cwd = tempFolder();
    for (const [file, from, to] of [
      ['slo.yml', '0.5', '1'],
      ['slo.test.yml', 'le="0.5"', `le="${le}"`],
    ]) {
      const text = readFileSync(`examples/prometheus/${file}`, 'utf8');
      expect(text).toContain(from);
      writeFileSync(join(cwd, file), text.replaceAll(from, to));
    }
    const run = spawnSync(promtool, ['test', 'rules', 'slo.test.yml'], { cwd, encoding: 'utf8' });
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('SUCCESS') });
  });
});

describe.skipIf(!prometheus)('a real Prometheus', () => {
  test('reads counts, labels, exemplars and percentiles from every format', async () => {
    const example = await startProgram(process.execPath, ['examples/threads/server.js'], {
      env: { ...process.env, PORT: '0' },
      ready: /Listening on (.+)\n/,
    });
    onTestFinished(() => example.stop());
    const urls = example.match[1].split(' ');
    await autocannon({ url: urls, amount: 1234, connections: 4 });

    const clock = manualClock();
    const loaded = createTally({ clock });
    const latencies = logNormal(15, 20_000);
    for (const ms of latencies) complete(loaded, clock, ms);
    const load = await inThread(loaded);

    const answers = new Set();
    const handler = (options) => metricsHandler(awkwardTally(), { labels: { v: 4 }, ...options });
    const registry = new Registry(Registry.OPENMETRICS_CONTENT_TYPE);
    const jobs = {
      load,
      example: urls[0],
      text: await watched(handler(), answers, 'text/plain'),
      openmetrics: await watched(handler(), answers),
      registry: await serve(handler({ registry })),
    };
    const nativeJobs = { load, protobuf: await watched(handler(), answers) };
    const [classic, native] = await Promise.all([
      startPrometheus(jobs, 'exemplar-storage'),
      startPrometheus(nativeJobs, 'exemplar-storage,native-histograms'),
    ]);
    await expect.poll(() => classic.query('tallyring_up'), PATIENCE).toHaveLength(5);
    await expect.poll(() => native.query('tallyring_up'), PATIENCE).toHaveLength(2);
    expect([...answers].sort()).toEqual([
      'application/openmetrics-text gzip',
      'application/vnd.google.protobuf gzip',
      'text/plain gzip',
    ]);

    for (const name of [
      'http_requests_received_total{',
      'http_requests_rolling{window="1h",',
      'http_requests_total{route="/",',
    ]) {
      expect(await classic.values(`${name}job="example"}`)).toEqual([1234]);
    }

    const servers = { text: classic, openmetrics: classic, registry: classic, protobuf: native };
    for (const [job, server] of Object.entries(servers)) {
      const series = await server.query(`http_requests_total{job="${job}",v="4"}`);
      expect(series.map(({ metric }) => [metric.route, metric.tenant]).sort()).toEqual(
        [...AWKWARD.map((text) => [text, text]), ['é'.repeat(128), undefined]].sort(),
      );
      const exemplars = await server.exemplars(`{__name__=~".*duration.*",job="${job}"}`);
      expect(exemplars.map(({ labels }) => labels)).toEqual(
        job === 'text' ? [] : [{ trace_id: TRACE_ID }],
      );
    }
    // A stored series keeps its name when Prometheus moves from text to OpenMetrics.
    const oneSecond = 'count by (job) (http_request_duration_seconds_bucket{le="1",v="4"})';
    expect(await classic.values(oneSecond)).toEqual([9, 9, 9]);

    const exact = latencies[Math.ceil(0.99 * latencies.length) - 1] / 1000;
    async function errorOf(server, name) {
      const [p99] = await server.values(`histogram_quantile(0.99, ${name}{job="load"})`);
      return Math.abs(p99 / exact - 1);
    }
    const nativeError = await errorOf(native, 'http_request_duration_seconds');
    const classicError = await errorOf(classic, 'http_request_duration_seconds_bucket');
    const percent = (error) => `${(100 * error).toFixed(1)}%`;
    console.log(`p99 is off by ${percent(nativeError)}; by buckets, ${percent(classicError)}`);
    expect(nativeError).toBeLessThan(0.05);
    expect(classicError).toBeGreaterThan(nativeError);
    expect(
      await native.values('histogram_count(http_request_duration_seconds{job="load"})'),
    ).toEqual([20_000]);
  });

  test.skipIf(!redisServer)(
    "answers each query of the dashboard and the SLO's rules, with and without native histograms",
    async () => {
      const redis = await startRedis(redisServer);
      onTestFinished(() => redis.stop());
      const client = new Redis(redis.port, '127.0.0.1');
      onTestFinished(() => client.disconnect());
      const policy = { limit: 5, window: '1m' };
      const limiters = {
        local: createLimiter(policy),
        shared: redisLimiter(client, { name: 'api', ...policy }),
      };
      const { fleet, serve: count } = await member(directoryStore(tempFolder()));
      onTestFinished(fleet.close);
      const handler = metricsHandler(fleet, { limiters });
      async function countAndAnswer(req, res) {
        count(9, { bytes: 100 });
        count(1, { status: 503 });
        await Promise.all([limiters.local.take('a'), limiters.shared.take('a'), fleet.flush()]);
        await handler(req, res);
      }
      // One scrape at a time, or one server could see half of what the other's scrape counted.
      let latest = Promise.resolve();
      const shop = await serve((req, res) => {
        latest = latest.then(() => countAndAnswer(req, res));
      });

      const panels = panelQueries();
      const ofPanels = Object.values(panels).flat();
      expect(ofPanels).toHaveLength(23);

      const servers = await Promise.all(
        ['exemplar-storage', 'native-histograms'].map((flag) =>
          startPrometheus({ shop }, flag, ['slo.yml']),
        ),
      );
      for (const server of servers) {
        const scrapes = () => server.query('count_over_time(tallyring_up[1m]) > 1');
        await expect.poll(scrapes, PATIENCE).toHaveLength(1);
        for (const expr of ofPanels) {
          const values = await server.values(expr);
          expect(values.length > 0 && values.every(Number.isFinite), expr).toBe(true);
        }
        for (const expr of [...panels.Errors, ...panels['Failing routes']]) {
          expect((await server.values(expr))[0], expr).toBeCloseTo(0.1);
        }
        const ratios = (slo) => server.values(`{__name__=~"job:slo_errors:.*",slo="${slo}"}`);
        await expect
          .poll(() => ratios('availability'), PATIENCE)
          .toEqual(Array(5).fill(expect.closeTo(0.1)));
        await expect.poll(() => ratios('latency'), PATIENCE).toEqual(Array(5).fill(0));
      }
    },
  );
});
