import type {
  Counts,
  Health,
  Peak,
  RouteStats,
  Snapshot,
  SnapshotPart,
  Stats,
  TopKeys,
} from '@tallyring/core';

export type ReportWindow = '1m' | '1h';

/** The body of `stats.json`. Later releases may add fields, and keep these. */
export interface DashboardStats {
  /** Where every window ends, in epoch milliseconds. */
  time: number;
  counts: Counts;
  inFlight: number;
  /** Arrivals in 60 clock seconds and 60 clock minutes, oldest first. The last holds `time`. */
  history: { seconds: number[]; minutes: number[] };
  /** What `peak`, `stats`, `routes` and `top` cover. */
  window: ReportWindow;
  peak: Peak;
  stats: Stats;
  /** Busiest first: the 100 busiest, and of the rest the 50 with most errors and the 50 slowest. */
  routes: RouteStats[];
  /** How many more routes had traffic. They are counted in `stats`. */
  routesOmitted: number;
  /** The 20 heaviest clients. */
  top: TopKeys;
  health: Health;
}

const BUSIEST_ROUTES = 100;
const WORST_ROUTES = 50;
const CLIENTS = 20;

export const partsFor = (window: ReportWindow): SnapshotPart[] => [
  'arrivals',
  `stats:${window}`,
  `top:${window}`,
];

/** The route behind an incident is often a quiet one, so traffic alone does not decide. */
function chooseRoutes(routes: RouteStats[]): RouteStats[] {
  const quiet = routes.slice(BUSIEST_ROUTES);
  const worstBy = (measure: (route: RouteStats) => number) =>
    quiet
      .filter((route) => measure(route) > 0)
      .sort((a, b) => measure(b) - measure(a))
      .slice(0, WORST_ROUTES);
  const worst = new Set([
    ...worstBy((route) => route.errors),
    ...worstBy((route) => route.latency.p99 ?? 0),
  ]);
  return routes.filter((route, rank) => rank < BUSIEST_ROUTES || worst.has(route));
}

export function createReport(snapshot: Snapshot, window: ReportWindow): DashboardStats {
  const allRoutes = snapshot.routes(window);
  const routes = chooseRoutes(allRoutes);
  return {
    time: snapshot.time,
    counts: snapshot.counts(),
    inFlight: snapshot.inFlight(),
    history: { seconds: snapshot.history('1m', '1s'), minutes: snapshot.history('1h', '1m') },
    window,
    peak: snapshot.peak(window),
    stats: snapshot.stats(window),
    routes,
    routesOmitted: allRoutes.length - routes.length,
    top: snapshot.top(window, CLIENTS),
    health: snapshot.health(),
  };
}

/** Fractions are milliseconds, whose digits past the microsecond only make the body longer. */
export function serialise(report: DashboardStats): string {
  return JSON.stringify(report, (_, value) =>
    typeof value === 'number' && !Number.isInteger(value) ? Math.round(value * 1e3) / 1e3 : value,
  );
}
