import type { Worker } from 'node:worker_threads';
import type { Clock } from './clock.ts';
import type { Duration } from './options/duration.ts';
import type {
  Bounds,
  BreakdownRow,
  Counts,
  Health,
  Loop,
  Peak,
  PendingRow,
  RouteStats,
  SeriesRow,
  Stats,
  TimelineStep,
  TopKeys,
} from './results.ts';

export interface TallyOptions {
  /** Epoch milliseconds, for tests and replays. Default: the process's monotonic clock. */
  clock?: Clock | undefined;
  /** Windows up to this long are exact to the millisecond. At most `'1h'`. Default `'1m'`. */
  exactWindow?: Duration | undefined;
  /** How many threads may hold the tally at once. Default: twice the cores, at least 16. */
  maxThreads?: number | string | undefined;
  /**
   * How many combinations of method, route, status and labels are kept apart. The rest is counted
   * under `(other)`. Default 2000.
   */
  maxSeries?: number | string | undefined;
  /** Up to 8 names to count by, such as `['tenant']`. */
  labels?: readonly string[] | undefined;
  /** How many values each label keeps apart: the heaviest. The rest is counted as `(other)`. Default 100. */
  maxLabelValues?: number | string | undefined;
  /** The exported histogram's upper bounds, in seconds. Default: prom-client's. */
  buckets?: readonly (number | string)[] | undefined;
}

/** Values for the tally's `labels`. Each is stored as text, and a missing one as `''`. */
export type Labels = Readonly<Record<string, string | number | boolean | null | undefined>>;

/** How a request ended. */
export interface Completion {
  method: string | undefined;
  /** The route's pattern, such as `/users/:id`. Without one: `(unmatched)`. */
  route: string | undefined;
  status: number;
  /** The size of the response. */
  bytes?: number | undefined;
  /** Names the client, for `top`. */
  key?: string | number | null | undefined;
  labels?: Labels | null | undefined;
  /** Exported as an exemplar of the request's latency bucket. Up to 64 printable ASCII characters, with no space, `"`, `\` or `}`. */
  traceId?: string | null | undefined;
}

/** Selects completions. One must match every field that is given. */
export interface StatsFilter {
  method?: string | undefined;
  /** The route's pattern, such as `/users/:id`. */
  route?: string | undefined;
  /** One status, or a class such as `'5xx'`. */
  status?: number | string | undefined;
  labels?: Labels | undefined;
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
  /** Requests that adapters have had in flight for over a second, oldest first. */
  pending(): PendingRow[];
  /**
   * Completions in a window of whole seconds up to `'1m'`, whole minutes up to `'1h'`, or whole
   * hours up to `'24h'`. The last of those units is still filling.
   *
   * @example
   * tally.stats('5m', { route: '/orders', labels: { tenant: 'acme' } }).latency.p99;
   */
  stats(window: Duration, filter?: StatsFilter): Stats;
  /** `stats` for each method and route, busiest first. */
  routes(window: Duration, filter?: StatsFilter): RouteStats[];
  /** `stats` for each value of `by`, busiest first: `'method'`, `'route'`, `'status'` or a label. */
  breakdown(window: Duration, by: string, filter?: StatsFilter): BreakdownRow[];
  /**
   * `stats` for each step of the window, aligned to the clock and oldest first. The step is in the
   * window's unit, as in `timeline('1m', '10s')` or `timeline('1h', '5m')`.
   */
  timeline(window: Duration, step: Duration, filter?: StatsFilter): TimelineStep[];
  /**
   * How busy and how late the event loops were, and which routes kept them so, in a window of `stats`.
   *
   * @example
   * tally.loop('1m'); // { utilization: 0.98, delay: { p50, p99, max }, routes: [{ method, route, share }] }
   */
  loop(window: Duration): Loop;
  /** The `n` heaviest clients of the last `'1m'` or `'1h'`. Default 10. */
  top(window: Duration, n?: number | string): TopKeys;
  /** Lifetime totals by method, route, status and labels. */
  series(): SeriesRow[];
  /** How close the tally is to its limits, and what it had to drop. */
  health(): Health;
}

/**
 * `counts` serves `counts()` and `peak('1m')` alone, and `arrivals` every read of arrivals.
 * `stats` serves `routes`, `breakdown`, `timeline` and `loop` too: `stats:1m` for windows in seconds,
 * `stats:1h` in minutes, `stats:24h` in hours. `inFlight`, `pending`, `health` and `loop` in seconds are
 * in every snapshot.
 */
export type SnapshotPart =
  'counts' | 'arrivals' | 'series' | 'stats:24h' | `${'stats' | 'top'}${'' | ':1m' | ':1h'}`;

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

export interface WatchOptions {
  /** For `'arrivals'`, any window of `count`. For the other metrics, any window of `stats`. */
  window: Duration;
  /**
   * What is watched: `'arrivals'` (the default), `'errorRate'` (the share of completions that were
   * 5xx, from 0 to 1), or a percentile of latency in milliseconds.
   */
  metric?: 'arrivals' | 'errorRate' | 'p50' | 'p90' | 'p95' | 'p99' | undefined;
  /** The state turns `'above'` when the metric exceeds this. */
  above: number | string;
  /** The state turns `'below'` again when the metric is at most this. Default: `above`. */
  below?: number | string | undefined;
  /** Watches only the completions that match. Not for `'arrivals'`. */
  filter?: StatsFilter | undefined;
  /**
   * The completions that the window needs for the state to turn `'above'`. With fewer than half as
   * many, it turns `'below'` again. Not for `'arrivals'`. Default 1.
   */
  minCount?: number | string | undefined;
}

export interface WatchEvent {
  state: 'above' | 'below';
  /** The metric. `null` for an error rate or a latency if the window has no completion. */
  value: number | null;
  /** The requests in the window: arrivals, or for the other metrics the completions that match. */
  count: number;
  /** There if some of those completions may have been counted under `(other)`. */
  partial?: true;
}

/** Opaque. Pass it to another thread through `workerData` or `postMessage`. */
export interface TallyHandle {
  readonly format: 'tallyring';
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
  /** Calls `listener` each time a metric crosses a threshold. Returns a function that stops it. */
  watch(options: WatchOptions, listener: (event: WatchEvent) => unknown): () => void;
  /** Gives up this thread's place. What it counted stays. */
  close(): void;
}
