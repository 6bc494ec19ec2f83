import type { PendingRow } from '@tallyring/core';
import { formatLatency, formatSpan } from '@tallyring/core/internal/format';
import type { Report } from '../src/report-types.ts';
import { hungFirst } from '../src/waiting.ts';
import { append, byId, setNote } from './dom.ts';
import { buildRouteLink, type Column, countColumn, createTable, figureColumn } from './table.ts';

type Row = PendingRow & { isHung: boolean };

const formatAge = (age: number) => (age < 120_000 ? formatLatency(age) : formatSpan(age));

const routeColumn: Column<Row> = {
  heading: 'Route',
  name: ({ method, route }) => `${route} ${method}`,
  build(cell) {
    const line = append(cell, 'div', 'line');
    const showRoute = buildRouteLink(line);
    const mark = append(line, 'span', 'kind lasting');
    return (row) => {
      showRoute(row);
      setNote(mark, row.isHung ? 'hung' : '');
    };
  },
};

const table = createTable<Row>(
  byId('pending'),
  [
    routeColumn,
    countColumn('Requests', (row) => row.count),
    figureColumn('Oldest', (row: Row) => row.oldestMs, formatAge),
  ],
  ({ method, route }) => `${method} ${route}`,
);

export function showPending(report: Report): void {
  table.show(hungFirst(report));
  byId('pending-note').hidden = report.pending.length > 0;
}
