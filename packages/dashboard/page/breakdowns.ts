// The window's requests by status, and by each label.
import type { BreakdownRow } from '@tallyring/core';
import { formatShare, plural } from '@tallyring/core/internal/format';
import type { LabelBreakdown, Report } from '../src/report-types.ts';
import { LABEL_PREFIX } from '../src/view-parameters.ts';
import { append, byId, keyedChildren, setNote, setText } from './dom.ts';
import {
  buildPanel,
  buildPartialMark,
  type Column,
  countColumn,
  createTable,
  errorColumn,
  figureColumn,
  latencyColumn,
} from './table.ts';
import { linkToView } from './view.ts';
import { nameOfWindow } from './window-names.ts';

export const nameOfValue = (value: string | number): string =>
  value === '' ? '(none)' : String(value);

const statusTable = createTable<{ status: string; count: number; all: number }>(
  byId('statuses'),
  [
    {
      heading: 'Status',
      name: (row) => row.status,
      build: (cell) => (row) => setText(cell, row.status),
    },
    countColumn('Requests', (row) => row.count),
    figureColumn(
      'Share',
      (row) => row.count,
      (count, { all }) => formatShare(count, all),
    ),
  ],
  (row) => row.status,
);

/** `kinds` are those of its changes that last. */
type Value = BreakdownRow & { kinds: string[] };

function valueColumn(label: string): Column<Value> {
  return {
    heading: 'Value',
    name: ({ value }) => String(value),
    build(cell) {
      const line = append(cell, 'div', 'line');
      const link = append(line, 'a', 'name');
      const mark = append(line, 'span', 'kind lasting');
      const showPartial = buildPartialMark(line);
      return ({ value, partial, kinds }) => {
        setNote(mark, [...new Set(kinds)].join(', '));
        showPartial({ partial });
        setText(link, nameOfValue(value));
        linkToView(link, { [LABEL_PREFIX + label]: String(value) });
      };
    },
  };
}

type Label = LabelBreakdown & Pick<Report, 'window' | 'changes'>;

function buildLabelPanel(panel: HTMLElement, { name }: Label) {
  const { caption, note } = buildPanel(panel, `By ${name}`);
  const table = createTable<Value>(
    panel,
    [
      valueColumn(name),
      countColumn('Requests', (row) => row.count),
      errorColumn,
      latencyColumn('p99'),
    ],
    (row) => String(row.value),
  );
  return ({ values, omitted, window, changes }: Label) => {
    const kindsOf = ({ value }: BreakdownRow) =>
      changes
        .filter(({ labels, end }) => end === null && labels?.[name] === value)
        .map(({ kind }) => kind);
    const rows = values.map((row) => ({ ...row, kinds: kindsOf(row) }));
    table.show(rows.sort((a, b) => Math.sign(b.kinds.length) - Math.sign(a.kinds.length)));
    setText(caption, nameOfWindow(window));
    const more = omitted > 0 ? `Not shown: ${plural(omitted, 'quieter value')}.` : '';
    setNote(note, values.length === 0 ? 'No responses.' : more);
  };
}

const showLabels = keyedChildren<Label>(
  byId('labels'),
  'section',
  (label) => label.name,
  buildLabelPanel,
);

export function showBreakdowns({ stats, labels, window, changes }: Report): void {
  statusTable.show(
    Object.entries(stats.statuses).map(([status, count]) => ({ status, count, all: stats.count })),
  );
  byId('statuses-note').hidden = stats.count > 0;
  showLabels(labels.map((label) => ({ ...label, window, changes })));
}
