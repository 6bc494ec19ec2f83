// One series' history as rows. Only its newest seconds can still change, so a copy of those is all
// that a publisher keeps: a delta is the difference from that copy, and a full row comes from the tally.

import { HOUR, MINUTE, periodStart, SECOND } from '@tallyring/core/internal';
import {
  addEachPacked,
  type Period,
  type SeriesHistory,
  TIERS,
} from '@tallyring/core/internal/query';
import { Periods } from '../figures/periods.ts';
import { packPeriods } from '../format/encodings.ts';
import type { DeltaRow, HistoryRow } from '../format/v2.ts';
import { KeptBytes } from './kept-bytes.ts';

/** A thread can be held up between reading the clock and writing, so seconds stay open this long. */
export const GRACE = 2 * SECOND;

/** A tally keeps seconds for a little over a minute, which leaves time for a round to reach them. */
const REACH = MINUTE + 5 * SECOND;

/** The seconds that may still change, as they were last published. */
export interface Published {
  from: number;
  readonly seconds: KeptBytes;
}

/** One reading of a series, in the tally's time. */
interface Reading {
  readonly now: number;
  /** The store's time less the tally's. */
  readonly offset: number;
}

// Nothing here yields, so these serve every series.
const seconds = new Periods();
const minutes = new Periods();
const hours = new Periods();
const before = new Periods();

/** Each period goes to the store's period that holds its middle, or else the present. */
function stored(periods: Periods, length: number, { now, offset }: Reading): string {
  const move = (start: number) => periodStart(Math.min(start + length / 2, now) + offset, length);
  return packPeriods(periods, move).toString('base64');
}

/** The open period is added up from the finer ones, so that a write meanwhile is in all tiers or none. */
function fullRow(key: string, series: SeriesHistory, reading: Reading): HistoryRow {
  for (const [tier, periods, finer] of [
    [TIERS[1], minutes, seconds],
    [TIERS[2], hours, minutes],
  ] as const) {
    const open = periodStart(reading.now, tier.period);
    series.addHistory(tier, open - tier.window, open - tier.period, periods.clear().at);
    finer.each((start, period) => start >= open && periods.at(open).merge(period));
  }
  return [
    'history',
    key,
    stored(seconds, SECOND, reading),
    stored(minutes, MINUTE, reading),
    stored(hours, HOUR, reading),
  ];
}

function recall({ from, seconds: kept }: Published): void {
  addEachPacked(kept.bytes, from, Infinity, before.clear().at);
}

/** After `recall`, leaves in `seconds` only what has not been published. */
function subtract(from: number): void {
  seconds.each((start, period) => {
    const known = before.get(start);
    if (start < from || period.count <= (known?.count ?? 0)) period.clear();
    else if (known) {
      period.count -= known.count;
      period.bytes = Math.max(0, period.bytes - known.bytes);
      period.sum = Math.max(0, period.sum - known.sum);
      period.latencies.merge(known.latencies, -1);
    }
  });
}

function readSeconds(series: SeriesHistory, from: number, now: number, reach: number): void {
  series.addHistory(
    TIERS[0],
    Math.max(from, periodStart(now, SECOND) - reach),
    now,
    seconds.clear().at,
  );
}

/** How many of the series' unpublished completions the tally still has by the second. */
export function unpublishedCount(series: SeriesHistory, published: Published, now: number): number {
  readSeconds(series, published.from, now, MINUTE);
  recall(published);
  subtract(published.from);
  let count = 0;
  seconds.each((_, period) => {
    count += period.count;
  });
  return count;
}

/**
 * The series' rows: in full if it is new or `full` is set, and a delta unless it is new.
 * `onNew` is given each second's unpublished completions.
 */
export function historyRows(
  key: string,
  series: SeriesHistory,
  published: Published | undefined,
  { full, ...reading }: Reading & { full: boolean },
  onNew: (start: number, period: Period) => void,
): { rows: (HistoryRow | DeltaRow)[]; published: Published } {
  const rows: (HistoryRow | DeltaRow)[] = [];
  readSeconds(series, published && !full ? published.from : -Infinity, reading.now, REACH);
  if (full || !published) rows.push(fullRow(key, series, reading));
  if (published) recall(published);
  const next = published ?? { from: -Infinity, seconds: new KeptBytes() };
  const { from } = next;
  next.from = periodStart(reading.now - GRACE, SECOND);
  next.seconds.set(packPeriods(seconds, (start) => (start >= next.from ? start : undefined)));
  if (published) {
    subtract(from);
    const delta = stored(seconds, SECOND, reading);
    if (delta !== '') rows.push(['delta', key, delta]);
  }
  seconds.each((start, period) => {
    if (period.count > 0) onNew(start, period);
  });
  return { rows, published: next };
}
