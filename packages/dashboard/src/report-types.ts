import type { Change } from '@tallyring/changes';
import type {
  BreakdownRow,
  Counts,
  Duration,
  Health,
  Loop,
  Peak,
  PendingRow,
  RouteStats,
  Stats,
  TimelineStep,
  TopKeys,
} from '@tallyring/core';

/** Which requests a report is about. */
export interface ReportFilter {
  method?: string;
  route?: string;
  labels?: Record<string, string>;
}

export interface ReportQuery {
  /** Any window of `stats`. Default: `'1m'`. */
  window?: Duration | undefined;
  filter?: ReportFilter | undefined;
  /** Lists only the routes whose method and route hold this text, in any case. */
  search?: string | undefined;
}

export interface LabelBreakdown {
  name: string;
  /** Busiest first, chosen as `routes` are. */
  values: BreakdownRow[];
  /** How many more values had traffic. */
  omitted: number;
}

/** Counts are since `startTime`. */
export interface LimiterReport {
  name: string;
  startTime: number;
  policies: { name: string; limit: number; windowMs: number }[];
  decisions: { policy: string; outcome: 'allowed' | 'refused'; count: number }[];
  /** `null` while Redis is away. */
  keys: number | null;
  maxKeys: number;
  overflowed: number;
  dropped: number;
  /** Only once a wrong proxy setting has been seen: what to set. */
  warning?: string;
  /** Only for a limiter on Redis. */
  fallback?: { active: boolean; decisions: number };
}

export interface AggregateReport {
  name: string;
  /** `null` if the aggregate failed or did not answer in time. */
  reading: {
    kind: 'meter' | 'collection' | 'mean';
    /** Whether every process reads the same figures. */
    shared: boolean;
    /** `null` for all time. A calendar's has its `unit` and `timeZone`. */
    period: {
      start: number;
      end: number;
      unit?: 'day' | 'week' | 'month';
      timeZone?: string;
    } | null;
    /** The heaviest keys first. A last row, `(other)`, adds up the `omitted` ones. */
    rows: { key: string; figures: Record<string, number> }[];
    omitted: number;
    refused: number;
  } | null;
}

/** The event loops in one step. Each figure is the worst thread's, or `null` if none ran. */
export interface LoopStep {
  start: number;
  /** From 0 to 1. */
  utilization: number | null;
  /** The longest, in milliseconds. */
  delay: number | null;
}

/** The body of `stats.json`. Later releases may add fields, and keep these. */
export interface Report {
  /** Where every window ends, in epoch milliseconds. */
  time: number;
  /** When counting began, in epoch milliseconds. */
  startTime: number;
  /** Arrivals. Like `inFlight`, `history`, `peak`, `top` and `health`, they are never filtered. */
  counts: Counts;
  inFlight: number;
  /** Arrivals in 60 clock seconds and 60 clock minutes, oldest first. The last holds `time`. */
  history: { seconds: number[]; minutes: number[] };
  /** The window that was asked for, in its largest whole unit, such as `'30s'`, `'5m'` or `'24h'`. */
  window: string;
  /** How much of the window had passed since counting began, at least 1 s. Divide by it for rates. */
  spanMs: number;
  /** Applies to `changes`, `earlierChanges`, `stats`, `timeline`, `routes` and `labels`. */
  filter: ReportFilter;
  /** The changes that reach into the window, most serious first. At most 50. */
  changes: Change[];
  /** The changes of the last hour that ended before the window, most serious first. At most 50. */
  earlierChanges: Change[];
  /** In the window, or in the last hour if the window is longer. */
  peak: Peak;
  stats: Stats;
  /** The length of a step of `timeline`: a second, a minute or an hour. */
  stepMs: number;
  /** Oldest first. The last step is still filling. */
  timeline: TimelineStep[];
  /**
   * Busiest first: the 100 busiest, and of the rest the 50 with most errors, the 50 slowest and
   * those in `changes`.
   */
  routes: RouteStats[];
  /** How many more routes had traffic and match `search`. They are counted in `stats`. */
  routesOmitted: number;
  /** One for each of the tally's labels. */
  labels: LabelBreakdown[];
  /** Requests in flight for over a second, oldest first, of the filter's route. At most 50 rows. */
  pending: PendingRow[];
  /** The 20 heaviest clients, over the nearest span that is kept: see its `spanMs`. */
  top: TopKeys;
  /** The event loops during the window, with the 50 routes that took most of them. It is never filtered. */
  loop: Loop & { timeline: LoopStep[] };
  health: Health;
  limiters: LimiterReport[];
  aggregates: AggregateReport[];
}
