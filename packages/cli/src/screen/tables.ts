// Each table has its worst rows first, because a short screen shows only the first few.
import type { Change } from '@tallyring/changes';
import {
  countRelated,
  formatChangeFigures,
  formatChangeTimes,
  formatSubject,
  incidentsOf,
} from '@tallyring/changes/internal/words';
import type { RouteStats } from '@tallyring/core';
import {
  ABORTED,
  countStatuses,
  formatDecimal,
  formatFigure,
  formatLatency,
  formatShare,
  formatSpan,
} from '@tallyring/core/internal/format';
import {
  figuresIn,
  formatAggregate,
  formatPeriod,
  hungFirst,
  type Report,
} from '@tallyring/dashboard/internal';
import { type Table, table } from './table.ts';
import { type Span, type Style, styled } from './text.ts';

type Routed = Pick<Change, 'method' | 'route'>;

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

/** An incident's name stands on its first line, and its related changes are only counted. */
export function changesTable({ changes, earlierChanges, time }: Report): Table {
  const lines = incidentsOf([...changes, ...earlierChanges]).flatMap((incident) => {
    const [first] = incident;
    const name = formatSubject(first);
    const related = first.related && countRelated(first) !== name ? countRelated(first) : '';
    return [
      ...incident.map((change) => ({ name: change === first ? name : '', change })),
      ...(related ? [{ name: styled('dim', `  + ${related}`), change: undefined }] : []),
    ];
  });
  const words = (heading: string, text: (change: Change) => Span) => ({
    heading,
    kind: 'words' as const,
    cell: ({ change }: (typeof lines)[number]) => (change ? text(change) : ''),
  });
  return table(lines, [
    { heading: 'WHAT CHANGED', kind: 'name', cell: ({ name }) => name },
    words('', ({ kind, end }) => styled(end === null ? 'red' : 'yellow', kind)),
    words('WHEN', (change) => formatChangeTimes(change, time)),
    words('BEFORE → WORST', formatChangeFigures),
  ]);
}

export function pendingTable(report: Report): Table {
  return table(hungFirst(report), [
    { heading: 'WAITING REQUESTS', kind: 'name', cell: nameOf },
    { heading: 'COUNT', cell: ({ count }) => formatFigure(count) },
    { heading: 'OLDEST', cell: ({ oldestMs }) => formatSpan(oldestMs) },
    { heading: '', kind: 'words', cell: ({ isHung }) => styled('red', isHung ? 'hung' : '') },
  ]);
}

export function routesTable({
  routes,
  routesOmitted,
  changes,
  stats,
  spanMs,
  loop,
}: Report): Table {
  const loopShares = new Map(loop.routes.map((row) => [nameOf(row), row.share]));
  const loopColumn = {
    heading: 'LOOP',
    keep: 6,
    cell: (row: Routed) => formatShare(loopShares.get(nameOf(row)) ?? 0, 1),
  };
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
      ...(loopShares.size > 0 ? [loopColumn] : []),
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
      cell: ({ statuses, refused, count, error }) =>
        share(statuses['4xx'] - refused, count - error, 'yellow'),
    },
    {
      heading: '429',
      cell: ({ refused, count, error }) => share(refused, count - error, 'yellow'),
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
    { heading: 'PID', cell: ({ pid }) => String(pid) },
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

/** On a narrow screen, the first two figures stay. */
export function aggregateTables({ aggregates, health }: Report): Table[] {
  return aggregates.map(({ name, reading }) => {
    if (!reading)
      return table(
        ['could not be read'],
        [{ heading: name, kind: 'name', cell: (text) => styled('red', text) }],
      );
    const scope = health.members && !reading.shared ? ', one process only' : '';
    return table(reading.rows, [
      {
        heading: `${name}, ${formatPeriod(reading)}${scope}`,
        kind: 'name',
        cell: ({ key }) => key || '(none)',
      },
      ...figuresIn(reading).map(({ name: figure, heading }, at) => ({
        heading: heading.toUpperCase(),
        keep: at < 2 ? Infinity : -at,
        cell: ({ figures }: (typeof reading.rows)[number]) =>
          formatAggregate(figure, figures[figure]),
      })),
    ]);
  });
}
