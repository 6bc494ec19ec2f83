import type { Report } from '@tallyring/dashboard/internal';
import { drawCharts } from './charts.ts';
import { type Circumstances, drawCalm, drawNotices, drawTitle, drawTotals } from './summary.ts';
import type { Table } from './table.ts';
import {
  aggregateTables,
  changesTable,
  clientsTable,
  limitersTable,
  membersTable,
  pendingTable,
  routesTable,
} from './tables.ts';
import { type Line, paint, styled } from './text.ts';

interface View extends Circumstances {
  label: string;
  /** `Infinity` shows every row. */
  rows: number;
  colour: boolean;
  footer?: string | undefined;
}

/** The least height at which the charts show, and at which blank lines part the sections. */
const CHARTS_FROM = 24;
const SPACED_FROM = 36;

/** Deals out `room` rows in rounds: one for each table, and then as many as its weight. */
function allot(tables: { table: Table; weight: number }[], room: number): number[] {
  const turns = tables.flatMap(({ table, weight }, at) =>
    Array.from({ length: table.length }, (_, row) => ({ at, round: Math.ceil(row / weight) })),
  );
  const dealt = turns.sort((a, b) => a.round - b.round).slice(0, Math.max(0, room));
  return tables.map((_, index) => dealt.filter(({ at }) => at === index).length);
}

/** The report as lines for a terminal, within the view's columns and rows. */
export function drawReport(report: Report, view: View): string[] {
  const { label, columns, rows, colour, footer } = view;
  const changes = changesTable(report);
  const tables = [
    { table: changes, weight: 4 },
    { table: pendingTable(report), weight: 1 },
    { table: routesTable(report), weight: 3 },
    { table: clientsTable(report), weight: 1 },
    { table: membersTable(report), weight: 1 },
    { table: limitersTable(report), weight: 1 },
    ...aggregateTables(report).map((table) => ({ table, weight: 1 })),
  ].filter(({ table }) => table.length > 0);

  const head = [...drawTitle(report, label, columns), ...drawNotices(report, view)];
  const overview = [
    ...drawTotals(report, columns),
    ...(rows >= CHARTS_FROM ? drawCharts(report, columns) : []),
  ];
  const calm = drawCalm(report, view);

  function layOut(counts: number[]): Line[] {
    const drawn = tables.map(({ table }, at) => table.draw(counts[at] ?? 0, columns));
    const [first = [], ...others] = changes.length > 0 ? drawn : [calm, ...drawn];
    const sections = [head, first, overview, ...others];
    if (footer) sections.push([[styled('dim', footer)]]);
    return rows >= SPACED_FROM
      ? sections.flatMap((lines) => [[], ...lines]).slice(1)
      : sections.flat();
  }

  const room = rows - layOut([]).length;
  return layOut(allot(tables, room))
    .slice(0, rows)
    .map((line) => paint(line, columns, colour));
}
