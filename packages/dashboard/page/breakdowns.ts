// The window's requests by status, and by each label.
import type { BreakdownRow } from '@tallyring/core';
import { formatCount, formatShare, plural } from '../src/format.ts';
import type { LabelBreakdown, Report } from '../src/report-types.ts';
import { LABEL_PREFIX } from '../src/view-parameters.ts';
import { append, byId, keyedChildren, setNote, setText } from './dom.ts';
import {
  buildPanel,
  buildPartialMark,
  type Column,
  createTable,
  errorColumn,
  latencyColumn,
  textColumn,
} from './table.ts';
import { linkToView } from './view.ts';
import { nameOfWindow } from './window-names.ts';

export const nameOfValue = (value: string | number): string =>
  value === '' ? '(none)' : String(value);

const statusTable = createTable<{ status: string; count: number; all: number }>(
  byId('statuses'),
  [
    textColumn('Status', (row) => row.status),
    textColumn('Requests', (row) => formatCount(row.count)),
    textColumn('Share', (row) => formatShare(row.count, row.all)),
  ],
  (row) => row.status,
);

function valueColumn(label: string): Column<BreakdownRow> {
  return {
    heading: 'Value',
    build(cell) {
      const line = append(cell, 'div', 'line');
      const link = append(line, 'a', 'name');
      const showPartial = buildPartialMark(line);
      return ({ value, partial }) => {
        showPartial({ partial });
        setText(link, nameOfValue(value));
        linkToView(link, { [LABEL_PREFIX + label]: String(value) });
      };
    },
  };
}

type Label = LabelBreakdown & { window: string };

function buildLabelPanel(panel: HTMLElement, { name }: Label) {
  const { caption, note } = buildPanel(panel, `By ${name}`);
  const table = createTable<BreakdownRow>(
    panel,
    [
      valueColumn(name),
      textColumn('Requests', (row) => formatCount(row.count)),
      errorColumn,
      latencyColumn('p99'),
    ],
    (row) => String(row.value),
  );
  return ({ values, omitted, window }: Label) => {
    table.show(values);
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

export function showBreakdowns({ stats, labels, window }: Report): void {
  statusTable.show(
    Object.entries(stats.statuses).map(([status, count]) => ({ status, count, all: stats.count })),
  );
  byId('statuses-note').hidden = stats.count > 0;
  showLabels(labels.map((label) => ({ ...label, window })));
}
