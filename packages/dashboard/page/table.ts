import type { Stats } from '@tallyring/core';
import { formatCount, formatLatency, formatShare } from '../src/format.ts';
import { append, keyedChildren, type Show, setNote, setText } from './dom.ts';
import { linkToView } from './view.ts';

export interface Column<Item> {
  heading: string;
  /** Fills a new cell, and gives the function that shows an item in it. */
  build(cell: HTMLElement): Show<Item>;
}

export function textColumn<Item>(heading: string, text: (item: Item) => string): Column<Item> {
  return { heading, build: (cell) => (item) => setText(cell, text(item)) };
}

/** A count that should be 0, with its share of the whole. */
export function faultColumn<Item>(
  heading: string,
  className: string,
  partAndAll: (item: Item) => [number, number],
): Column<Item> {
  return {
    heading,
    build(cell) {
      const count = append(cell, 'span');
      const share = append(cell, 'small');
      return (item) => {
        const [part, all] = partAndAll(item);
        setText(count, formatCount(part));
        setText(share, part > 0 ? ` ${formatShare(part, all)}` : '');
        count.className = part > 0 ? className : 'quiet';
      };
    },
  };
}

export const errorColumn = faultColumn<{ errors: number; count: number }>('5xx', 'bad', (row) => [
  row.errors,
  row.count,
]);

export const latencyColumn = (figure: 'p50' | 'p99' | 'max'): Column<Stats> =>
  textColumn(figure, ({ latency }) => formatLatency(latency[figure]));

/** Marks a row whose figures may be short. */
export function buildPartialMark(parent: HTMLElement): Show<Pick<Stats, 'partial'>> {
  const mark = append(parent, 'span', 'kind warn');
  mark.title = 'Some of these requests may have been counted under (other)';
  return ({ partial }) => setNote(mark, partial ? 'partial' : '');
}

/** A link that opens a route. `window` is for one whose story lies before the present window. */
export function buildRouteLink(parent: HTMLElement) {
  const link = append(parent, 'a', 'route');
  const methodText = append(link, 'span', 'method');
  link.append(' ');
  const routeText = append(link, 'span', 'name');
  return ({ method, route }: { method: string; route: string }, window?: string): void => {
    setText(methodText, method);
    setText(routeText, route);
    linkToView(link, { method, route, search: null, ...(window && { window }) });
  };
}

export interface Table<Item> {
  headings: HTMLElement[];
  show: Show<readonly Item[]>;
}

/** Adds a table to a panel, under the name of the panel's heading. It is hidden while empty. */
export function createTable<Item>(
  panel: HTMLElement,
  columns: readonly Column<Item>[],
  keyOf: (item: Item) => string,
): Table<Item> {
  const scroller = document.createElement('div');
  panel.querySelector('header')?.after(scroller);
  const name = panel.querySelector('h2')?.textContent;
  // A region that scrolls must be reachable by keyboard.
  Object.assign(scroller, { className: 'scroller', role: 'group', ariaLabel: name, tabIndex: 0 });
  scroller.hidden = true;
  const table = append(scroller, 'table');
  table.ariaLabel = name ?? null;
  const headingRow = append(append(table, 'thead'), 'tr');
  const headings = columns.map(({ heading }) =>
    Object.assign(append(headingRow, 'th', '', heading), { scope: 'col' }),
  );
  const showRows = keyedChildren<Item>(append(table, 'tbody'), 'tr', keyOf, (row) => {
    const cells = columns.map(({ heading, build }) => {
      const cell = append(row, 'td');
      cell.dataset.heading = heading;
      return build(cell);
    });
    return (item) => {
      for (const show of cells) show(item);
    };
  });
  return {
    headings,
    show(items) {
      showRows(items);
      scroller.hidden = items.length === 0 && !scroller.contains(document.activeElement);
    },
  };
}

/** Makes an element a panel, for those that come and go with the data. */
export function buildPanel(panel: HTMLElement, title: string) {
  panel.className = 'panel';
  const header = append(panel, 'header');
  append(header, 'h2', '', title);
  return { caption: append(header, 'span'), note: append(panel, 'p', 'note') };
}
