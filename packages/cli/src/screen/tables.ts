// Each table has its worst rows first, because a short screen shows only the first few.
import type { RouteStats } from '@tallyring/core';
import {
  ABORTED,
  countStatuses,
  formatChangeFigures,
  formatChangeTimes,
  formatDecimal,
  formatFigure,
  formatLatency,
  formatShare,
  formatSpan,
  type Report,
} from '@tallyring/dashboard/internal';
import { type Table, table } from './table.ts';
import { type Span, type Style, styled } from './text.ts';

type Routed = { method: string; route: string };

const nameOf = ({ method, route }: Routed) => `${method} ${route}`;

/** Without the space, which between columns would read as a gap. */
export const latency = (milliseconds: number | null) =>
  formatLatency(milliseconds).replace(' ', '');

const share = (part: number, all: number, style: Style): Span =>
  styled(part > 0 ? style : 'dim', formatShare(part, all));

const PARTIAL = {
  heading: '',
  kind: 'words',
  cell: ({ partial }: RouteStats) => styled('yellow', partial ? 'partial' : ''),
} as const;

export function changesTable({ changes, earlierChanges, time }: Report): Table {
  return table(
    [...changes, ...earlierChanges],
    [
      { heading: 'WHAT CHANGED', kind: 'name', cell: nameOf },
      {
        heading: '',
        kind: 'words',
        cell: ({ kind, end }) => styled(end === null ? 'red' : 'yellow', kind),
      },
      { heading: 'WHEN', kind: 'words', cell: (change) => formatChangeTimes(change, time) },
      { heading: 'BEFORE → WORST', kind: 'words', cell: formatChangeFigures },
    ],
  );
}

export function pendingTable({ pending }: Report): Table {
  return table(pending, [
    { heading: 'HUNG REQUESTS', kind: 'name', cell: nameOf },
    { heading: 'COUNT', cell: ({ count }) => formatFigure(count) },
    { heading: 'OLDEST', cell: ({ oldestMs }) => styled('yellow', formatSpan(oldestMs)) },
  ]);
}

export function routesTable({ routes, routesOmitted, changes, stats, spanMs }: Report): Table {
  const changed = new Set(changes.map(nameOf));
  const hasChanged = (row: Routed) => changed.has(nameOf(row));
  const timeOf = (row: Pick<RouteStats, 'count' | 'latency'>) =>
    row.count * (row.latency.mean ?? 0);
  const rows = routes.toSorted(
    (a, b) =>
      Number(hasChanged(b)) - Number(hasChanged(a)) || b.errors - a.errors || timeOf(b) - timeOf(a),
  );
  const aborted = (row: RouteStats) => countStatuses(row, ABORTED);
  const allTime = timeOf(stats);
  return table(
    rows,
    [
      {
        heading: 'ROUTES',
        kind: 'name',
        cell: (row) => styled(hasChanged(row) ? 'red' : undefined, nameOf(row)),
      },
      ...(rows.some(({ partial }) => partial) ? [PARTIAL] : []),
      { heading: 'REQ/S', cell: ({ count }) => formatDecimal((count * 1000) / spanMs) },
      { heading: '5XX', cell: ({ errors, count }) => share(errors, count, 'red') },
      {
        heading: '4XX',
        keep: 5,
        cell: (row) => share(countStatuses(row, 400, ABORTED - 1), row.count, 'yellow'),
      },
      { heading: '499', keep: 4, cell: (row) => share(aborted(row), row.count, 'yellow') },
      { heading: 'P50', keep: 1, cell: (row) => latency(row.latency.p50) },
      { heading: 'P99', cell: (row) => latency(row.latency.p99) },
      { heading: 'MAX', keep: 2, cell: (row) => latency(row.latency.max) },
      {
        heading: 'TIME',
        keep: 3,
        // The means are rounded, so a route's time may come out above the total.
        cell: (row) => formatShare(Math.min(timeOf(row), allTime), allTime),
      },
    ],
    routesOmitted,
  );
}

export function clientsTable({ top }: Report): Table {
  return table(top.keys, [
    { heading: `CLIENTS, ${formatSpan(top.spanMs)}`, kind: 'name', cell: ({ key }) => key },
    {
      heading: 'REQUESTS',
      cell: ({ count, error }) =>
        (error > 0 ? `${formatFigure(count - error)}–` : '') + formatFigure(count),
    },
    {
      heading: '5XX',
      cell: ({ statuses, count, error }) => share(statuses['5xx'], count - error, 'red'),
    },
    {
      heading: '4XX',
      cell: ({ statuses, count, error }) => share(statuses['4xx'], count - error, 'yellow'),
    },
    { heading: 'MAIN ROUTE', kind: 'name', cell: ({ route }) => route ?? '' },
  ]);
}

export function membersTable({ health }: Report): Table {
  const rows = (health.members ?? []).toSorted(
    (a, b) =>
      Number(b.stale) - Number(a.stale) ||
      b.minute.errors - a.minute.errors ||
      (b.minute.p99 ?? 0) - (a.minute.p99 ?? 0),
  );
  return table(rows, [
    { heading: 'PROCESSES, 60 s', kind: 'name', cell: ({ host }) => host },
    { heading: 'PID', cell: ({ pid }) => String(pid || '') },
    { heading: 'REQUESTS', cell: ({ minute }) => formatFigure(minute.count) },
    { heading: '5XX', cell: ({ minute }) => share(minute.errors, minute.count, 'red') },
    { heading: 'P99', cell: ({ minute }) => latency(minute.p99) },
    {
      heading: '',
      kind: 'words',
      cell: ({ stale, stalenessMs }) =>
        styled('red', stale ? `silent for ${formatSpan(stalenessMs)}` : ''),
    },
  ]);
}

export function limitersTable({ limiters }: Report): Table {
  const rows = limiters.map((limiter) => {
    const sum = (wanted: string) =>
      limiter.decisions.reduce(
        (all, { outcome, count }) => all + (outcome === wanted ? count : 0),
        0,
      );
    return { ...limiter, allowed: sum('allowed'), refused: sum('refused') };
  });
  return table(
    rows.sort((a, b) => b.refused - a.refused),
    [
      { heading: 'LIMITERS, since start', kind: 'name', cell: ({ name }) => name },
      { heading: 'ALLOWED', cell: ({ allowed }) => formatFigure(allowed) },
      {
        heading: 'REFUSED',
        cell: ({ refused }) => styled(refused > 0 ? 'yellow' : 'dim', formatFigure(refused)),
      },
      {
        heading: '',
        kind: 'words',
        cell: ({ fallback, warning }) =>
          styled(
            'red',
            fallback?.active ? 'Redis is not answering' : warning ? 'a proxy setting is wrong' : '',
          ),
      },
    ],
  );
}
