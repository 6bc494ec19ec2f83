import { Histogram, type Lifetime } from '@tallyring/core/internal/query';
import { packCounts, unpackCounts } from '../format/encodings.ts';
import type { TotalRow } from '../format/v2.ts';

/** One series' lifetime figures, as stored, with the bucket bounds that they were counted with. */
export interface Total {
  readonly row: TotalRow;
  readonly bounds: readonly number[];
}

/** Whether `row` is a later reading of the same member's series. */
export function isAhead(row: TotalRow, known: TotalRow | undefined): boolean {
  if (row[2] !== known?.[2]) return row[2] > (known?.[2] ?? 0);
  // A writer adds to the count first, so the sums may follow in a later reading.
  return row[3] > known[3] || (row[4] !== known[4] && BigInt(row[4]) > BigInt(known[4]));
}

function countsOf(buckets: number[], { low, high, counts, offset }: Histogram): string {
  buckets.push(low);
  for (let bin = low; bin <= high; bin++) buckets.push(counts[bin - offset]!);
  return packCounts(buckets);
}

export function totalRow(key: string, lifetime: Lifetime, startTime: number): TotalRow {
  const { count, bytes, durationSum, buckets, exponential } = lifetime;
  const within = buckets.map((bucket, at) => bucket.count - (buckets[at - 1]?.count ?? 0));
  const nanoseconds = String(BigInt(Math.round(durationSum * 1e9)));
  return ['total', key, count, bytes, nanoseconds, startTime, countsOf(within, exponential)];
}

/** Adds up lifetimes, whatever buckets each was counted with. */
export class LifetimeSum {
  count = 0;
  bytes = 0;
  /** Whole, so that the order of adding cannot make the sum fall by a rounding. */
  nanoseconds = 0n;
  startTime = Infinity;
  /** By upper bound, and not cumulative. */
  readonly buckets = new Map<number, number>();
  readonly exponential = new Histogram();

  /** With a `sign` of -1 it subtracts. */
  add({ row, bounds }: Total, sign = 1): this {
    const [, , count, bytes, nanoseconds, startTime, packed] = row;
    this.count += sign * count;
    this.bytes = Math.max(0, this.bytes + sign * bytes);
    this.nanoseconds += BigInt(sign) * BigInt(nanoseconds);
    this.startTime = Math.min(this.startTime, startTime);
    const counts = unpackCounts(packed);
    for (let at = 0; at < bounds.length; at++) this.addToBucket(bounds[at]!, sign * counts[at]!);
    for (let at = bounds.length + 1, bin = counts[at - 1]!; at < counts.length; at++, bin++) {
      this.exponential.add(bin, sign * counts[at]!);
    }
    return this;
  }

  addToBucket(bound: number, count: number): void {
    if (count !== 0) this.buckets.set(bound, (this.buckets.get(bound) ?? 0) + count);
  }

  /** `bounds` must hold every bound that has a count. */
  total(key: string, bounds: readonly number[]): Total {
    this.exponential.trim();
    const counts = countsOf(
      bounds.map((bound) => this.buckets.get(bound) ?? 0),
      this.exponential,
    );
    const { count, bytes, nanoseconds, startTime } = this;
    return { row: ['total', key, count, bytes, String(nanoseconds), startTime, counts], bounds };
  }

  /** Each bucket holds what is known to have taken at most that long. */
  figures(bounds: readonly number[]): Omit<Lifetime, 'name' | 'exemplars'> {
    const buckets = bounds.map((le) => {
      let count = 0;
      for (const [bound, within] of this.buckets) if (bound <= le) count += within;
      return { le, count };
    });
    const { count, bytes, startTime, exponential } = this;
    return {
      count,
      bytes,
      durationSum: Number(this.nanoseconds) / 1e9,
      buckets,
      startTime,
      exponential,
    };
  }
}

export function allBounds(lists: Iterable<Iterable<number>>): number[] {
  const bounds = new Set<number>();
  for (const list of lists) for (const bound of list) bounds.add(bound);
  return [...bounds].sort((a, b) => a - b);
}
