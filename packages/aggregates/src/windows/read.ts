import type { Span } from './grid.ts';
import { COUNT, MAX, MIN, Panes, SUM } from './panes.ts';
import type { CheckedQuery } from './query.ts';
import type { Settings } from './settings.ts';
import { countWindows, slide } from './slide.ts';

/** Panes by key, as a `Map` gives them. Expired ones may be among them. */
export interface PaneSource {
  keys(): Iterable<string>;
  get(key: string): Panes | undefined;
}

export interface WindowRow<Figure = number> {
  start: number;
  end: number;
  key: string | null;
  count: number;
  sum: Figure;
  mean: Figure;
  min: Figure;
  max: Figure;
}

type Row = WindowRow<number | null>;

/** The panes behind the rows of one `key`. */
interface Series {
  key: string | null;
  panes: Panes;
}

/** The rows of a query, by start and then key. Windows that start before `keptFrom` have expired. */
export function readWindows(
  settings: Settings,
  source: PaneSource,
  keptFrom: number,
  query: CheckedQuery,
): Row[] {
  const { key, byKey, empty } = query;
  const keys = key === undefined ? keysWithRows(source, keptFrom, query) : [key];
  let series: Series[] = keys.map((name) => ({
    key: name,
    panes: source.get(name) ?? new Panes(),
  }));

  const { first, last } = query.span ?? occupiedSpan(settings, series, keptFrom);
  const span = { first: Math.max(first, keptFrom), last };
  if (span.first > span.last) return [];

  if (empty !== undefined)
    checkRows(settings, settings.grid.count(span) * (byKey ? series.length : 1));
  if (byKey) checkSeries(settings, series, span);
  else series = [{ key: null, panes: merge(settings, series, span) }];

  const rows: Row[] = [];
  for (const one of series) appendRows(rows, settings, one, span, empty);
  // The sort is stable, and the keys are in order already.
  return rows.sort((a, b) => a.start - b.start);
}

/** Sorted. Most kept keys may have left long ago, and one with only expired panes gets no empty rows. */
function keysWithRows(source: PaneSource, keptFrom: number, query: CheckedQuery): string[] {
  const { span, empty } = query;
  const from = span && empty === undefined ? Math.max(keptFrom, span.first) : keptFrom;
  const hasRows = (panes: Panes) => panes.size === 0 || panes.newest >= from;
  return [...source.keys()].filter((key) => hasRows(source.get(key) as Panes)).sort();
}

/** From the first kept window with an event to the last. */
function occupiedSpan({ grid }: Settings, series: Series[], keptFrom: number): Span {
  const span = { first: Infinity, last: -Infinity };
  for (const { panes } of series) {
    panes.forEach(keptFrom, Infinity, (chunk, at) => {
      span.first = Math.min(span.first, grid.firstEndingAfter(chunk[at] as number));
      span.last = Math.max(span.last, grid.lastBegunBy(panes.newest));
      return false;
    });
  }
  return span;
}

function checkRows({ name, maxRows }: Settings, rows: number): void {
  if (rows <= maxRows) return;
  throw new RangeError(
    `This read of '${name}' would give more than ${maxRows} rows (maxRows); narrow it with ts, last, key or byKey: false`,
  );
}

/** Refuses an oversized read before any row is built. */
function checkSeries(settings: Settings, series: Series[], span: Span): void {
  let rows = 0;
  for (const { panes } of series) {
    rows += countWindows(settings.grid, panes, span, settings.maxRows - rows);
    checkRows(settings, rows);
  }
}

/** For a store that gathers panes bit by bit: refuses as soon as those so far give too many rows. */
export function checkPartialRead(
  settings: Settings,
  gathered: Map<string, Panes>,
  span: Span,
): void {
  checkSeries(
    settings,
    Array.from(gathered, ([key, panes]) => ({ key, panes })),
    span,
  );
}

function merge(settings: Settings, series: Series[], span: Span): Panes {
  const merged = new Panes();
  const check = () => checkSeries(settings, [{ key: null, panes: merged }], span);
  // Checked whenever it has doubled, so that an oversized read stops early at little cost to others.
  let checkAt = settings.maxRows;
  for (const { panes } of series) {
    panes.forEach(span.first, settings.grid.endOf(span.last), (chunk, at) => {
      merged.add(
        chunk[at] as number,
        chunk[at + COUNT] as number,
        chunk[at + SUM] as number,
        chunk[at + MIN] as number,
        chunk[at + MAX] as number,
      );
      if (merged.size <= checkAt) return;
      check();
      checkAt *= 2;
    });
  }
  check();
  return merged;
}

function appendRows(
  rows: Row[],
  { grid, unit }: Settings,
  { key, panes }: Series,
  span: Span,
  empty: number | null | undefined,
): void {
  let next = span.first;
  function fillUpTo(limit: number): void {
    for (; empty !== undefined && next < limit; next = grid.shift(next, 1)) {
      const [start, end] = [next / unit, grid.endOf(next) / unit];
      rows.push({ start, end, key, count: 0, sum: empty, mean: empty, min: empty, max: empty });
    }
  }
  slide(grid, panes, span, (time, { count, sum, min, max }) => {
    fillUpTo(time);
    const [start, end] = [time / unit, grid.endOf(time) / unit];
    rows.push({ start, end, key, count, sum, mean: sum / count, min, max });
    next = grid.shift(time, 1);
  });
  fillUpTo(span.last + 1);
}
