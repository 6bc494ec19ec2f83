// One lane's figures for one series: its name, if this lane registered it; count cells and latency
// slices for the minute and the hour; and the lifetime histogram.
//
// Assumes one writer. Guarantees that lifetime figures only grow. No count is stored beside the
// buckets or bins that it sums, so a read in mid-write cannot disagree with itself.
import { Buffer } from 'node:buffer';
import { SECOND } from '../duration.ts';
import { MAX_ROUTE_BYTES, METHODS, type SeriesName } from '../labels.ts';
import { binOf, binOfSample } from '../query/latency.ts';
import { type CountCell, type LatencySlice, ROLLING, type Rolling } from '../query/ledger.ts';
import { BLOCK, CELL, CELLS, SLICE, SLICES } from './layout.ts';
import { cellPosition, holds, periodsIn, restamp, slicePosition, stampOf } from './stamps.ts';
import { bytesAt, floatsAt, wordsAt } from './views.ts';

const { prepared: PREPARED, method: METHOD, status: STATUS, routeLength: LENGTH } = BLOCK.words;
const { cells: FIRST_CELL, slices: FIRST_SLICE, sum: SUM, buckets: BUCKETS } = BLOCK.floats;
const { count: CELL_COUNT, bytes: CELL_BYTES } = CELL;
const { sum: SLICE_SUM, min: SLICE_MIN, max: SLICE_MAX, bins: SLICE_BINS } = SLICE;

const cellAt = (rolling: Rolling, period: number) =>
  FIRST_CELL + cellPosition(rolling, period) * CELL.size;
const sliceAt = (rolling: Rolling, period: number) =>
  FIRST_SLICE + slicePosition(rolling, period) * SLICE.size;

/** Where in any block the completions of one second go. Worked out once a second. */
export class Cursor {
  readonly time: number;
  readonly until: number;
  readonly stamp: number;
  readonly minuteCell: number;
  readonly hourCell: number;
  readonly minuteSlice: number;
  readonly hourSlice: number;

  constructor(time: number) {
    const [minute, hour] = ROLLING;
    const second = Math.floor(time / SECOND);
    this.time = time;
    this.until = (second + 1) * SECOND;
    this.stamp = stampOf(second);
    this.minuteCell = cellAt(minute, Math.floor(time / minute.cell));
    this.hourCell = cellAt(hour, Math.floor(time / hour.cell));
    this.minuteSlice = sliceAt(minute, Math.floor(time / minute.slice));
    this.hourSlice = sliceAt(hour, Math.floor(time / hour.slice));
  }
}

/** One object, reused: V8 boxes a float that is an argument of a call which it does not inline. */
export interface Sample {
  time: number;
  milliseconds: number;
  /** The position in the exported histogram. */
  bucket: number;
  bytes: number;
}

export class SeriesBlock {
  readonly #floats: Float64Array;
  readonly #words: Int32Array;

  constructor(buffer: SharedArrayBuffer, at: number, bytes: number) {
    this.#floats = floatsAt(buffer, at, bytes);
    this.#words = wordsAt(buffer, at, bytes);
  }

  writeName({ method, route, status }: SeriesName): void {
    const encoded = Buffer.from(route);
    this.#routeBytes().set(encoded);
    this.#words[LENGTH] = encoded.length;
    this.#words[METHOD] = METHODS.indexOf(method);
    this.#words[STATUS] = status;
  }

