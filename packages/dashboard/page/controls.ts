// The window and the filter. They show what the figures are of, which is not what was asked for
// until the server has answered.
import { printable } from '@tallyring/core/internal/format';
import type { LabelBreakdown, Report } from '../src/report-types.ts';
import { LABEL_PREFIX } from '../src/view-parameters.ts';
import { nameOfValue } from './breakdowns.ts';
import { append, byId, keyedChildren, setText } from './dom.ts';
import { changeView, linkToView, onViewChange, viewParameter } from './view.ts';
import { nameOfWindow } from './window-names.ts';

/** Marks an option's value as a label's, since `''` is one too. */
const VALUE_MARK = '=';

const buttons = byId('windows').querySelectorAll('button');
for (const button of buttons) {
  button.addEventListener('click', () => changeView({ window: button.value }));
}

function markAskedWindow(): void {
  for (const button of buttons)
    button.classList.toggle('asked', button.value === viewParameter('window'));
}
markAskedWindow();
onViewChange(markAskedWindow);

type Label = LabelBreakdown & { chosen: string | undefined };

function buildSelect(label: HTMLElement, { name }: Label) {
  append(label, 'span', '', name);
  const select = append(label, 'select');
  select.add(new Option('All', ''));
  select.addEventListener('change', () => {
    changeView({ [LABEL_PREFIX + name]: select.value === '' ? null : select.value.slice(1) });
  });
  // Values stay once they have been seen, so that one can go from one to another.
  const offered = new Set<string>();
  return ({ values, chosen }: Label) => {
    for (const value of [...values.map((row) => String(row.value)), chosen]) {
      if (value === undefined || offered.has(value)) continue;
      offered.add(value);
      const next = [...select.options].find((option) => option.value > VALUE_MARK + value);
      select.add(new Option(printable(nameOfValue(value)), VALUE_MARK + value), next);
    }
    const shown = chosen === undefined ? '' : VALUE_MARK + chosen;
    if (select.value !== shown) select.value = shown;
  };
}

const showSelects = keyedChildren<Label>(
  byId('label-filters'),
  'label',
  (label) => label.name,
  buildSelect,
);

export function showControls({ window, filter, labels }: Report): void {
  for (const button of buttons) button.ariaPressed = String(button.value === window);
  for (const label of document.querySelectorAll('[data-window]'))
    setText(label, nameOfWindow(window));
  const route = [filter.method, filter.route].join(' ').trim();
  setText(byId('route-name'), route);
  linkToView(byId('all-routes'), { method: null, route: null });
  byId('open-route').hidden = route === '';
  const chosen = new Map(Object.entries(filter.labels ?? {}));
  showSelects(labels.map((label) => ({ ...label, chosen: chosen.get(label.name) })));
  byId('filters').hidden = route === '' && labels.length === 0;
  document.body.classList.toggle('filtered', Object.keys(filter).length > 0);
}
