import { formatCount, plural } from '../src/format.ts';
import type { AggregateReport, Report } from '../src/report-types.ts';
import { nameOfValue } from './breakdowns.ts';
import { append, byId, keyedChildren, setNote, setText } from './dom.ts';
import { buildPanel, type Column, createTable, textColumn } from './table.ts';

type Reading = NonNullable<AggregateReport['reading']>;
type Row = Reading['rows'][number];
type Shown = AggregateReport & { isFleet: boolean };

const significant = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 5 });
const moment = new Intl.DateTimeFormat('en-US', {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
});

function formatValue(value: number | undefined): string {
  if (typeof value !== 'number') return '–';
  return Math.abs(value) >= 1e4 ? formatCount(value) : significant.format(value);
}

const figureNames = ({ reading }: AggregateReport) => [
  ...new Set(reading?.rows.flatMap((row) => Object.keys(row.figures))),
];

const keyColumn: Column<Row> = {
  heading: 'Key',
  build(cell) {
    const name = append(cell, 'span', 'name');
    return (row) => setText(name, nameOfValue(row.key));
  },
};

function noteFor({ reading, isFleet }: Shown): string {
  if (!reading) return 'It could not be read. If it is on Redis, check the connection.';
  return [
    isFleet &&
      !reading.shared &&
      'Partial: only the process that answered. Keep it in Redis to see all.',
    reading.rows.length === 0 && 'Nothing has been written.',
    reading.omitted > 0 && `(other) holds ${plural(reading.omitted, 'key')}.`,
    reading.refused > 0 && `${plural(reading.refused, 'write')} refused or dropped.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function buildAggregatePanel(panel: HTMLElement, first: AggregateReport) {
  const { caption, note } = buildPanel(panel, first.name);
  const figures = figureNames(first).map((name) =>
    textColumn<Row>(name, (row) => formatValue(row.figures[name])),
  );
  const table = createTable(panel, [keyColumn, ...figures], (row) => row.key);
  return (shown: Shown) => {
    const { reading } = shown;
    table.show(reading?.rows ?? []);
    const period = reading?.period && `from ${moment.format(reading.period.start)}`;
    setText(caption, reading ? (period ?? 'in all') : '');
    setNote(note, noteFor(shown));
  };
}

/** A panel is built anew if its columns change. */
const showPanels = keyedChildren<Shown>(
  byId('aggregates'),
  'section',
  (aggregate) => JSON.stringify([aggregate.name, figureNames(aggregate)]),
  buildAggregatePanel,
);

export function showAggregates({ aggregates, health }: Report): void {
  showPanels(aggregates.map((each) => ({ ...each, isFleet: health.members !== undefined })));
}
