import { periodStart } from '@tallyring/core/internal';
import { fixedRing, type RingReader } from '@tallyring/core/internal/query';

/** A chunk is short enough to be merged, written or read between two requests. */
const PERIODS_PER_CHUNK = 1024;

/** Arrivals by period, at one resolution, from any number of shards or members. */
export class ArrivalRing {
  readonly resolution: number;
  /** By the chunk's start. Pairs in time order: a period's first arrival, and its count. */
  readonly #chunks = new Map<number, number[]>();

  constructor(resolution: number) {
    this.resolution = resolution;
  }

  /** Takes pairs of a time and a count, in time order. */
  add(pairs: readonly number[]): void {
    const length = this.resolution * PERIODS_PER_CHUNK;
    for (let at = 0; at < pairs.length; ) {
      const start = periodStart(pairs[at]!, length);
      const old = this.#chunks.get(start) ?? [];
      const merged: number[] = [];
      let next = 0;
      do {
        for (; next < old.length && old[next]! <= pairs[at]!; next += 2)
          this.#push(merged, old, next);
        this.#push(merged, pairs, at);
        at += 2;
      } while (at < pairs.length && pairs[at]! < start + length);
      for (; next < old.length; next += 2) this.#push(merged, old, next);
      this.#chunks.set(start, merged);
    }
  }

  #push(slots: number[], pairs: readonly number[], at: number): void {
    const last = slots.length - 2;
    if (last >= 0 && slots[last]! >= periodStart(pairs[at]!, this.resolution)) {
      slots[last + 1]! += pairs[at + 1]!;
    } else slots.push(pairs[at]!, pairs[at + 1]!);
  }

  /** In time order. */
  chunks(): (readonly number[])[] {
    return [...this.#chunks].sort(([a], [b]) => a - b).map(([, slots]) => slots);
  }

  /**
   * A copy, which tells of the time from `since` on. It counts back from `total`, since whatever the ring lacks
   * came before what it holds.
   */
  reader(total: number, since: number, lostUntil: number): RingReader {
    const slots = new Float64Array(([] as number[]).concat(...this.chunks()));
    for (let at = slots.length - 1, before = total; at > 0; at -= 2) {
      before -= slots[at]!;
      slots[at] = before;
    }
    return fixedRing(this.resolution, slots, since, lostUntil);
  }
}
