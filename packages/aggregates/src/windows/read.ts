import { checkInteger, checkOptions, epochNow, refusal } from '@tallyring/core/internal';
import { checkChoice } from '../options.ts';
import { checkKey, type Key, toTime } from '../sample.ts';
import type { Span } from './grid.ts';
import type { KeyedPanes } from './keyed-panes.ts';
import { COUNT, MAX, MIN, Panes, SUM } from './panes.ts';
import type { Settings } from './settings.ts';
import { countWindows, slide } from './slide.ts';

export interface WindowQuery<Empty extends number | null = number | null> {
  /** Alone: the windows that hold this time. */
  ts?: number | Date;
  /** This many of the latest windows that had ended by `ts`, or else by now. */
  last?: number;
  /** Default: all keys. */
  key?: Key;
  /** `false` merges the keys into rows with `key: null`. */
  byKey?: boolean;
  /** Also gives windows with no events: count 0, and this as sum, mean, min and max. */
  empty?: Empty;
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
  held: KeyedPanes,
  keptFrom: number,
  query: WindowQuery,
): Row[] {
  checkOptions('query', query, ['ts', 'last', 'key', 'byKey', 'empty']);
  const { key, byKey = true, empty } = query;
  checkChoice('byKey', byKey, [true, false]);
  if (empty !== undefined && empty !== null && !Number.isFinite(empty)) {
    throw new TypeError(refusal('empty', 'a finite number or null', empty));
  }
  // So that a key with only expired panes gets no empty rows.
  if (key === undefined) held.expire(keptFrom);
  const keys = key === undefined ? held.keys().sort() : [checkKey(key)];
  let series: Series[] = keys.map((name) => ({ key: name, panes: held.get(name) ?? new Panes() }));

  const span = askedSpan(settings, query) ?? occupiedSpan(settings, series, keptFrom);
  span.first = Math.max(span.first, keptFrom);
  if (span.first > span.last) return [];

  if (empty !== undefined)
    checkRows(settings, settings.grid.count(span) * (byKey ? keys.length : 1));
  if (byKey) checkSeries(settings, series, span);
  else series = [{ key: null, panes: merge(settings, series, span) }];

  const rows: Row[] = [];
  for (const one of series) appendRows(rows, settings, one, span, empty);
  // The sort is stable, and the keys are in order already.
  return rows.sort((a, b) => a.start - b.start);
}

function askedSpan({ grid, unit, clock }: Settings, { ts, last }: WindowQuery): Span | undefined {
  if (ts === undefined && last === undefined) return undefined;
  const time = ts === undefined ? epochNow(clock) : toTime(ts, unit);
  if (time === undefined) {
    const allowed = `epoch ${unit === 1 ? 'milliseconds' : 'seconds'} or a Date`;
    throw new TypeError(refusal('ts', allowed, ts));
  }
  const firstOpen = grid.firstEndingAfter(time);
  if (last === undefined) return { first: firstOpen, last: grid.lastBegunBy(time) };
  checkInteger('last', last, 1, Number.MAX_SAFE_INTEGER);
  return { first: firstOpen - last * grid.step, last: firstOpen - grid.step };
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

function merge(settings: Settings, series: Series[], span: Span): Panes {
  const merged = new Panes();
  const check = () => checkSeries(settings, [{ key: null, panes: merged }], span);
  // Checked whenever it has doubled, so that an oversized read stops early at little cost to others.
  let checkAt = settings.maxRows;
  for (const { panes } of series) {
    panes.forEach(span.first, span.last + settings.grid.size, (chunk, at) => {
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
    for (; empty !== undefined && next < limit; next += grid.step) {
      const [start, end] = [next / unit, (next + grid.size) / unit];
      rows.push({ start, end, key, count: 0, sum: empty, mean: empty, min: empty, max: empty });
    }
  }
  slide(grid, panes, span, (time, { count, sum, min, max }) => {
    fillUpTo(time);
    const [start, end] = [time / unit, (time + grid.size) / unit];
    rows.push({ start, end, key, count, sum, mean: sum / count, min, max });
    next = time + grid.step;
  });
  fillUpTo(span.last + 1);
}
