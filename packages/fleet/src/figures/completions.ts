import type { CountCell, LatencySlice, Rolling } from '@tallyring/core/internal';
import type { Completions, Slice } from '../format/schema.ts';
import { binsToSteps, fromSteps } from '../format/steps.ts';

interface OpenSlice {
  sum: number;
  min: number;
  max: number;
  firstBin: number;
  bins: Float64Array;
}

/** One series' cells and latency slices for one window, by period. */
export class RollingCompletions {
  readonly #rolling: Rolling;
  readonly #cells = new Map<number, CountCell>();
  readonly #slices = new Map<number, OpenSlice>();

  constructor(rolling: Rolling) {
    this.#rolling = rolling;
  }

  get empty(): boolean {
    return this.#cells.size + this.#slices.size === 0;
  }

  add([cells, slices]: Completions): void {
    for (let at = 0; at < cells.length; at += 3) {
      const period = cells[at] as number;
      const before = this.#cells.get(period);
      this.#cells.set(period, {
        start: period * this.#rolling.cell,
        count: (cells[at + 1] as number) + (before?.count ?? 0),
        bytes: (cells[at + 2] as number) + (before?.bytes ?? 0),
      });
    }
    for (const slice of slices) this.#addSlice(slice);
  }

  #addSlice([period, sum, min, max, steps]: Slice): void {
    const pairs = fromSteps(steps);
    const [lowest] = pairs;
    if (lowest === undefined) return;
    let slice = this.#slices.get(period);
    if (!slice) {
      slice = { sum: 0, min, max, firstBin: lowest, bins: new Float64Array(0) };
      this.#slices.set(period, slice);
    }
    const firstBin = Math.min(slice.firstBin, lowest);
    const end = Math.max(slice.firstBin + slice.bins.length, (pairs.at(-2) as number) + 1);
    if (end - firstBin > slice.bins.length) {
      const wider = new Float64Array(end - firstBin);
      wider.set(slice.bins, slice.firstBin - firstBin);
      slice.bins = wider;
      slice.firstBin = firstBin;
    }
    for (let at = 0; at < pairs.length; at += 2) {
      (slice.bins[(pairs[at] as number) - firstBin] as number) += pairs[at + 1] as number;
    }
    slice.sum += sum;
    slice.min = Math.min(slice.min, min);
    slice.max = Math.max(slice.max, max);
  }

  /** Keeps what a window that ends at `time` or later reads. */
  age(time: number): void {
    const { window, cell, slice } = this.#rolling;
    for (const period of this.#cells.keys()) {
      if (period * cell <= time - window) this.#cells.delete(period);
    }
    for (const period of this.#slices.keys()) {
      if (period * slice <= time - window - slice) this.#slices.delete(period);
    }
  }

  stored(): Completions {
    const cells: number[] = [];
    for (const [period, { count, bytes }] of this.#cells) cells.push(period, count, bytes);
    const slices = Array.from(this.#slices, ([period, slice]): Slice => {
      return [period, slice.sum, slice.min, slice.max, binsToSteps(slice.firstBin, slice.bins)];
    });
    return [cells, slices];
  }

  cells(from: number, to: number): CountCell[] {
    return [...this.#cells.values()].filter(({ start }) => start >= from && start <= to);
  }

  latencies(from: number, to: number): LatencySlice[] {
    const copies: LatencySlice[] = [];
    for (const [period, slice] of this.#slices) {
      const start = period * this.#rolling.slice;
      if (start >= from && start <= to) copies.push({ ...slice, start, bins: slice.bins.slice() });
    }
    return copies;
  }
}
