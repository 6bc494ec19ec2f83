import type { RouteStats } from '@tallyring/core';
import type { DashboardStats } from '../src/report.ts';
import { append, byId, keyedRows, setShare, setText } from './dom.ts';
import { formatCount, formatDecimal, formatLatency, formatShare, plural } from './format.ts';
import { WINDOWS } from './windows.ts';

type Order = (a: RouteStats, b: RouteStats) => number;

const byCount: Order = (a, b) => a.count - b.count;
const byName: Order = (a, b) =>
  a.route.localeCompare(b.route, 'en', { numeric: true }) || a.method.localeCompare(b.method);

/** Ascending, by the `value` of each column's button. */
const ORDERS: Record<string, Order> = {
  route: byName,
  count: byCount,
  rate: byCount,
  errors: (a, b) => a.errors - b.errors,
  p50: (a, b) => (a.latency.p50 ?? -1) - (b.latency.p50 ?? -1),
  p99: (a, b) => (a.latency.p99 ?? -1) - (b.latency.p99 ?? -1),
};

type Row = RouteStats & { rate: number; share: number };

function buildRow(row: HTMLElement) {
  const name = append(append(row, 'td'), 'div', 'route');
  const method = append(name, 'span', 'method');
  const route = append(name, 'span', 'name');
  const count = append(row, 'td', 'wide-only meter');
  const rate = append(row, 'td');
  const errorCell = append(row, 'td');
  const errorShare = append(errorCell, 'small');
  const errors = append(errorCell, 'span');
  const p50 = append(row, 'td');
  const p99 = append(row, 'td');
  return (item: Row) => {
    setText(method, item.method);
    setText(route, item.route);
    setText(count, formatCount(item.count));
    setShare(count, item.share);
    setText(rate, formatDecimal(item.rate));
    setText(errors, formatCount(item.errors));
    setText(errorShare, item.errors > 0 ? `${formatShare(item.errors, item.count)} ` : '');
    errorCell.className = item.errors > 0 ? 'bad' : 'quiet';
    setText(p50, formatLatency(item.latency.p50));
    setText(p99, formatLatency(item.latency.p99));
    row.title = Object.entries(item.statuses)
      .map(([status, responses]) => `${status}: ${formatCount(responses)}`)
      .join('\n');
  };
}

function noteFor({ routes, routesOmitted, window }: DashboardStats): string {
  if (routes.length === 0) return `No request has completed in the ${WINDOWS[window].name}.`;
  if (routesOmitted === 0) return '';
  return `These are the busiest, the slowest and those with most errors. Not shown: ${plural(routesOmitted, 'route')}.`;
}

/** Makes the table sortable. Gives the function that shows new routes in it. */
export function createRouteTable() {
  const table = byId('routes');
  const note = byId('routes-note');
  const showRows = keyedRows<Row>(
    byId('route-rows'),
    (row) => `${row.method} ${row.route}`,
    buildRow,
  );
  let rows: Row[] = [];
  let order: Order = (a, b) => byCount(b, a);
  const showSorted = () => showRows(rows.sort((a, b) => order(a, b) || byName(a, b)));

  for (const heading of table.querySelectorAll('th')) {
    const ascending = ORDERS[heading.querySelector('button')?.value ?? ''] ?? byName;
    heading.addEventListener('click', () => {
      // Names start from A, and figures from the largest.
      const descends = heading.ariaSort ? heading.ariaSort === 'ascending' : ascending !== byName;
      for (const other of table.querySelectorAll('th')) other.ariaSort = null;
      heading.ariaSort = descends ? 'descending' : 'ascending';
      order = descends ? (a, b) => ascending(b, a) : ascending;
      getSelection()?.removeAllRanges();
      showSorted();
    });
  }

  return (stats: DashboardStats): void => {
    const busiest = stats.routes[0]?.count ?? 1;
    const { seconds } = WINDOWS[stats.window];
    rows = stats.routes.map((route) => ({
      ...route,
      rate: route.count / seconds,
      share: route.count / busiest,
    }));
    showSorted();
    // Once shown, the headings stay: one of them may have the focus.
    table.hidden &&= rows.length === 0;
    const text = noteFor(stats);
    setText(note, text);
    note.hidden = text === '';
  };
}