  readName(): SeriesName {
    return {
      method: METHODS[this.#words[METHOD]!]!,
      route: Buffer.from(this.#routeBytes()).toString('utf8', 0, this.#words[LENGTH]),
      status: this.#words[STATUS]!,
    };
  }

  #routeBytes(): Uint8Array {
    const { buffer, byteOffset } = this.#words;
    return bytesAt(buffer as SharedArrayBuffer, byteOffset + BLOCK.routeAt, MAX_ROUTE_BYTES);
  }

  record(cursor: Cursor, sample: Sample): void {
    if (this.#words[PREPARED] !== cursor.stamp) this.#prepare(cursor);
    const floats = this.#floats;
    const { milliseconds, bucket, bytes } = sample;
    floats[BUCKETS + bucket]!++;
    floats[SUM]! += milliseconds;
    floats[cursor.minuteCell + CELL_COUNT]!++;
    floats[cursor.minuteCell + CELL_BYTES]! += bytes;
    floats[cursor.hourCell + CELL_COUNT]!++;
    floats[cursor.hourCell + CELL_BYTES]! += bytes;
    const bin = binOfSample(sample);
    this.#recordLatency(cursor.minuteSlice, sample, bin);
    this.#recordLatency(cursor.hourSlice, sample, bin);
  }

  #recordLatency(at: number, { milliseconds }: Sample, bin: number): void {
    const floats = this.#floats;
    // The range first: a reader copies only the bins that it spans.
    if (milliseconds < floats[at + SLICE_MIN]!) floats[at + SLICE_MIN] = milliseconds;
    if (milliseconds > floats[at + SLICE_MAX]!) floats[at + SLICE_MAX] = milliseconds;
    floats[at + SLICE_SUM]! += milliseconds;
    this.#words[(at + SLICE_BINS) * 2 + bin]!++;
  }

  #prepare({ time, stamp }: Cursor): void {
    const floats = this.#floats;
    for (const rolling of ROLLING) {
      const cellPeriod = Math.floor(time / rolling.cell);
      const cell = cellAt(rolling, cellPeriod);
      restamp(this.#words, cell * 2, cellPeriod, () => floats.fill(0, cell + 1, cell + CELL.size));
      const slicePeriod = Math.floor(time / rolling.slice);
      const slice = sliceAt(rolling, slicePeriod);
      restamp(this.#words, slice * 2, slicePeriod, () => {
        floats.fill(0, slice + 1, slice + SLICE.size);
        floats[slice + SLICE_MIN] = Infinity;
      });
    }
    // Last, so that a successor does again whatever was left undone.
    this.#words[PREPARED] = stamp;
  }

  /** Whether this lane has ever recorded the series. */
  used(): boolean {
    return this.#words[PREPARED] !== 0;
  }

  /** Adds the lifetime count of each bucket to `counts`, and gives the sum in milliseconds. */
  addLifetime(counts: Float64Array): number {
    for (let bucket = 0; bucket < counts.length; bucket++) {
      counts[bucket]! += this.#floats[BUCKETS + bucket]!;
    }
    return this.#floats[SUM]!;
  }

  copyCells(rolling: Rolling, from: number, to: number, into: CountCell[]): void {
    const [first, last] = periodsIn(from, to, rolling.cell, CELLS);
    for (let period = first; period <= last; period++) {
      const at = cellAt(rolling, period);
      if (!holds(this.#words, at * 2, period)) continue;
      const count = this.#floats[at + CELL_COUNT]!;
      const bytes = this.#floats[at + CELL_BYTES]!;
      if (holds(this.#words, at * 2, period))
        into.push({ start: period * rolling.cell, count, bytes });
    }
  }

  copyLatencies(rolling: Rolling, from: number, to: number, into: LatencySlice[]): void {
    const [first, last] = periodsIn(from, to, rolling.slice, SLICES);
    for (let period = first; period <= last; period++) {
      const at = sliceAt(rolling, period);
      if (!holds(this.#words, at * 2, period)) continue;
      const min = this.#floats[at + SLICE_MIN]!;
      const max = this.#floats[at + SLICE_MAX]!;
      const sum = this.#floats[at + SLICE_SUM]!;
      if (min > max) continue;
      const firstBin = binOf(min);
      const binsAt = (at + SLICE_BINS) * 2;
      const bins = this.#words.slice(binsAt + firstBin, binsAt + binOf(max) + 1);
      if (!holds(this.#words, at * 2, period)) continue;
      into.push({ start: period * rolling.slice, sum, min, max, firstBin, bins });
    }
  }
}
