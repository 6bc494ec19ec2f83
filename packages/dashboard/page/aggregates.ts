import { plural } from '@tallyring/core/internal/format';
import { figuresIn, formatAggregate, formatPeriod } from '../src/aggregate-words.ts';
import type { AggregateReport, Report } from '../src/report-types.ts';
import { nameOfValue } from './breakdowns.ts';
import { append, byId, keyedChildren, setNote, setText } from './dom.ts';
import { buildPanel, type Column, createTable, figureColumn } from './table.ts';

type Reading = NonNullable<AggregateReport['reading']>;
type Row = Reading['rows'][number];
type Shown = AggregateReport & { isFleet: boolean };

const keyColumn: Column<Row> = {
  heading: 'Key',
  name: ({ key }) => key,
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
  const figures = figuresIn(first.reading).map(({ name, heading }) =>
    figureColumn(
      heading,
      (row: Row) => row.figures[name],
      (value) => formatAggregate(name, value),
    ),
  );
  const table = createTable(panel, [keyColumn, ...figures], (row) => row.key);
  return (shown: Shown) => {
    const { reading } = shown;
    table.show(reading?.rows ?? []);
    setText(caption, reading ? formatPeriod(reading) : '');
    setNote(note, noteFor(shown));
  };
}

/** A panel is built anew if its columns change. */
const showPanels = keyedChildren<Shown>(
  byId('aggregates'),
  'section',
  (aggregate) => JSON.stringify([aggregate.name, figuresIn(aggregate.reading)]),
  buildAggregatePanel,
);

export function showAggregates({ aggregates, health }: Report): void {
  showPanels(aggregates.map((each) => ({ ...each, isFleet: health.members !== undefined })));
}
