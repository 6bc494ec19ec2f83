// Reads histograms of latency, and keeps a track's own.
import { type Histogram, middleOf } from '@tallyring/core/internal/query';

/** Since one bin outside the range tends to be followed by another. */
const SPARE_BINS = 16;
const NO_COUNTS = new Float32Array(0);

/** The count of bin `b` is `counts[b - offset]`, from `low` to `high`. */
interface Bins extends Pick<Histogram, 'low' | 'high' | 'offset'> {
  readonly counts: ArrayLike<number>;
}

export function countAbove({ low, high, counts, offset }: Bins, bin: number): number {
  let count = 0;
  for (let above = Math.max(bin + 1, low); above <= high; above++) count += counts[above - offset]!;
  return Math.max(0, count);
}

/** The latency, in milliseconds, that this share of the requests do not exceed. */
export function latencyAt(bins: Bins, share: number): number {
  const { low, high, counts, offset } = bins;
  const rank = share * countAbove(bins, -1);
  let bin = low;
  for (let seen = counts[bin - offset]!; seen < rank && bin < high; )
    seen += counts[++bin - offset]!;
  return middleOf(bin);
}

/** Its counts lie outside the heap, since copying thousands of them would lengthen each garbage collection. */
export class Latencies implements Bins {
  counts = NO_COUNTS;
  offset = 0;
  low = 0;
  high = -1;

  add({ low, high, counts, offset }: Bins): void {
    if (low > high) return;
    const isEmpty = this.low > this.high;
    this.low = isEmpty ? low : Math.min(this.low, low);
    this.high = Math.max(this.high, high);
    if (this.low < this.offset || this.high >= this.offset + this.counts.length) {
      const first = isEmpty ? low - SPARE_BINS : Math.min(this.offset, this.low - SPARE_BINS);
      const last = Math.max(this.offset + this.counts.length, this.high + SPARE_BINS);
      const wider = new Float32Array(last - first);
      if (!isEmpty) wider.set(this.counts, this.offset - first);
      [this.counts, this.offset] = [wider, first];
    }
    for (let bin = low; bin <= high; bin++)
      this.counts[bin - this.offset]! += counts[bin - offset]!;
  }

  scale(factor: number): void {
    for (let at = 0; at < this.counts.length; at++) this.counts[at]! *= factor;
  }
}
