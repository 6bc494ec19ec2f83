import type { Stats } from '@tallyring/core';
import { formatCount, formatLatency, formatShare } from '@tallyring/core/internal/format';
import { append, keyedChildren, type Show, setNote, setText } from './dom.ts';
import { compareBy, ownSorting, type Sorting } from './sorting.ts';
import { linkToView } from './view.ts';

export interface Column<Item> {
  heading: string;
  title?: string;
  /** Fills a new cell, and gives the function that shows an item in it. */
  build(cell: HTMLElement): Show<Item>;
  /** What it sorts by. A column has one or the other: names start from A, and figures from the largest. */
  name?(item: Item): string;
  figure?(item: Item): number | null | undefined;
}

export function figureColumn<Item, Figure extends number | null | undefined>(
  heading: string,
  figure: (item: Item) => Figure,
  format: (figure: Figure, item: Item) => string,
): Column<Item> {
  return { heading, figure, build: (cell) => (item) => setText(cell, format(figure(item), item)) };
}

export const countColumn = <Item>(heading: string, count: (item: Item) => number): Column<Item> =>
  figureColumn(heading, count, formatCount);

/** A count that should be 0, with its share of the whole. */
export function faultColumn<Item>(
  heading: string,
  className: string,
  partAndAll: (item: Item) => [number, number],
): Column<Item> {
  return {
    heading,
    figure: (item) => partAndAll(item)[0],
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
  figureColumn(figure, ({ latency }) => latency[figure], formatLatency);

/** Marks a row whose figures may be short. */
export function buildPartialMark(parent: HTMLElement): Show<Pick<Stats, 'partial'>> {
  const mark = append(parent, 'span', 'kind warn');
  mark.title = 'Some of these requests may have been counted under (other)';
  return ({ partial }) => setNote(mark, partial ? 'partial' : '');
}

/** A link that opens a route. */
export function buildRouteLink(parent: HTMLElement): Show<{ method: string; route: string }> {
  const link = append(parent, 'a', 'route');
  const methodText = append(link, 'span', 'method');
  link.append(' ');
  const routeText = append(link, 'span', 'name');
  return ({ method, route }) => {
    setText(methodText, method);
    setText(routeText, route);
    linkToView(link, { method, route, search: null });
  };
}

/**
 * Adds a table to a panel, under the name of the panel's heading. It is hidden while empty. Rows keep the
 * order that they are given in, but for the column that sorts them.
 */
export function createTable<Item>(
  panel: HTMLElement,
  columns: readonly Column<Item>[],
  keyOf: (item: Item) => string,
  sorting: Sorting = ownSorting(),
): { show: Show<readonly Item[]> } {
  const scroller = document.createElement('div');
  panel.querySelector('header')?.after(scroller);
  const name = panel.querySelector('h2')?.textContent;
  // A region that scrolls must be reachable by keyboard.
  Object.assign(scroller, { className: 'scroller', role: 'group', ariaLabel: name, tabIndex: 0 });
  scroller.hidden = true;
  const table = append(scroller, 'table');
  table.ariaLabel = name ?? null;
  const headingRow = append(append(table, 'thead'), 'tr');
  const headings = columns.map(({ heading, title, figure }, column) => {
    const element = Object.assign(append(headingRow, 'th'), { scope: 'col' });
    const button = Object.assign(append(element, 'button', '', heading), { type: 'button' });
    if (title) button.title = title;
    button.addEventListener('click', () => {
      const sort = sorting.get();
      sorting.set({ column, descends: sort?.column === column ? !sort.descends : !!figure });
      show(shown);
    });
    return element;
  });
  const showRows = keyedChildren<Item>(append(table, 'tbody'), 'tr', keyOf, (row) => {
    const cells = columns.map(({ heading, build }) => {
      const cell = append(row, 'td');
      cell.dataset.heading = heading;
      return build(cell);
    });
    return (item) => {
      for (const showCell of cells) showCell(item);
    };
  });
  let shown: readonly Item[] = [];

  function show(items: readonly Item[]): void {
    shown = items;
    const sort = sorting.get();
    const by = sort && columns[sort.column];
    showRows(by ? items.toSorted(compareBy(by, sort.descends)) : items);
    for (const [column, heading] of headings.entries()) {
      heading.ariaSort =
        column !== sort?.column ? null : sort.descends ? 'descending' : 'ascending';
    }
    scroller.hidden = items.length === 0 && !scroller.contains(document.activeElement);
  }
  return { show };
}

/** Makes an element a panel, for those that come and go with the data. */
export function buildPanel(panel: HTMLElement, title: string) {
  panel.className = 'panel';
  const header = append(panel, 'header');
  append(header, 'h2', '', title);
  return { caption: append(header, 'span'), note: append(panel, 'p', 'note') };
}
