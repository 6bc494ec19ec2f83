import { periodStart } from '@tallyring/core/internal';
import { fixedRing, type RingReader } from '@tallyring/core/internal/query';
import { toSteps } from '../format/encodings.ts';
import type { ArrivalsRow } from '../format/v2.ts';

/** A block is one row, and short enough to be merged, written or read between two requests. */
const PERIODS_PER_BLOCK = 1024;

/** Arrivals by period, at one resolution, from any number of shards or members. */
export class ArrivalRing {
  readonly resolution: number;
  /** Arrivals before this time may be missing, and known only to a coarser ring. */
  since = -Infinity;
  /** By the block's start. Pairs in time order: a period's first arrival, and its count. */
  readonly #blocks = new Map<number, number[]>();

  constructor(resolution: number) {
    this.resolution = resolution;
  }

  /** Takes pairs of a time and a count, in time order, and leaves out those before `from`. */
  add(pairs: readonly number[], from = -Infinity): void {
    const length = this.resolution * PERIODS_PER_BLOCK;
    let at = 0;
    while (at < pairs.length && pairs[at]! < from) at += 2;
    while (at < pairs.length) {
      const start = periodStart(pairs[at]!, length);
      const old = this.#blocks.get(start) ?? [];
      const merged: number[] = [];
      let next = 0;
      do {
        for (; next < old.length && old[next]! <= pairs[at]!; next += 2)
          this.#push(merged, old, next);
        this.#push(merged, pairs, at);
        at += 2;
      } while (at < pairs.length && pairs[at]! < start + length);
      for (; next < old.length; next += 2) this.#push(merged, old, next);
      this.#blocks.set(start, merged);
    }
  }

  #push(slots: number[], pairs: readonly number[], at: number): void {
    const last = slots.length - 2;
    if (last >= 0 && slots[last]! >= periodStart(pairs[at]!, this.resolution)) {
      slots[last + 1]! += pairs[at + 1]!;
    } else slots.push(pairs[at]!, pairs[at + 1]!);
  }

  dropBefore(time: number): void {
    for (const [start, slots] of this.#blocks) {
      if (start >= time) continue;
      const newest = slots.splice(0, this.#indexOf(slots, time)).at(-2) ?? -Infinity;
      if (slots.length === 0) this.#blocks.delete(start);
      if (newest === -Infinity) continue;
      this.since = Math.max(this.since, periodStart(newest, this.resolution) + this.resolution);
    }
  }

  /** Where the slots of the period that holds `time`, and of later ones, begin. */
  #indexOf(slots: readonly number[], time: number): number {
    const start = Number.isFinite(time) ? periodStart(time, this.resolution) : time;
    let at = 0;
    while (at < slots.length && slots[at]! < start) at += 2;
    return at;
  }

  #inOrder(): number[][] {
    return [...this.#blocks].sort(([a], [b]) => a - b).map(([, slots]) => slots);
  }

  /** From the period that holds `from`, up to the one that holds `to` and without it. */
  *rows(kind: ArrivalsRow[0], from = -Infinity, to = Infinity): Generator<ArrivalsRow> {
    if (this.since !== -Infinity) yield [kind, this.resolution, this.since, []];
    for (const slots of this.#inOrder()) {
      const wanted = slots.slice(this.#indexOf(slots, from), this.#indexOf(slots, to));
      if (wanted.length > 0) yield [kind, this.resolution, null, toSteps(wanted)];
    }
  }

  /** A copy. It counts back from `total`, since whatever the ring lacks came before what it holds. */
  reader(total: number): RingReader {
    const blocks = this.#inOrder();
    const slots = new Float64Array(blocks.reduce((sum, block) => sum + block.length, 0));
    let end = 0;
    for (const block of blocks) {
      slots.set(block, end);
      end += block.length;
    }
    for (let at = end - 1, before = total; at > 0; at -= 2) {
      before -= slots[at]!;
      slots[at] = before;
    }
    return fixedRing(this.resolution, slots, this.since);
  }
}
