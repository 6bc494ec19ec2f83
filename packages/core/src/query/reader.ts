// What the queries read. Shared memory is one reader; a fleet's merged records are another.
import type { Histogram } from '../histogram/histogram.ts';
import type { Period } from '../histogram/period.ts';
import type { SeriesName } from '../labels.ts';
import { HOUR, MINUTE, SECOND } from '../options/duration.ts';
import type { Work } from '../pacing.ts';
import type { Health, PendingRow, SeriesRow } from '../results.ts';

/** The period lengths of the arrival rings, finest first. */
export const RESOLUTIONS: readonly number[] = [1, SECOND, MINUTE, HOUR];

/** One level of a series' history: periods of one length, for windows up to `window`. */
export interface Tier {
  readonly index: number;
  readonly name: '1m' | '1h' | '24h';
  readonly period: number;
  readonly window: number;
}

export const TIERS: readonly [Tier, Tier, Tier] = [
  { index: 0, name: '1m', period: SECOND, window: MINUTE },
  { index: 1, name: '1h', period: MINUTE, window: HOUR },
  { index: 2, name: '24h', period: HOUR, window: 24 * HOUR },
];

/** A window of `top`, which is kept in 6 slices. */
export interface KeyWindow {
  readonly name: '1m' | '1h';
  readonly window: number;
  readonly slice: number;
}

export const KEY_WINDOWS: readonly [KeyWindow, KeyWindow] = [
  { name: '1m', window: MINUTE, slice: 10 * SECOND },
  { name: '1h', window: HOUR, slice: 10 * MINUTE },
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

export interface RingReader {
  readonly resolution: number;
  /** A fleet's store has lost some arrivals before this time. They count as older than any slot. */
  readonly lostUntil?: number | undefined;
  run(): Run;
  /** Whether what was read from the run, just now, had not been overwritten. */
  intact(run: Run): boolean;
}

/** The arrivals of one shard, or of a fleet. */
export interface ArrivalLog {
  total(): number;
  /** One for each of `RESOLUTIONS`. */
  readonly rings: readonly RingReader[];
}

export interface SeriesHistory {
  readonly name: SeriesName;
  /**
   * Adds what completed in the tier's periods that start from `from` to `to`, each to the period
   * that `target` gives for its start. One start may come several times, in any order. `target` must
   * not read any history itself.
   */
  addHistory(tier: Tier, from: number, to: number, target: (start: number) => Period): void;
}

export interface Exemplar {
  readonly traceId: string;
  readonly seconds: number;
  /** Epoch milliseconds. */
  readonly time: number;
}

/** A series' figures since it began. They only grow, and `buckets` and `exponential` agree. */
export interface Lifetime extends Pick<SeriesRow, 'count' | 'bytes' | 'durationSum' | 'buckets'> {
  readonly name: SeriesName;
  /** Epoch milliseconds, by the wall clock. */
  readonly startTime: number;
  /** By `lifetimeBinOf`. Its total is `count`. */
  readonly exponential: Histogram;
  /** The latest for each of `buckets`, and then for infinity. Empty if there never was one. */
  readonly exemplars: readonly (Exemplar | undefined)[];
}

export interface Series extends SeriesHistory {
  /**
   * Set if it stands for evicted series: their completions. Its lifetime is empty, and it may share its
   * name with another.
   */
  readonly evicted?: number | undefined;
  /**
   * A copy. Its `count` may be 0 while the series' first completion is being written. It may overwrite
   * `spare`, an earlier result of the same reader that has a count.
   */
  lifetime(spare?: Lifetime): Lifetime;
}

export interface KeyEntry {
  readonly key: string;
  /** The key's true count is from `count - error` to `count`. */
  readonly count: number;
  readonly error: number;
  /** Of the requests that are sure to be the key's: how many were 2xx, 3xx, 4xx and 5xx, and then 429. */
  readonly statuses: readonly number[];
  /** Its most frequent routes, with their counts. */
  readonly routes: readonly (readonly [route: string, count: number])[];
}

/** A summary of the keys in one slice of time. The true count of any other is at most `floor`. */
export interface KeySlice {
  readonly start: number;
  readonly floor: number;
  readonly keys: readonly KeyEntry[];
}

export type RouteTime = [method: string, route: string, ms: number];

/** One thread's event loop during one period. Amounts are milliseconds. */
export interface LoopPeriod {
  /** The same in each of that thread's periods. */
  thread: string;
  start: number;
  /** How much of the period was observed. */
  elapsed: number;
  busy: number;
  /** The longest delay. */
  max: number;
  /** Pairs: a bin by `lifetimeBinOf`, and how many ticks were that late. */
  delays: number[];
  /** The busy time during which routes were sampled. */
  sampled: number;
  routes: RouteTime[];
}

/** What a fleet needs of a limiter or an aggregate. */
export interface Summarisable {
  readonly kind: string;
  readonly name: string;
  /** When its counters were 0, in epoch milliseconds. */
  readonly startTime: number;
  /** The same in each thread that reads these counters, so that a fleet counts them once. */
  readonly id: string;
  /** The fields of a reading that a fleet carries, with each counter as a `Counter`. Does no I/O. */
  summary(): object;
}

/** Marks a number that a fleet adds up over all its processes, past and present. */
export interface Counter {
  /** Tells it from the other counters of its summary. */
  readonly counter: string;
  readonly value: number;
}

export interface FleetCollectors {
  /** Has this process publish their summaries, if it is a member. */
  add(collectors: readonly Summarisable[]): void;
  /**
   * The summaries of one kind, by name: of those given, and of any others that members publish. Each
   * `Counter` has become the fleet's sum, and any other number is the highest.
   */
  summaries(kind: string, given?: readonly Summarisable[]): Map<string, object>;
}

export interface Reader {
  readonly exactWindow: number;
  /** The user's label names. Each series has a value for every one. */
  readonly labelNames: readonly string[];
  /** When counting began, in epoch milliseconds. */
  readonly startTime: number;
  /** The same by the wall clock. */
  readonly wallStartTime: number;
  /** What to add to any other time before it is shown or exported. */
  wallOffset(): number;
  /** The lifetime total of arrivals. */
  received(): number;
  /** Where the windows end, in whole epoch milliseconds. It never goes back. */
  now(): number;
  arrivalLogs(): readonly ArrivalLog[];
  /** Does in time slices what the next `health` or `series` would otherwise do all at once. */
  catchUp?(): Work<void>;
  inFlight(): number;
  /** Aged as at `time`. Several rows may share a method and route. */
  pending(time: number): PendingRow[];
  health(): Health;
  series(): readonly Series[];
  /** Only a fleet has them. */
  readonly collectors?: FleetCollectors | undefined;
  /**
   * No completion with that value of the route or a label is under `(other)` in a period that starts
   * after this time.
   */
  lastHidden(part: string, value: string): number;
  /** Whether a read that began at `time` may have lost a series, whose slot has been freed since. */
  isOutlasted?(time: number): boolean;
  /** Whether a fleet's store has lost completions of a period that starts from `from` and before `until`. */
  readonly hasLost?: ((tier: Tier, from: number, until: number) => boolean) | undefined;
  /** The slices that start from `from` to `to`. Several may share a start: one for each writer. */
  keySlices(window: KeyWindow, from: number, to: number): Iterable<KeySlice>;
  /** The periods that start from `from` to `to`, which is the present. The caller must not change them. */
  loopPeriods(tier: Tier, from: number, to: number): Iterable<LoopPeriod>;
}
