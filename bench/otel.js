import { createRequire } from 'node:module';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { createTally, instrument } from 'tallyring';
import { metricProducer } from 'tallyring/opentelemetry';
import { underLoad } from './support/http-server.js';

export const title = "how much CPU does a request's OpenTelemetry metric cost?";

export const rounds = 5;
export const warmUps = 1;

/** The servers share one core at the same time, for the reason that `http-question.js` gives. */
export const together = [['bare', 'tallyring', 'instrumentation']];

class PulledReader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

/** Loaded late and through `require`, which is where the instrumentation patches it. */
function newServer() {
  return createRequire(import.meta.url)('node:http').createServer((_req, res) => res.end('ok'));
}

async function countedBy(reader) {
  const { resourceMetrics } = await reader.collect();
  const { dataPoints } = resourceMetrics.scopeMetrics
    .flatMap(({ metrics }) => metrics)
    .find(({ descriptor }) => descriptor.name === 'http.server.request.duration');
  return dataPoints.reduce((sum, { value }) => sum + value.count, 0);
}

/** Each round includes one collection. */
const measured = (server, reader) => underLoad(server, { counted: () => countedBy(reader) });

export const contenders = {
  bare: () => underLoad(newServer()),
  tallyring() {
    const tally = createTally();
    const reader = new PulledReader({ metricProducers: [metricProducer(tally)] });
    new MeterProvider({ readers: [reader] });
    const server = newServer();
    instrument(server, tally);
    return measured(server, reader);
  },
  // Metrics alone: with no tracer provider, its spans record nothing.
  async instrumentation() {
    const { HttpInstrumentation } = await import('@opentelemetry/instrumentation-http');
    const reader = new PulledReader();
    new HttpInstrumentation().setMeterProvider(new MeterProvider({ readers: [reader] }));
    return measured(newServer(), reader);
  },
};

export const rows = [
  { label: 'CPU a request on a bare node:http server', value: (round) => round.bare, unit: 'µs' },
  { label: 'with tallyring ÷ bare', value: (round) => round.tallyring / round.bare },
  {
    label: "with instrumentation-http's metrics ÷ bare",
    value: (round) => round.instrumentation / round.bare,
  },
  {
    label: "CPU that tallyring adds ÷ what instrumentation-http's metrics add",
    value: (round) => (round.tallyring - round.bare) / (round.instrumentation - round.bare),
    atMost: 0.15,
  },
];
