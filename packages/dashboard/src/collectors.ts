// The limiters and aggregates that the page shows beside the requests.
import type { AggregateReading } from '@tallyring/aggregates/internal';
import { SECOND, sharedRead } from '@tallyring/core/internal';
import {
  type ExportOptions,
  type NamedCollector,
  readCollectors,
} from '@tallyring/core/internal/export';
import type { LimiterReading } from '@tallyring/limit/internal';
import type { Report } from './report-types.ts';

const AGGREGATE_KEYS = 20;
/** An aggregate on a frozen Redis must not hold up the other figures for long. */
const AGGREGATE_TIMEOUT = 0.5 * SECOND;

export type ReadCollectors = () => Promise<Pick<Report, 'limiters' | 'aggregates'>>;

/** Checks the two options. */
export function collectorsReader(options: ExportOptions): ReadCollectors {
  const limiters = readCollectors({
    limiters: options.limiters,
  }) as NamedCollector<LimiterReading>[];
  const aggregates = (
    readCollectors({
      aggregates: options.aggregates,
      maxAggregateKeys: AGGREGATE_KEYS,
    }) as NamedCollector<AggregateReading>[]
  ).map(({ name, read }) => ({ name, read: sharedRead(read) }));
  return async () => ({
    limiters: await Promise.all(
      limiters.map(async ({ name, read }) => ({ name, ...(await read()) })),
    ),
    aggregates: await Promise.all(
      aggregates.map(async ({ name, read }) => ({
        name,
        reading: await read(AGGREGATE_TIMEOUT).catch(() => null),
      })),
    ),
  });
}
