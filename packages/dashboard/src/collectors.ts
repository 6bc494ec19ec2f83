// The limiters and aggregates that the page shows beside the requests.
import type { AggregateReading } from '@tallyring/aggregates/internal';
import type { Source } from '@tallyring/core';
import { SECOND, sharedRead } from '@tallyring/core/internal';
import {
  addCollectors,
  type ExportOptions,
  type NamedCollector,
  readCollectors,
} from '@tallyring/core/internal/export';
import type { Reader } from '@tallyring/core/internal/query';
import type { LimiterReading } from '@tallyring/limit/internal';
import type { LimiterReport, Report } from './report-types.ts';

const AGGREGATE_KEYS = 20;
/** An aggregate on a frozen Redis must not hold up the other figures for long. */
const AGGREGATE_TIMEOUT = 0.5 * SECOND;

/** Gives a function, because a fleet's figures take the place of this process's once the source is read. */
export type ReadCollectors = () => Promise<
  (reader: Reader) => Pick<Report, 'limiters' | 'aggregates'>
>;

/** Those that are given, and those that a fleet's members publish. A tally has none. */
export function fleetLimiters(reader: Reader, given?: readonly NamedCollector[]): LimiterReport[] {
  return Array.from(reader.collectors?.summaries('limiter', given) ?? [], ([name, summary]) => ({
    name,
    ...(summary as LimiterReading),
    startTime: reader.wallStartTime,
  }));
}

/** Checks the two options. */
export function collectorsReader(source: Source, options: ExportOptions): ReadCollectors {
  const limiters = readCollectors({
    limiters: options.limiters,
  }) as NamedCollector<LimiterReading>[];
  const aggregates = readCollectors({
    aggregates: options.aggregates,
    maxAggregateKeys: AGGREGATE_KEYS,
  }) as NamedCollector<AggregateReading>[];
  const all = [...limiters, ...aggregates];
  const reads = aggregates.map(({ read }) => sharedRead(read));
  addCollectors(source, all);

  return async () => {
    const own = await Promise.all(
      limiters.map(async ({ name, read }) => ({ name, ...(await read()) })),
    );
    const readings = await Promise.all(
      reads.map((read) => read(AGGREGATE_TIMEOUT).catch(() => null)),
    );
    return (reader) => {
      // A source that hands on a fleet's snapshots shows what it is only now.
      reader.collectors?.add(all);
      const summaries = reader.collectors?.summaries('aggregate', aggregates);
      return {
        limiters: reader.collectors ? fleetLimiters(reader, limiters) : own,
        aggregates: aggregates.map(({ name }, at) => ({
          name,
          reading: readings[at] ? { ...readings[at], ...summaries?.get(name) } : null,
        })),
      };
    };
  };
}
