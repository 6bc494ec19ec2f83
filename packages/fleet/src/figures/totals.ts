import type { SeriesRow as Series } from '@tallyring/core';
import { OTHER_ROUTE, type SeriesName, seriesKey } from '@tallyring/core/internal';
import type { CountersRow, Row, SeriesRow } from '../format/schema.ts';

/** Room for two whole sets of buckets that share no bound. */
const MAX_BOUNDS = 128;

interface Lifetime extends SeriesName {
  count: number;
  /** Whole, so that the order of adding cannot make the sum fall by a rounding. */
  nanoseconds: bigint;
  /** By upper bound and not cumulative, so that members with different buckets add up. */
  buckets: Map<number, number>;
}

function rowOf({ method, route, status, count, nanoseconds, buckets }: Lifetime): SeriesRow {
  return ['series', method, route, status, count, String(nanoseconds), [...buckets].flat()];
}

/** For each bound, how many are known to have taken at most that long. */
function cumulative({ buckets }: Lifetime, bounds: readonly number[]): Series['buckets'] {
  return bounds.map((le) => {
    let count = 0;
    for (const [bound, within] of buckets) if (bound <= le) count += within;
    return { le, count };
  });
}

/** Lifetime figures, which only grow. */
export class Totals {
  received = 0;
  overflowed = 0;
  dropped = 0;
  /** In the order of their latest `touch`. */
  readonly #series = new Map<string, Lifetime>();

  add(row: Row): void {
    if (row[0] === 'counters') this.#addCounters(row);
    else if (row[0] === 'series') this.#addSeries(row);
  }

  #addCounters([, received, overflowed, dropped]: CountersRow): void {
    this.received += received;
    this.overflowed += overflowed;
    this.dropped += dropped;
  }

  #addSeries([, method, route, status, count, nanoseconds, buckets]: SeriesRow): void {
    const key = seriesKey({ method, route, status });
    let series = this.#series.get(key);
    if (!series) {
      series = { method, route, status, count: 0, nanoseconds: 0n, buckets: new Map() };
      this.#series.set(key, series);
    }
    series.count += count;
    series.nanoseconds += BigInt(nanoseconds);
    for (let at = 0; at < buckets.length; at += 2) {
      const bound = buckets[at] as number;
      series.buckets.set(bound, (series.buckets.get(bound) ?? 0) + (buckets[at + 1] as number));
    }
  }

  *rows(): Generator<Row> {
    yield ['counters', this.received, this.overflowed, this.dropped];
    for (const series of this.#series.values()) yield rowOf(series);
  }

  keys(): Iterable<string> {
    return this.#series.keys();
  }

  /** How many series there are, not counting those of `(other)`. */
  named(): number {
    let named = 0;
    for (const { route } of this.#series.values()) if (route !== OTHER_ROUTE) named++;
    return named;
  }

  series(bounds: readonly number[]): Series[] {
    return Array.from(this.#series.values(), (series) => {
      const { method, route, status, count } = series;
      const durationSum = Number(series.nanoseconds) / 1e9;
      return { method, route, status, count, durationSum, buckets: cumulative(series, bounds) };
    });
  }

  /** Makes these series the last to be retired. */
  touch(keys: Iterable<string>): void {
    for (const key of keys) {
      const series = this.#series.get(key);
      if (series && this.#series.delete(key)) this.#series.set(key, series);
    }
  }

  /** Moves the longest unused series to `(other)`. One in use stays, or its counter would fall. */
  retire(maxSeries: number, inUse: ReadonlySet<string>): void {
    let excess = this.named() - maxSeries;
    for (const [key, series] of this.#series) {
      if (excess <= 0) return;
      if (series.route === OTHER_ROUTE || inUse.has(key)) continue;
      this.#series.delete(key);
      this.#addSeries(rowOf({ ...series, route: OTHER_ROUTE }));
      this.overflowed += series.count;
      excess--;
    }
  }

  /** Where deploys have piled up too many bounds, keeps only what `bounds` can show. */
  coarsen(bounds: readonly number[]): void {
    for (const series of this.#series.values()) {
      if (series.buckets.size <= MAX_BOUNDS) continue;
      const sums = cumulative(series, bounds);
      series.buckets = new Map(
        sums.map(({ le, count }, at) => [le, count - (sums[at - 1]?.count ?? 0)]),
      );
    }
  }
}
