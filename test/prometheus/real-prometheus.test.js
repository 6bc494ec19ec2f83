import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import autocannon from 'autocannon';
import { Registry } from 'prom-client';
import { createTally } from 'tallyring';
import { metricsHandler, serveMetrics } from 'tallyring/prometheus';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram, freePort, startProgram } from '../support/programs.js';

const prometheus = findProgram('prometheus');
const promtool = findProgram('promtool');
const ROUTES = ['a"b', 'a\\', 'a\\n', 'a\nb', 'a\r\nb', 'a,b="c"} 1', '# EOF', '😀'];

function awkwardTally() {
  const tally = createTally();
  for (const route of [...ROUTES, 'é'.repeat(10_000)]) {
    tally.end(tally.begin(), { method: 'GET', route, status: 200 });
  }
  return tally;
}

/** Starts a Prometheus that scrapes each job's address, and gives a function that queries it. */
async function startPrometheus(jobs) {
  const folder = mkdtempSync(join(tmpdir(), 'tallyring-prometheus-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const scrape_configs = Object.entries(jobs).map(([job_name, target]) => ({
    job_name,
    scrape_interval: '250ms',
    static_configs: [{ targets: [target] }],
  }));
  writeFileSync(join(folder, 'prometheus.yml'), JSON.stringify({ scrape_configs }));
  const address = `127.0.0.1:${await freePort()}`;
  const flags = [
    '--config.file=prometheus.yml',
    '--storage.tsdb.path=data',
    `--web.listen-address=${address}`,
  ];
  const server = await startProgram(prometheus, flags, { cwd: folder, ready: /ready to receive/ });
  onTestFinished(() => server.stop());
  return async (query) => {
    const response = await fetch(
      `http://${address}/api/v1/query?${new URLSearchParams({ query })}`,
    );
    return (await response.json()).data.result;
  };
}

describe.skipIf(!promtool)('promtool', () => {
  test('finds nothing wrong with a scrape', async () => {
    const server = await serveMetrics(awkwardTally(), { port: 0 });
    onTestFinished(server.close);
    const input = await (await fetch(`http://127.0.0.1:${server.port}/metrics`)).text();
    expect(input).toContain('http_request_duration_seconds_bucket');
    const check = spawnSync(promtool, ['check', 'metrics'], { input, encoding: 'utf8' });
    expect(check).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  test("passes the example alert rules' tests", () => {
    const run = spawnSync(promtool, ['test', 'rules', 'examples/prometheus/alerts.test.yml'], {
      encoding: 'utf8',
    });
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('SUCCESS') });
  });
});

describe.skipIf(!prometheus)('a real Prometheus', () => {
  test('scrapes the threads example, and reads awkward labels back in both formats', async () => {
    const example = await startProgram(process.execPath, ['examples/threads/server.js'], {
      env: { ...process.env, PORT: '0' },
      ready: /Listening on (.+)\n/,
    });
    onTestFinished(() => example.stop());
    const urls = example.match[1].split(' ');
    await autocannon({ url: urls, amount: 1234, connections: 4 });

    const jobs = { example: new URL(urls[0]).host };
    const formats = {
      text: {},
      openmetrics: { registry: new Registry(Registry.OPENMETRICS_CONTENT_TYPE) },
    };
    for (const [job, options] of Object.entries(formats)) {
      const server = createServer(metricsHandler(awkwardTally(), options)).listen(0, '127.0.0.1');
      onTestFinished(() => server.close());
      await once(server, 'listening');
      jobs[job] = `127.0.0.1:${server.address().port}`;
    }
    const query = await startPrometheus(jobs);
    await expect.poll(() => query('up == 1'), { timeout: 40_000 }).toHaveLength(3);

    for (const name of [
      'http_requests_received_total{',
      'http_requests_rolling{window="1h",',
      'http_requests_total{route="/",',
    ]) {
      expect((await query(`${name}job="example"}`)).map(({ value }) => value[1])).toEqual(['1234']);
    }
    for (const job of Object.keys(formats)) {
      const routes = (await query(`http_requests_total{job="${job}"}`)).map(
        ({ metric }) => metric.route,
      );
      expect(routes.sort()).toEqual([...ROUTES, 'é'.repeat(128)].sort());
    }
  });
});
