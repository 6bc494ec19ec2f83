import { ChangeFinder, FINDER_PARTS } from '@tallyring/changes/internal';
import type { SnapshotPart, Source, Stats } from '@tallyring/core';
import { checkSource, HOUR, MINUTE, runPaced, SECOND, type Work } from '@tallyring/core/internal';
import {
  arrivalsOf,
  counts,
  history,
  isOfRoutes,
  loopOf,
  matcherOf,
  openSource,
  peakOf,
  pendingOf,
  type Reader,
  selectionOf,
  spanOf,
} from '@tallyring/core/internal/query';
import { readClients } from './clients.ts';
import { fleetLimiters } from './collectors.ts';
import { readCompletions } from './completions.ts';
import { readLoopTimeline } from './loop-timeline.ts';
import { markPartial } from './partial.ts';
import { parseQuery, type Query } from './query.ts';
import type { Report, ReportQuery } from './report-types.ts';
import { groupByRoute, routeKey } from './route-groups.ts';

const BUSIEST_ROWS = 100;
const WORST_ROWS = 50;
const PENDING_ROWS = 50;

/** Busiest first. What is behind an incident is often quiet, so traffic alone does not decide. */
function* chooseRows<Row extends Stats>(
  rows: Row[],
  nameOf: (row: Row) => string,
  isWanted: (row: Row) => boolean = () => false,
): Work<Row[]> {
  rows.sort((a, b) => b.count - a.count || (nameOf(a) < nameOf(b) ? -1 : 1));
  const worst = new Set<Row>();
  for (const measure of [(row: Row) => row.errors, (row: Row) => row.latency.p99 ?? 0]) {
    yield;
    const quiet = rows.slice(BUSIEST_ROWS).filter((row) => measure(row) > 0);
    quiet.sort((a, b) => measure(b) - measure(a));
    for (const row of quiet.slice(0, WORST_ROWS)) worst.add(row);
  }
  yield;
  return rows.filter((row, rank) => rank < BUSIEST_ROWS || worst.has(row) || isWanted(row));
}

function* readArrivals(reader: Reader, windowMs: number) {
  const arrivals = arrivalsOf(reader);
  const figures = { time: arrivals.time, counts: counts(arrivals), inFlight: reader.inFlight() };
  const peak = yield* peakOf(arrivals, Math.min(windowMs, HOUR));
  const seconds = history(arrivals, MINUTE, SECOND);
  yield;
  return { ...figures, history: { seconds, minutes: history(arrivals, HOUR, MINUTE) }, peak };
}

/** Changes and `startTime` are by the wall clock already. */
function byWallClock(offset: number, report: Report): Report {
  const { time, peak, timeline, loop } = report;
  const moved = <Step extends { start: number }>(step: Step) => ({
    ...step,
    start: step.start + offset,
  });
  return {
    ...report,
    time: time + offset,
    peak: { ...peak, at: peak.at === null ? null : peak.at + offset },
    timeline: timeline.map(moved),
    loop: { ...loop, timeline: loop.timeline.map(moved) },
  };
}

/** What the report reads, if it has to come from a snapshot. */
export function partsFor({ window }: Query): SnapshotPart[] {
  return ['arrivals', ...FINDER_PARTS, spanOf(0, window).tier.name === '1m' ? 'top:1m' : 'top:1h'];
}

/** Without the limiters and aggregates that a dashboard is given. */
export function* createReport(reader: Reader, query: Query, finder: ChangeFinder): Work<Report> {
  const { window, filter, search } = query;
  const windowMs = spanOf(0, window).length;
  yield* reader.catchUp?.() ?? [];
  const arrivals = yield* readArrivals(reader, windowMs);
  const { time } = arrivals;
  const span = spanOf(time, window);
  yield;
  const health = reader.health();
  yield;
  const selection = selectionOf(reader, filter);
  const pending = pendingOf(reader, time)
    .filter((row) => isOfRoutes(selection, row))
    .slice(0, PENDING_ROWS);
  const loop = yield* loopOf(reader, time, window);
  const loopTimeline = yield* readLoopTimeline(reader, time, span);
  const top = yield* readClients(reader, time, span);
  const groups = yield* groupByRoute(reader, matcherOf(selection));
  const completions = yield* readCompletions(groups, reader.labelNames, time, span);

  const { changes, earlierChanges } = yield* finder.find(reader, time, span.from, health);

  const named = changes.flatMap((change) => [change, ...(change.related ?? [])]);
  const changed = new Set(named.map(routeKey));
  const matching = completions.routes.filter((row) => routeKey(row).toLowerCase().includes(search));
  const routes = yield* chooseRows(
    matching,
    ({ method, route }) => `${route} ${method}`,
    (row) => changed.has(routeKey(row)),
  );
  const labels: Report['labels'] = [];
  for (const { name, values: all } of completions.labels) {
    const hasChanged = (value: unknown) => named.some((change) => change.labels?.[name] === value);
    const values = yield* chooseRows(
      all,
      ({ value }) => String(value),
      ({ value }) => hasChanged(value),
    );
    labels.push({ name, values, omitted: all.length - values.length });
  }
  const { stats, timeline } = completions;
  yield* markPartial({ stats, timeline, routes, labels }, reader, time, span, selection);

  return byWallClock(reader.wallOffset(), {
    ...arrivals,
    startTime: reader.wallStartTime,
    window,
    spanMs: Math.max(SECOND, Math.min(span.spanMs, time - reader.startTime)),
    filter,
    changes,
    earlierChanges,
    stats,
    stepMs: span.tier.period,
    timeline,
    routes,
    routesOmitted: matching.length - routes.length,
    labels,
    pending,
    top,
    loop: { ...loop, routes: loop.routes.slice(0, WORST_ROWS), timeline: loopTimeline },
    health,
    limiters: fleetLimiters(reader),
    aggregates: [],
  });
}

/** What `stats.json` would give, without a server. It lets the event loop turn while it reads. */
export async function readReport(source: Source, options: ReportQuery = {}): Promise<Report> {
  checkSource(source);
  const query = parseQuery(options);
  const reader = await openSource(source, partsFor(query));
  return runPaced(createReport(reader, query, new ChangeFinder(query.filter)));
}

/** Other fractions are milliseconds, whose digits past the microsecond only make the body longer. */
function rounded(name: string, value: unknown): unknown {
  if (name === 'share' || name === 'utilization') return value;
  if (typeof value !== 'number' || Number.isInteger(value)) return value;
  return Math.round(value * 1e3) / 1e3;
}

/** Shares and a user's own sums can be too small, or too near 1, to be rounded. */
const UNROUNDED = new Set(['changes', 'earlierChanges', 'aggregates']);

/** JSON, written a row at a time. */
export function* serialise(report: Report): Work<string> {
  const fields: string[] = [];
  for (const [name, value] of Object.entries(report)) {
    const replacer = UNROUNDED.has(name) ? undefined : rounded;
    const parts: string[] = [];
    for (const part of Array.isArray(value) ? value : [value]) {
      parts.push(JSON.stringify(part, replacer));
      yield;
    }
    fields.push(`"${name}":${Array.isArray(value) ? `[${parts}]` : parts}`);
  }
  return `{${fields}}`;
}
