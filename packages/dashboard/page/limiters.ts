import { formatCount, formatDecimal, formatLength, plural } from '@tallyring/core/internal/format';
import type { LimiterReport, Report } from '../src/report-types.ts';
import { append, byId, setNote, setText } from './dom.ts';
import { type Column, countColumn, createTable, faultColumn, figureColumn } from './table.ts';

interface Row extends LimiterReport {
  allowed: number;
  refused: number;
  /** Refusals a second between the last two reports. */
  refusalRate: number | undefined;
}

function warningFor({ fallback, overflowed, warning }: Row): string {
  const notes = [
    fallback?.active && 'Redis is not answering, so the fallback decides.',
    overflowed > 0 && `${plural(overflowed, 'decision')} made while it was full.`,
    warning,
  ];
  return notes.filter(Boolean).join(' ');
}

const limiterColumn: Column<Row> = {
  heading: 'Limiter',
  name: ({ name }) => name,
  build(cell) {
    const name = append(cell, 'div', 'name');
    const policies = append(cell, 'small', 'detail');
    const warning = append(cell, 'small', 'detail warn');
    return (row) => {
      setText(name, row.name);
      const limits = row.policies.map(
        ({ limit, windowMs }) => `${formatCount(limit)} in ${formatLength(windowMs)}`,
      );
      setText(policies, limits.join(', '));
      setNote(warning, warningFor(row));
    };
  },
};

const table = createTable<Row>(
  byId('limiters'),
  [
    limiterColumn,
    countColumn('Allowed', (row) => row.allowed),
    faultColumn('Refused', 'warn', ({ allowed, refused }) => [refused, allowed + refused]),
    figureColumn(
      'Now',
      (row: Row) => row.refusalRate,
      (rate) => (rate === undefined ? '–' : `${formatDecimal(rate)}/s`),
    ),
  ],
  (row) => row.name,
);

const total = ({ decisions }: LimiterReport, outcome: string) =>
  decisions.reduce((sum, row) => (row.outcome === outcome ? sum + row.count : sum), 0);

let before = { time: 0, rows: [] as Row[] };

export function showLimiters({ limiters, time }: Report): void {
  byId('limiters').hidden = limiters.length === 0;
  const rows = limiters.map((limiter) => {
    const refused = total(limiter, 'refused');
    // Behind a load balancer, the last report may have been another process's.
    const last = before.rows.find(
      ({ name, startTime }) => name === limiter.name && startTime === limiter.startTime,
    );
    const refusalRate =
      last && time > before.time
        ? (1000 * Math.max(0, refused - last.refused)) / (time - before.time)
        : last?.refusalRate;
    return { ...limiter, allowed: total(limiter, 'allowed'), refused, refusalRate };
  });
  if (time !== before.time) before = { time, rows };
  table.show(rows);
}
