import type { RouteStats } from '@tallyring/core';
import {
  ABORTED,
  countStatuses,
  formatCount,
  formatDecimal,
  formatShare,
  plural,
} from '../src/format.ts';
import type { ChangeKind, Report } from '../src/report-types.ts';
import { append, byId, setNote, setText } from './dom.ts';
import {
  buildPartialMark,
  buildRouteLink,
  type Column,
  createTable,
  errorColumn,
  faultColumn,
  latencyColumn,
  textColumn,
} from './table.ts';
import { changeView, onViewChange, viewParameter } from './view.ts';
import { nameOfWindow } from './window-names.ts';

interface Row extends RouteStats {
  rate: number;
  /** Its share of the time that all requests took. */
  timeShare: number;
  kinds: ChangeKind[];
}

const nameOf = ({ method, route }: { method: string; route: string }) => `${method} ${route}`;
const refused = (row: Row) => countStatuses(row, 400, ABORTED - 1);
const aborted = (row: Row) => countStatuses(row, ABORTED);
const timeOf = ({ count, latency }: Report['stats']) => count * (latency.mean ?? 0);

const routeColumn: Column<Row> = {
  heading: 'Route',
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
  build: (cell) => (row) => {
    cell.className = 'meter';
    cell.style.setProperty('--share', String(row.timeShare));
    setText(cell, formatShare(row.timeShare, 1));
  },
};

/** By their names in the address. The route is ordered by its text, the others by `figure`. */
const COLUMNS: Record<string, Column<Row> & { figure?(row: Row): number; title?: string }> = {
  route: routeColumn,
  count: { ...textColumn('Requests', (row) => formatCount(row.count)), figure: (row) => row.count },
  rate: { ...textColumn('Req/s', (row) => formatDecimal(row.rate)), figure: (row) => row.count },
  errors: { ...errorColumn, figure: (row) => row.errors },
  '4xx': {
    ...faultColumn('4xx', 'warn', (row) => [refused(row), row.count]),
    figure: refused,
    title: 'Without 499',
  },
  aborted: {
    ...faultColumn('499', 'warn', (row) => [aborted(row), row.count]),
    figure: aborted,
    title: 'The client left before the response was sent',
  },
  p50: { ...latencyColumn('p50'), figure: (row) => row.latency.p50 ?? -1 },
  p99: { ...latencyColumn('p99'), figure: (row) => row.latency.p99 ?? -1 },
  max: { ...latencyColumn('max'), figure: (row) => row.latency.max ?? -1 },
  time: {
    ...timeColumn,
    figure: (row) => row.timeShare,
    title: 'Share of the time that all requests took',
  },
};

const table = createTable(byId('routes'), Object.values(COLUMNS), nameOf);
const search = byId('search') as HTMLInputElement;

function sortOfView(): { name: string; descends: boolean } {
  const sort = viewParameter('sort');
  const name = sort.replace(/^-/, '');
  return Object.hasOwn(COLUMNS, name)
    ? { name, descends: sort !== name }
    : { name: 'rate', descends: true };
}

const headings = Object.entries(COLUMNS).map(([name, { heading, title, figure }], index) => {
  const element = table.headings[index] as HTMLElement;
  element.replaceChildren();
  const button = Object.assign(append(element, 'button', '', heading), { type: 'button' });
  if (title) button.title = title;
  button.addEventListener('click', () => {
    const sort = sortOfView();
    // Names start from A, and figures from the largest.
    const descends = sort.name === name ? !sort.descends : figure !== undefined;
    changeView({ sort: descends ? `-${name}` : name }, true);
  });
  return { name, element };
});

const byName = (a: Row, b: Row) =>
  a.route.localeCompare(b.route, 'en', { numeric: true }) || a.method.localeCompare(b.method);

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
  const rows = report.routes
    .filter((route) => nameOf(route).toLowerCase().includes(wanted))
    .map((route) => ({
      ...route,
      rate: (1000 * route.count) / report.spanMs,
      timeShare: Math.min(1, timeOf(route) / allTime || 0),
      kinds: lasting.filter((change) => nameOf(change) === nameOf(route)).map(({ kind }) => kind),
    }));
  const { name, descends } = sortOfView();
  const figure = COLUMNS[name]?.figure;
  const ascending = figure ? (a: Row, b: Row) => figure(a) - figure(b) : byName;
  table.show(rows.sort((a, b) => (descends ? -1 : 1) * ascending(a, b) || byName(a, b)));
  for (const heading of headings) {
    const order = descends ? 'descending' : 'ascending';
    heading.element.ariaSort = heading.name === name ? order : null;
  }
  setNote(byId('routes-note'), noteFor(report, rows.length));
}

search.value = viewParameter('search');
search.addEventListener('input', () => changeView({ search: search.value }, true));
onViewChange(() => {
  if (search.value !== viewParameter('search')) search.value = viewParameter('search');
});
