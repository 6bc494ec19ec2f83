/** Arrivals in the sliding second, minute and hour that end now, and since the start. */
export interface Counts {
  second: number;
  minute: number;
  hour: number;
  total: number;
  /** Set if a fleet's store has lost part of the hour, so that the windows may be short. */
  partial?: true;
}

/** The true count is at least `min` and at most `max`. */
export interface Bounds {
  min: number;
  max: number;
}

/** The most arrivals in any one sliding second, and when that second ended. */
export interface Peak {
  count: number;
  /** Epoch milliseconds; `null` if nothing arrived. */
  at: number | null;
}

/** Milliseconds. Each figure is `null` if there is no sample. */
export interface Latency {
  mean: number | null;
  max: number | null;
  p50: number | null;
  p90: number | null;
  p95: number | null;
  p99: number | null;
  /** The length of time that these figures cover. */
  spanMs: number;
}

/** The requests that completed in some stretch of time. */
export interface Stats {
  count: number;
  /** Completions with a 5xx status. */
  errors: number;
  /** The sum of the responses' sizes. */
  bytes: number;
  /** How many had each status, such as `{ 200: 95, 503: 5 }`. */
  statuses: Record<string, number>;
  latency: Latency;
  /** True if some completions that belong here may have been counted under `(other)`, or lost by a fleet's store. */
  partial: boolean;
}

export interface RouteStats extends Stats {
  method: string;
  route: string;
}

export interface BreakdownRow extends Stats {
  /** The method, route, status or label value that the row is for. A status is a number. */
  value: string | number;
}

export interface TimelineStep extends Stats {
  /** When the step begins, in epoch milliseconds. */
  start: number;
}

/** The requests of one method and route that have been in flight for over a second. */
export interface PendingRow {
  method: string;
  route: string;
  count: number;
  /** How long the oldest of them has been in flight. */
  oldestMs: number;
}

export interface TopKeys {
  /** The length of time that these figures cover. */
  spanMs: number;
  /** Heaviest first. */
  keys: {
    key: string;
    /** The client's requests. It may be too high by `error`, and is never too low. */
    count: number;
    /** The uncertainty of `count`: the true count is at least `count - error`. Not failed requests. */
    error: number;
    /** By class of status, for the `count - error` requests that are sure to be this client's. */
    statuses: Record<'2xx' | '3xx' | '4xx' | '5xx', number>;
    /** Of its 4xx, those with the status 429. */
    refused: number;
    /** The route that the client called most. `null` only in a fleet's records of format 1. */
    route: string | null;
  }[];
}

/** The lifetime totals of one combination of method, route, status and labels. */
export interface SeriesRow {
  method: string;
  route: string;
  status: number;
  /** A value for each of the tally's `labels`; `''` where the requests had none. */
  labels: Record<string, string>;
  count: number;
  /** The sum of the responses' sizes. */
  bytes: number;
  /** The sum of the latencies, in seconds. */
  durationSum: number;
  /** How many took at most `le` seconds. The bucket for infinity is `count`. */
  buckets: { le: number; count: number }[];
}

/** The event loops of the threads that count requests. Figures are `null` if none ran in the window. */
export interface Loop {
  /** The share of its time, from 0 to 1, that the busiest thread did not wait for events. */
  utilization: number | null;
  /** How late a timer was, in milliseconds. Each figure is that of the thread where it is highest. */
  delay: { p50: number | null; p99: number | null; max: number | null };
  /**
   * Each route's share of the busy time that was sampled, largest first. The route `(unattributed)`
   * has the rest. It is empty if no loop was busy enough to be sampled.
   */
  routes: { method: string; route: string; share: number }[];
}

export interface Health {
  /** Live threads that hold the tally. */
  threads: number;
  maxThreads: number;
  /** Series that count against `maxSeries`. Those that collect `(other)` do not. */
  series: number;
  maxSeries: number;
  /** Completions whose route or label went to `(other)`, because a limit was reached. */
  overflowed: number;
  /** The completions of series that have been evicted. With `series()`, they are all completions. */
  evicted: number;
  /** Bad values that were dropped, and calls of the user's functions that threw. */
  dropped: number;
  /** Requests that `shedLoad` shed, or with `enforce: false` would have. */
  shed: number;
  /** A fleet's processes. */
  members?: MemberHealth[];
  /** True if a fleet's totals may be too low or frozen. */
  outdated?: boolean;
  /** Why the fleet is `outdated`, as a sentence. Absent while it is not. */
  reason?: string;
}

export interface MemberHealth {
  id: string;
  host: string;
  pid: number;
  /** The member's own completions in the last minute: how many, how many were 5xx, and p99 in ms. */
  minute: { count: number; errors: number; p99: number | null };
  /** The age of the member's latest state. */
  stalenessMs: number;
  /** True if this member has not published for two intervals. */
  stale: boolean;
}
