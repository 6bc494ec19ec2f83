/**
 * Counts by bin: history's bins, or the lifetime's wider ones. Memory follows the range in use, and
 * is kept through `clear`, so one that is reused allocates nothing.
 */
export class Histogram {
  /** Every count lies from `low` to `high`. While there is none, `low` is above `high`. */
  low = 0;
  high = -1;
  /** The count of bin `b` is `counts[b - offset]`. */
  counts: number[] = [];
  offset = 0;

  get(bin: number): number {
    return bin >= this.low && bin <= this.high ? this.counts[bin - this.offset]! : 0;
  }

  add(bin: number, count: number): void {
    if (bin < this.low || bin > this.high) this.cover(bin, bin);
    this.counts[bin - this.offset]! += count;
  }

  /** With a `factor` of -1 it subtracts. */
  merge({ low, high, counts, offset }: Histogram, factor = 1): void {
    if (low > high) return;
    this.cover(low, high);
    for (let bin = low; bin <= high; bin++) {
      this.counts[bin - this.offset]! += factor * counts[bin - offset]!;
    }
  }

  /** Makes room for counts from bin `low` to bin `high`. */
  cover(low: number, high: number): void {
    const empty = this.low > this.high;
    this.low = empty ? low : Math.min(this.low, low);
    this.high = empty ? high : Math.max(this.high, high);
    if (empty) this.offset = Math.max(0, low - Math.max(0, (this.counts.length - high + low) >> 1));
    if (this.low < this.offset) {
      // With room to spare, since one lower bin tends to be followed by another.
      const added = Math.min(this.offset, this.offset - this.low + 16);
      this.counts = new Array<number>(added).fill(0).concat(this.counts);
      this.offset -= added;
    }
    while (this.counts.length <= this.high - this.offset) this.counts.push(0);
  }

  /** Narrows `low` and `high` to the bins that have a count. */
  trim(): void {
    while (this.low <= this.high && this.counts[this.low - this.offset] === 0) this.low++;
    while (this.low <= this.high && this.counts[this.high - this.offset] === 0) this.high--;
  }

  total(): number {
    let total = 0;
    for (let bin = this.low; bin <= this.high; bin++) total += this.counts[bin - this.offset]!;
    return total;
  }

  /** The bin of the sample with that rank, counting from 1. */
  binAtRank(rank: number): number {
    let bin = this.low;
    for (let seen = 0; bin < this.high; bin++) {
      seen += this.counts[bin - this.offset]!;
      if (seen >= rank) break;
    }
    return bin;
  }

  clear(): this {
    for (let bin = this.low; bin <= this.high; bin++) this.counts[bin - this.offset] = 0;
    this.low = 0;
    this.high = -1;
    return this;
  }
}
