export interface Counts {
  second: number;
  minute: number;
  hour: number;
  total: number;
}

export interface Bounds {
  min: number;
  max: number;
}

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
  /** How far back these figures really reach. */
  spanMs: number;
}

export interface Stats {
  count: number;
  /** Completions with a 5xx status. */
  errors: number;
  bytes: number;
  statuses: Record<string, number>;
  latency: Latency;
}

export interface RouteStats extends Stats {
  method: string;
  route: string;
}

export interface TopKeys {
  spanMs: number;
  /** Heaviest first. The true count is at most `count` and at least `count - error`. */
  keys: { key: string; count: number; error: number }[];
}

export interface SeriesRow {
  method: string;
  route: string;
  status: number;
  count: number;
  /** Seconds. */
  durationSum: number;
  /** How many took at most `le` seconds. The bucket for infinity is `count`. */
  buckets: { le: number; count: number }[];
}

export interface Health {
  /** Live threads that hold the tally. */
  threads: number;
  maxThreads: number;
  /** Series in use, not counting those of `(other)`. */
  series: number;
  maxSeries: number;
  /** Completions that went to `(other)`. */
  overflowed: number;
  /** Bad values that were dropped, and calls of the user's functions that threw. */
  dropped: number;
  /** A fleet's processes. */
  members?: MemberHealth[];
  /** A fleet's store is failing or has just lost records, so another process may know higher totals. */
  outdated?: boolean;
}

export interface MemberHealth {
  id: string;
  /** The age of the member's latest record. */
  stalenessMs: number;
  /** Whether it is too late to hold the fleet's time back. */
  stale: boolean;
}
