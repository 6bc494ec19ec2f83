// One request's worth of metrics in each library, as its own docs set them up: in-flight up and
// down, and a duration in a histogram by method, route and status. Each gives `request(route, key, labels)`.
import { performance } from 'node:perf_hooks';
import { createTally } from 'tallyring';

export const NODE = Number.parseInt(process.versions.node, 10);
export const routesOf = (count) =>
  Array.from({ length: count }, (_, index) => `/api/things${index}/:id`);

export function tallyring(options) {
  const tally = createTally(options);
  function request(route, key, labels) {
    const started = tally.begin();
    tally.end(started, { method: 'GET', route, status: 200, bytes: 512, key, labels });
  }
  return { request, tally };
}

/** `name` is prom-client or its successor, which have one API. `labelled` adds a tenant and a plan. */
export async function promClient(name = 'prom-client', labelled = false) {
  const { Gauge, Histogram, Registry } = await import(name);
  const registry = new Registry();
  const registers = [registry];
  const inFlight = new Gauge({ name: 'http_requests_in_flight', help: 'In flight', registers });
  const duration = new Histogram({
    name: 'http_request_duration_seconds',
    help: 'Duration',
    labelNames: ['method', 'route', 'status_code', ...(labelled ? ['tenant', 'plan'] : [])],
    registers,
  });
  function request(route) {
    inFlight.inc();
    const end = duration.startTimer();
    end({ method: 'GET', route, status_code: 200 });
    inFlight.dec();
  }
  function labelledRequest(route, _key, { tenant, plan }) {
    inFlight.inc();
    const end = duration.startTimer();
    end({ method: 'GET', route, status_code: 200, tenant, plan });
    inFlight.dec();
  }
  return { request: labelled ? labelledRequest : request, registry };
}

export async function openTelemetry() {
  const { MeterProvider, MetricReader } = await import('@opentelemetry/sdk-metrics');
  // Without a reader the SDK records nothing. This one is pulled, like Prometheus' exporter.
  class PulledReader extends MetricReader {
    async onForceFlush() {}
    async onShutdown() {}
  }
  const meter = new MeterProvider({ readers: [new PulledReader()] }).getMeter('bench');
  const inFlight = meter.createUpDownCounter('http.server.active_requests');
  const duration = meter.createHistogram('http.server.request.duration', {
    unit: 's',
    advice: { explicitBucketBoundaries: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10] },
  });
  function request(route) {
    inFlight.add(1);
    const started = performance.now();
    duration.record((performance.now() - started) / 1000, {
      'http.request.method': 'GET',
      'http.route': route,
      'http.response.status_code': 200,
    });
    inFlight.add(-1);
  }
  return { request };
}
