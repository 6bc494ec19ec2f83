// What the queries read. Shared memory is one ledger; a fleet's merged records are another.
import { HOUR, MINUTE, SECOND } from '../duration.ts';
import type { SeriesName } from '../labels.ts';
import type { Health, SeriesRow } from '../results.ts';

/** The period lengths of the arrival rings, finest first. */
export const RESOLUTIONS: readonly number[] = [1, SECOND, MINUTE, HOUR];

/** Completions are counted in 60 cells a window; latencies and keys are kept in 6 slices. */
export interface Rolling {
  readonly name: '1m' | '1h';
  readonly window: number;
  readonly cell: number;
  readonly slice: number;
}

export const ROLLING: readonly [Rolling, Rolling] = [
  { name: '1m', window: MINUTE, cell: SECOND, slice: 10 * SECOND },
  { name: '1h', window: HOUR, cell: MINUTE, slice: 10 * MINUTE },
];

/**
 * Slots `first` to `end - 1`, in time order. Slot `i` is two numbers at `(i & mask) * 2`: a time,
 * and the total of arrivals before that time. There is at most one slot a period, and every
 * arrival lies between a slot's time and the end of that slot's period.
 */
export interface Run {
  readonly slots: Float64Array;
  readonly mask: number;
  readonly first: number;
  readonly end: number;
  /** The run tells of every time from this one on. Minus infinity if no slot was ever dropped. */
  readonly since: number;
}

export interface Marks {
  readonly resolution: number;
  run(): Run;
  /** Whether what was read from the run, just now, had not been overwritten. */
  intact(run: Run): boolean;
}

/** The arrivals of one lane or member. */
export interface Timeline {
  total(): number;
  /** One for each of `RESOLUTIONS`. */
  readonly rings: readonly Marks[];
}

export interface CountCell {
  readonly start: number;
  readonly count: number;
  readonly bytes: number;
}

/** `bins[i]` counts the latencies that `binOf` puts at `firstBin + i`. */
export interface LatencySlice {
  readonly start: number;
  readonly sum: number;
  readonly min: number;
  readonly max: number;
  readonly firstBin: number;
  readonly bins: ArrayLike<number>;
}

/** A key's true count is from `count - error` to `count`. That of any other is at most `floor`. */
export interface KeySlice {
  readonly start: number;
  readonly floor: number;
  readonly keys: readonly { key: string; count: number; error: number }[];
}

/**
 * Ranges select by `start`, both ends included. Several results may share a start, one for each
 * lane or member. A result never changes afterwards.
 */
export interface RecentSeries extends SeriesName {
  cells(rolling: Rolling, from: number, to: number): CountCell[];
  latencies(rolling: Rolling, from: number, to: number): LatencySlice[];
}

export interface Ledger {
  readonly exactWindow: number;
  /** The lifetime total of arrivals. */
  received(): number;
  /** Where the windows end, in whole epoch milliseconds. It never goes back. */
  now(): number;
  timelines(): readonly Timeline[];
  inFlight(): number;
  health(): Health;
  series(): SeriesRow[];
  /** One for each series. */
  recent(): readonly RecentSeries[];
  keySlices(rolling: Rolling, from: number, to: number): KeySlice[];
}
