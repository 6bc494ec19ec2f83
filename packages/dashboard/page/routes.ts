import type { ChangeKind } from '@tallyring/changes';
import type { RouteStats } from '@tallyring/core';
import {
  ABORTED,
  countStatuses,
  formatDecimal,
  formatShare,
  plural,
} from '@tallyring/core/internal/format';
import type { Report } from '../src/report-types.ts';
import { append, byId, setNote, setText } from './dom.ts';
import { byName, type Sorting } from './sorting.ts';
import {
  buildPartialMark,
  buildRouteLink,
  type Column,
  countColumn,
  createTable,
  errorColumn,
  faultColumn,
  figureColumn,
  latencyColumn,
} from './table.ts';
import { changeView, onViewChange, viewParameter } from './view.ts';
import { nameOfWindow } from './window-names.ts';

interface Row extends RouteStats {
  rate: number;
  /** Its share of the time that all requests took. */
  timeShare: number;
  /** Its share of the event loop's busy time, if that was sampled. */
  loopShare: number | null;
  kinds: ChangeKind[];
}

const nameOf = ({ method, route }: { method: string | null; route: string | null }) =>
  `${method} ${route}`;
const refused = (row: Row) => countStatuses(row, 400, ABORTED - 1);
const aborted = (row: Row) => countStatuses(row, ABORTED);
const timeOf = ({ count, latency }: Report['stats']) => count * (latency.mean ?? 0);

const routeColumn: Column<Row> = {
  heading: 'Route',
  name: ({ method, route }) => `${route} ${method}`,
  build(cell) {
    const line = append(cell, 'div', 'line');
    const showRoute = buildRouteLink(line);
    const mark = append(line, 'span', 'kind lasting');
    const showPartial = buildPartialMark(line);
    return (row) => {
      showRoute(row);
      showPartial(row);
      setNote(mark, row.kinds.join(', '));
    };
  },
};

const timeColumn: Column<Row> = {
  heading: 'Time',
  title: 'Share of the time that all requests took',
  figure: (row) => row.timeShare,
  build: (cell) => (row) => {
    cell.className = 'meter';
    cell.style.setProperty('--share', String(row.timeShare));
    setText(cell, formatShare(row.timeShare, 1));
  },
};

/** By their names in the address. */
const COLUMNS: Record<string, Column<Row>> = {
  route: routeColumn,
  count: countColumn('Requests', (row) => row.count),
  rate: figureColumn('Req/s', (row: Row) => row.rate, formatDecimal),
  errors: errorColumn,
  '4xx': {
    ...faultColumn('4xx', 'warn', (row) => [refused(row), row.count]),
    title: 'Without 499',
  },
  aborted: {
    ...faultColumn('499', 'warn', (row) => [aborted(row), row.count]),
    title: 'The client left before the response was sent',
  },
  p50: latencyColumn('p50'),
  p99: latencyColumn('p99'),
  max: latencyColumn('max'),
  loop: {
    ...figureColumn(
      'Loop',
      (row: Row) => row.loopShare,
      (share) => (share === null ? '–' : formatShare(share, 1)),
    ),
    title:
      'Share of the event loop’s busy time. It is sampled only while the loop is saturated or stalls',
  },
  time: timeColumn,
};
const NAMES = Object.keys(COLUMNS);

const sortingOfView: Sorting = {
  get() {
    const sort = viewParameter('sort');
    const column = NAMES.indexOf(sort.replace(/^-/, ''));
    return column < 0
      ? { column: NAMES.indexOf('rate'), descends: true }
      : { column, descends: sort.startsWith('-') };
  },
  set: ({ column, descends }) =>
    changeView({ sort: `${descends ? '-' : ''}${NAMES[column]}` }, true),
};

const table = createTable(byId('routes'), Object.values(COLUMNS), nameOf, sortingOfView);
const search = byId('search') as HTMLInputElement;

function noteFor({ routesOmitted, window, stats }: Report, listed: number): string {
  if (stats.count === 0 && stats.partial) return 'Any such requests were counted under (other).';
  if (stats.count === 0) return `No request has completed in the ${nameOfWindow(window)}.`;
  if (routesOmitted > 0) {
    return `These are the busiest, the slowest and those with most errors. Search to find the other ${plural(routesOmitted, 'route')}.`;
  }
  return listed === 0 ? 'No route matches the search.' : '';
}

export function showRoutes(report: Report): void {
  const wanted = viewParameter('search').trim().toLowerCase();
  const allTime = timeOf(report.stats);
  const lasting = report.changes.filter(({ end }) => end === null);
  const loopShares = new Map(report.loop.routes.map((row) => [nameOf(row), row.share]));
  const rows = report.routes
    .filter((route) => nameOf(route).toLowerCase().includes(wanted))
    .map((route) => ({
      ...route,
      rate: (1000 * route.count) / report.spanMs,
      timeShare: Math.min(1, timeOf(route) / allTime || 0),
      loopShare: loopShares.get(nameOf(route)) ?? (loopShares.size > 0 ? 0 : null),
      kinds: lasting.filter((change) => nameOf(change) === nameOf(route)).map(({ kind }) => kind),
    }));
  table.show(rows.sort((a, b) => byName(a.route, b.route) || byName(a.method, b.method)));
  setNote(byId('routes-note'), noteFor(report, rows.length));
}

search.value = viewParameter('search');
search.addEventListener('input', () => changeView({ search: search.value }, true));
onViewChange(() => {
  if (search.value !== viewParameter('search')) search.value = viewParameter('search');
});
