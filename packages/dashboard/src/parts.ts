// The limiters and aggregates that the page shows beside the requests.
import {
  type ExportOptions,
  partsOf,
  readExportOptions,
  SECOND,
  sharedRead,
} from '@tallyring/core/internal';
import type { Report } from './report-types.ts';

const AGGREGATE_KEYS = 20;
/** An aggregate on a frozen Redis must not hold up the other figures for long. */
const AGGREGATE_TIMEOUT = 0.5 * SECOND;

export type ReadParts = () => Promise<Pick<Report, 'limiters' | 'aggregates'>>;

/** Checks the two options. */
export function partsReader({ limiters, aggregates }: ExportOptions): ReadParts {
  const parts = partsOf(
    readExportOptions({ limiters, aggregates, maxAggregateKeys: AGGREGATE_KEYS }),
  );
  const aggregateReads = [...parts.aggregates].map(([name, read]) => ({
    name,
    read: sharedRead(read),
  }));
  return async () => ({
    limiters: await Promise.all(
      [...parts.limiters].map(async ([name, read]) => ({ name, ...(await read()) })),
    ),
    aggregates: await Promise.all(
      aggregateReads.map(async ({ name, read }) => ({
        name,
        reading: await read(AGGREGATE_TIMEOUT).catch(() => null),
      })),
    ),
  });
}
