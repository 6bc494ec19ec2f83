import { fixedMarks, periodStart, type Timeline } from '@tallyring/core/internal';
import type { ArrivalsRow } from '../format/schema.ts';
import { toSteps } from '../format/steps.ts';

/** Short rows can be written and read between requests. */
const NUMBERS_PER_ROW = 4096;

/** Arrivals by period, at one resolution, from any number of lanes or members. */
export class ArrivalRing {
  readonly resolution: number;
  /** Arrivals before this time may be missing, and known only to a coarser ring. */
  since = -Infinity;
  /** Pairs in time order: a period's first arrival, and its count. */
  readonly #slots: number[] = [];

  constructor(resolution: number) {
    this.resolution = resolution;
  }

  /** Takes pairs of a time and a count, in time order. */
  add(pairs: readonly number[]): void {
    if (pairs.length === 0) return;
    const later = this.#slots.splice(this.#indexOf(pairs[0] as number));
    let old = 0;
    for (let at = 0; at < pairs.length; at += 2) {
      const time = pairs[at] as number;
      for (; old < later.length && (later[old] as number) <= time; old += 2) this.#push(later, old);
      this.#push(pairs, at);
    }
    for (; old < later.length; old += 2) this.#push(later, old);
  }

  #push(pairs: readonly number[], at: number): void {
    const slots = this.#slots;
    const time = pairs[at] as number;
    const count = pairs[at + 1] as number;
    const last = slots.length - 2;
    if (last >= 0 && (slots[last] as number) >= periodStart(time, this.resolution)) {
      (slots[last + 1] as number) += count;
    } else slots.push(time, count);
  }

  /** Where the slots of the period that holds `time`, and of later ones, begin. */
  #indexOf(time: number): number {
    const start = periodStart(time, this.resolution);
    let low = 0;
    let high = this.#slots.length / 2;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#slots[middle * 2] as number) < start) low = middle + 1;
      else high = middle;
    }
    return low * 2;
  }

  dropBefore(time: number): void {
    const newest = this.#slots.splice(0, this.#indexOf(time)).at(-2);
    if (newest === undefined) return;
    this.since = Math.max(this.since, periodStart(newest, this.resolution) + this.resolution);
  }

  *rows(): Generator<ArrivalsRow> {
    const since = this.since === -Infinity ? null : this.since;
    if (this.#slots.length === 0 && since !== null) yield ['arrivals', this.resolution, since, []];
    for (let at = 0; at < this.#slots.length; at += NUMBERS_PER_ROW) {
      const steps = toSteps(this.#slots.slice(at, at + NUMBERS_PER_ROW));
      yield ['arrivals', this.resolution, since, steps];
    }
  }

  /** Counts back from `total`, since whatever the ring lacks came before what it holds. */
  marks(total: number): Timeline['rings'][number] {
    const slots = new Float64Array(this.#slots);
    for (let at = slots.length - 1, before = total; at > 0; at -= 2) {
      before -= slots[at] as number;
      slots[at] = before;
    }
    return fixedMarks(this.resolution, slots, this.since);
  }
}
