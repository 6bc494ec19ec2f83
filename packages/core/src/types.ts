import type { Worker } from 'node:worker_threads';
import type { Clock } from './clock.ts';
import type { Duration } from './duration.ts';
import type {
  Bounds,
  Counts,
  Health,
  Peak,
  RouteStats,
  SeriesRow,
  Stats,
  TopKeys,
} from './results.ts';

export interface TallyOptions {
  /** Epoch milliseconds, for tests and replays. Default: the process's monotonic clock. */
  clock?: Clock | undefined;
  /** Windows up to this long are exact to the millisecond. At most `'1h'`. Default `'1m'`. */
  exactWindow?: Duration | undefined;
  /** How many threads may hold the tally at once. Default: twice the cores, at least 16. */
  maxThreads?: number | undefined;
  /** Combinations of method, route and status kept apart; the rest is `(other)`. Default 2000. */
  maxSeries?: number | undefined;
  /** The exported histogram's upper bounds, in seconds. Default: prom-client's. */
  buckets?: readonly number[] | undefined;
}

export interface Completion {
  method: string | undefined;
  /** The route's pattern, such as `/users/:id`. Without one: `(unmatched)`. */
  route: string | undefined;
  status: number;
  /** The size of the response. */
  bytes?: number | undefined;
  /** Names the client, for `top`. */
  key?: string | number | null | undefined;
}

export interface StatsFilter {
  method?: string | undefined;
  route?: string | undefined;
}

/** The questions that a tally and a snapshot both answer. */
export interface Reads {
  /** Arrivals in the last second, minute and hour and in all, at one instant. */
  counts(): Counts;
  /** Arrivals in any window up to 60 h. Beyond `exactWindow`, interpolated within `bounds`. */
  count(window: Duration): number;
  /** A range that is sure to hold the true count. */
  bounds(window: Duration): Bounds;
  /** The highest `count('1s')` during a window of up to 1 h, and when it was first reached. */
  peak(window: Duration): Peak;
  /** Arrivals in steps aligned to the clock, oldest first. The last step is still filling. */
  history(window: Duration, step: Duration): number[];
  /** Requests begun and not ended, on live threads. */
  inFlight(): number;
  /** Completions in the last `'1m'` or `'1h'`. */
  stats(window: Duration, filter?: StatsFilter): Stats;
  /** `stats` for each method and route of the last `'1m'` or `'1h'`, busiest first. */
  routes(window: Duration): RouteStats[];
  /** The `n` heaviest clients of the last `'1m'` or `'1h'`. Default 10. */
  top(window: Duration, n?: number): TopKeys;
  /** Lifetime totals by method, route and status, for exporters. */
  series(): SeriesRow[];
  health(): Health;
}

/**
 * `counts` serves `counts()` and `peak('1m')` alone, and `arrivals` every read of arrivals.
 * `stats` serves `routes` too. `inFlight` and `health` are in every snapshot.
 */
export type SnapshotPart =
  'counts' | 'arrivals' | 'series' | `${'stats' | 'top'}${'' | ':1m' | ':1h'}`;

export interface SnapshotOptions {
  /** The parts to copy. Default: all. */
  include?: readonly SnapshotPart[] | undefined;
}

/** An immutable copy, whose windows all end at `time`. */
export interface Snapshot extends Reads {
  readonly time: number;
}

/** A tally or a fleet. */
export interface Source {
  snapshot(options?: SnapshotOptions): Snapshot | Promise<Snapshot>;
}

/** Opaque. Pass it to another thread through `workerData` or `postMessage`. */
export interface TallyHandle {
  readonly format: 'tallyring';
}

export interface WatchOptions {
  window: Duration;
  /** The state turns `'above'` when the count exceeds this. */
  above: number;
  /** The state turns `'below'` again when the count is at most this. Default: `above`. */
  below?: number | undefined;
}

export interface WatchEvent {
  state: 'above' | 'below';
  count: number;
}

/** Writes never throw: a bad value is dropped, and counted in `health().dropped`. */
export interface Tally extends Reads {
  /** `n` requests arrived now. Default 1. */
  add(n?: number): void;
  /** One request arrived and is in flight. Pass the result to `end`. */
  begin(): number;
  /** The request completed. Call it once, on the thread that called `begin`. */
  end(started: number, completion: Completion): void;
  snapshot(options?: SnapshotOptions): Snapshot;
  /** A handle for `attachTally`. Name the worker if it was started before this tally existed. */
  share(worker?: Worker): TallyHandle;
  /** Calls `listener` each time the count crosses a threshold. Returns a function that stops it. */
  watch(options: WatchOptions, listener: (event: WatchEvent) => unknown): () => void;
  /** Gives up this thread's place. What it counted stays. */
  close(): void;
}
