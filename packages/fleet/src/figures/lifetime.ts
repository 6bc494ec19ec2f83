import { Histogram, type Lifetime } from '@tallyring/core/internal/query';
import { packCounts, unpackCounts } from '../format/encodings.ts';
import type { TotalRow } from '../format/state.ts';

/** One series' lifetime figures, as stored, with the bucket bounds that they were counted with. */
export interface Total {
  readonly row: TotalRow;
  readonly bounds: readonly number[];
}

/** `offset` is the store's time less the tally's. */
export function totalRow(key: string, lifetime: Lifetime, offset: number): TotalRow {
  const { count, bytes, durationSum, buckets, exponential, startTime } = lifetime;
  const within = buckets.map((bucket, at) => bucket.count - (at && buckets[at - 1]!.count));
  const nanoseconds = String(BigInt(Math.round(durationSum * 1e9)));
  const counts = packCounts(within, exponential);
  const row: TotalRow = ['total', key, count, bytes, nanoseconds, Math.round(startTime), counts];
  const exemplars = lifetime.exemplars.filter((each) => each !== undefined);
  if (exemplars.length === 0) return row;
  row[7] = exemplars.map((each) => [each.traceId, each.seconds, Math.round(each.time + offset)]);
  return row;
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
    if (sign > 0) this.startTime = Math.min(this.startTime, startTime);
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
  row(key: string, bounds: readonly number[]): TotalRow {
    this.exponential.trim();
    const within = bounds.map((bound) => this.buckets.get(bound) ?? 0);
    const counts = packCounts(within, this.exponential);
    const { count, bytes, nanoseconds, startTime } = this;
    return ['total', key, count, bytes, String(nanoseconds), startTime, counts];
  }

  /** Each bucket holds what is known to have taken at most that long. */
  figures(bounds: readonly number[]): Omit<Lifetime, 'name' | 'exemplars'> {
    const buckets = bounds.map((le) => {
      let count = 0;
      for (const [bound, within] of this.buckets) if (bound <= le) count += within;
      return { le, count };
    });
    const { count, bytes, startTime, exponential } = this;
    const durationSum = Number(this.nanoseconds) / 1e9;
    return { count, bytes, durationSum, buckets, startTime, exponential };
  }
}

export const allBounds = (lists: readonly Iterable<number>[]): number[] =>
  [...new Set(lists.flatMap((list) => [...list]))].sort((a, b) => a - b);
