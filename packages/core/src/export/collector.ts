// Reads a source, its limiters and its aggregates for an exporter. A part that fails or hangs is
// missing from the reading, and the others are still there.
import { inspect } from 'node:util';
import { SECOND } from '../options/duration.ts';
import { sharedRead, withTimeout } from '../timeout.ts';
import type { Source } from '../types.ts';
import { AGGREGATE_FAMILIES, LIMITER_FAMILIES, SOURCE_FAMILIES } from './families.ts';
import type { Family, Reading } from './family.ts';
import type { ExportSettings } from './options.ts';
import {
  type AggregateReading,
  type LimiterReading,
  READ_AGGREGATE,
  READ_LIMITER,
} from './readings.ts';
import { readSource } from './source.ts';

type Read<R> = () => R | Promise<R>;

/** Within Prometheus's default timeout of 10 s, so that the scraper still gets an answer. */
const SOURCE_TIMEOUT = 8 * SECOND;
/** Much shorter, so that a frozen Redis costs only its own figures. */
const PART_TIMEOUT = 2 * SECOND;

/** How to read each limiter and aggregate, by name. */
export interface Parts {
  readonly limiters: ReadonlyMap<string, Read<LimiterReading>>;
  readonly aggregates: ReadonlyMap<string, Read<AggregateReading>>;
}

export interface Collector {
  readonly families: readonly Family[];
  /** Never rejects. `timeoutMs` can only shorten the waits. */
  read(timeoutMs?: number): Promise<Reading>;
}

function mapValues<From, To>(map: ReadonlyMap<string, From>, convert: (value: From) => To) {
  return new Map([...map].map(([name, value]) => [name, convert(value)]));
}

export function partsOf({ limiters, aggregates, maxAggregateKeys }: ExportSettings): Parts {
  return {
    limiters: mapValues(limiters, (limiter) => () => limiter[READ_LIMITER]()),
    aggregates: mapValues(aggregates, (part) => () => part[READ_AGGREGATE](maxAggregateKeys)),
  };
}

export function familiesFor(parts: Parts): Family[] {
  return [
    ...SOURCE_FAMILIES,
    ...(parts.limiters.size > 0 ? LIMITER_FAMILIES : []),
    ...(parts.aggregates.size > 0 ? AGGREGATE_FAMILIES : []),
  ];
}

export function createCollector(source: Source, parts: Parts): Collector {
  const limiters = mapValues(parts.limiters, sharedRead);
  const aggregates = mapValues(parts.aggregates, sharedRead);

  async function read(timeoutMs = Infinity): Promise<Reading> {
    const errors: Error[] = [];
    function fail(part: string, cause: unknown): undefined {
      const reason = cause instanceof Error ? cause.message : inspect(cause);
      errors.push(new Error(`tallyring could not read ${part}: ${reason}`, { cause }));
    }
    async function readEach<Result>(
      kind: string,
      reads: ReadonlyMap<string, (timeoutMs: number) => Promise<Result>>,
    ) {
      const limit = Math.min(PART_TIMEOUT, timeoutMs);
      const entries = [...reads].map(async ([name, readOne]) => {
        const result = await readOne(limit).catch((error) => fail(`the ${kind} ${name}`, error));
        return [name, result] as const;
      });
      return new Map(await Promise.all(entries));
    }

    // Each read of the source is a new one: an answer to an earlier one may lack the latest counts.
    const fromSource = withTimeout(Math.min(SOURCE_TIMEOUT, timeoutMs), () => readSource(source));
    let sourceError: unknown;
    const [sourceReading, limiterReadings, aggregateReadings] = await Promise.all([
      fromSource.catch((error) => {
        sourceError = error;
        return fail('its tally or fleet', error);
      }),
      readEach('limiter', limiters),
      readEach('aggregate', aggregates),
    ]);
    return {
      source: sourceReading,
      sourceError,
      limiters: limiterReadings,
      aggregates: aggregateReadings,
      errors,
    };
  }

  return { families: familiesFor(parts), read };
}
