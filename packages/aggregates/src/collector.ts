// What a meter, a collection or a running mean tells the exporters and the dashboard.
import { randomUUID } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { SECOND } from '@tallyring/core/internal';
import {
  type COLLECTOR,
  type Collector,
  type CollectorFamily,
  type Counter,
  keyLabel,
  type Point,
} from '@tallyring/core/internal/export';
import { reuseReadings } from './reuse.ts';
import type { AggregateReading } from './summary.ts';

export interface ReadableAggregate {
  readonly [COLLECTOR]: Collector<AggregateReading>;
}

function* figuresOf({ rows, shared }: AggregateReading): Iterable<Point> {
  for (const row of rows) {
    const key = keyLabel(row.key);
    for (const [figure, value] of Object.entries(row.figures)) {
      yield { labels: { key, figure }, value, local: !shared };
    }
  }
}

const FAMILIES: readonly CollectorFamily<AggregateReading>[] = [
  {
    name: 'tallyring_aggregate',
    otel: ['tallyring.aggregate.value', ''],
    type: 'gauge',
    help: 'The figures of a meter, collection or running mean, for each of its heaviest keys.',
    labelNames: ['key', 'figure'],
    combine: 'max',
    points: figuresOf,
  },
  {
    name: 'tallyring_aggregate_period_start_seconds',
    otel: ['tallyring.aggregate.period.start', 's'],
    type: 'gauge',
    help: 'When the period that the figures cover began, as Unix time.',
    combine: 'max',
    points: ({ period }) => period && period.start / SECOND,
  },
  {
    name: 'tallyring_aggregate_omitted_keys',
    otel: ['tallyring.aggregate.keys.omitted', '{key}'],
    type: 'gauge',
    help: 'Keys that are added up under (other).',
    combine: 'max',
    points: ({ omitted }) => omitted,
  },
  {
    name: 'tallyring_aggregate_refused_total',
    otel: ['tallyring.aggregate.refused', '{write}'],
    type: 'counter',
    help: 'Writes that were refused or dropped.',
    points: ({ refused }) => refused,
  },
];

export function aggregateCollector(
  countRefused: () => number,
  read: (maxKeys: number, refused: number) => Promise<AggregateReading>,
): Collector<AggregateReading> {
  return {
    kind: 'aggregate',
    id: randomUUID(),
    // An aggregate's own counters begin with its process.
    startTime: performance.timeOrigin,
    families: FAMILIES,
    read: reuseReadings((maxKeys) => read(maxKeys, countRefused())),
    summary: () => ({ refused: { counter: 'refused', value: countRefused() } satisfies Counter }),
  };
}
