import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import protobuf from 'protobufjs';
import { serveMetrics } from 'tallyring/prometheus';
import { onTestFinished } from 'vitest';
import { listen } from '../http/support/client.js';
import { findProgram, freePort, startProgram } from '../support/programs.js';
import { seeded } from '../support/random.js';

export async function serve(handler) {
  const { url } = await listen(createServer(handler));
  return `${url}/metrics?x=1`;
}

export async function inThread(tally, options) {
  const server = await serveMetrics(tally, { port: 0, ...options });
  onTestFinished(server.close);
  return `http://127.0.0.1:${server.port}/metrics`;
}

/** Sorted latencies in ms, with a median of 40 and a p99 near 320. */
export function logNormal(seed, count) {
  const { next } = seeded(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  return Array.from({ length: count }, () => 40 * Math.exp(0.9 * normal())).sort((a, b) => a - b);
}

/** The fields of Prometheus's `metrics.proto` that tallyring writes. */
const MetricFamily = protobuf
  .parse(`syntax = "proto3";
    message Label { string name = 1; string value = 2; }
    message Time { int64 seconds = 1; int32 nanos = 2; }
    message Value { double value = 1; Time created = 3; }
    message Exemplar { repeated Label labels = 1; double value = 2; Time time = 3; }
    message Bucket { uint64 count = 1; double le = 2; Exemplar exemplar = 3; }
    message Span { sint32 offset = 1; uint32 length = 2; }
    message Histogram {
      uint64 count = 1; double sum = 2; repeated Bucket buckets = 3; sint32 schema = 5;
      double zeroThreshold = 6; uint64 zeroCount = 7; repeated Span spans = 12;
      repeated sint64 deltas = 13; Time created = 15;
    }
    message Metric { repeated Label labels = 1; Value gauge = 2; Value counter = 3; Histogram histogram = 7; }
    message MetricFamily { string name = 1; string help = 2; int32 type = 3; repeated Metric metrics = 4; }`)
  .root.lookupType('MetricFamily');

/** Each family's metrics, by its name. */
export function decodeFamilies(bytes) {
  const families = {};
  for (const reader = protobuf.Reader.create(bytes); reader.pos < reader.len; ) {
    const options = { longs: Number, defaults: true };
    const { name, metrics } = MetricFamily.toObject(MetricFamily.decodeDelimited(reader), options);
    families[name] = metrics;
  }
  return families;
}

/** The dashboard's queries, by their panel's title, as Grafana would fill them in. */
export function panelQueries(job = '.*') {
  const { panels } = JSON.parse(readFileSync('examples/grafana/dashboard.json', 'utf8'));
  const fill = ({ expr }) =>
    expr
      .replaceAll('$job', job)
      .replace(/\$(instance|route)/g, '.*')
      .replaceAll('$__rate_interval_ms', '60000')
      .replaceAll('$__rate_interval', '1m');
  return Object.fromEntries(panels.map(({ title, targets = [] }) => [title, targets.map(fill)]));
}

/**
 * Starts a Prometheus that scrapes each job's URL, and gives functions that call its API. `rules`
 * names the files of `examples/prometheus` to evaluate.
 */
export async function startPrometheus(jobs, features, rules = []) {
  const folder = mkdtempSync(join(tmpdir(), 'tallyring-prometheus-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const scrape_configs = Object.entries(jobs).map(([job_name, url]) => ({
    job_name,
    scrape_interval: '1s',
    static_configs: [{ targets: [new URL(url).host] }],
  }));
  const rule_files = rules.map((file) => resolve('examples/prometheus', file));
  const config = { global: { evaluation_interval: '1s' }, rule_files, scrape_configs };
  writeFileSync(join(folder, 'prometheus.yml'), JSON.stringify(config));
  const address = `127.0.0.1:${await freePort()}`;
  const flags = [
    '--config.file=prometheus.yml',
    '--storage.tsdb.path=data',
    `--web.listen-address=${address}`,
    `--enable-feature=${features}`,
  ];
  const options = { cwd: folder, ready: /ready to receive/ };
  const server = await startProgram(findProgram('prometheus'), flags, options);
  onTestFinished(() => server.stop());

  async function call(path, query) {
    const url = `http://${address}/api/v1/${path}?${new URLSearchParams({ query })}`;
    const { data, error } = await (await fetch(url)).json();
    if (error) throw new Error(`${query}: ${error}`);
    return data;
  }
  const query = async (text) => (await call('query', text)).result;
  return {
    query,
    values: async (text) => (await query(text)).map(({ value }) => Number(value[1])),
    exemplars: async (text) => (await call('query_exemplars', text)).flatMap((of) => of.exemplars),
  };
}
