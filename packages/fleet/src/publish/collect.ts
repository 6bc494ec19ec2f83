// Reads what a tally has counted since the last reading.
import {
  type Ledger,
  type RecentSeries,
  ROLLING,
  type Rolling,
  SECOND,
  seriesKey,
} from '@tallyring/core/internal';
import type { Row } from '../format/schema.ts';
import { eachPaced } from '../pacing.ts';
import { NewArrivals } from './new-arrivals.ts';
import {
  newCompletions,
  newLifetime,
  type Reading,
  type SeenLifetime,
  type SeenPeriods,
} from './new-completions.ts';
import { newKeys, type SeenKeys } from './new-keys.ts';

/** A thread can be held up between reading the clock and writing, so periods stay open this long. */
const GRACE = 10 * SECOND;

type ByWindow<Value> = Record<Rolling['name'], Value>;

interface SeenSeries extends SeenLifetime, ByWindow<SeenPeriods> {
  /** When its count was last found to have grown. */
  grew: number;
}

/** Plain data, because it passes to the next thread that publishes. */
export interface Seen {
  time: number;
  lanes: number[];
  overflowed: number;
  dropped: number;
  series: Map<string, SeenSeries>;
  keys: ByWindow<SeenKeys>;
}

export function nothingSeen(): Seen {
  const keys = { '1m': new Map(), '1h': new Map() };
  return { time: -Infinity, lanes: [], overflowed: 0, dropped: 0, series: new Map(), keys };
}

function unseenSeries(): SeenSeries {
  const periods = () => ({ cells: new Map(), slices: new Map() });
  return { count: 0, nanoseconds: 0n, buckets: [], grew: 0, '1m': periods(), '1h': periods() };
}

function* arrivalRows(ledger: Ledger, seen: Seen, reading: Reading): Generator<Row | undefined> {
  const arrivals = new NewArrivals(reading.now, reading.offset);
  let received = 0;
  for (const [index, lane] of ledger.timelines().entries()) {
    const before = seen.lanes[index] ?? 0;
    const total = lane.total();
    arrivals.add(lane, before, total);
    received += total - before;
    seen.lanes[index] = total;
    yield;
  }
  const { overflowed, dropped } = ledger.health();
  yield ['counters', received, overflowed - seen.overflowed, dropped - seen.dropped];
  Object.assign(seen, { overflowed, dropped });
  yield* arrivals.rows();
}

function* lifetimeRows(ledger: Ledger, seen: Seen, now: number): Generator<Row | undefined> {
  for (const series of ledger.series()) {
    const key = seriesKey(series);
    const before = seen.series.get(key) ?? unseenSeries();
    seen.series.set(key, before);
    const grew = series.count > before.count;
    if (grew) before.grew = now;
    // The sum is written after the count, so it may follow in a later reading.
    const changed = grew || Math.round(series.durationSum * 1e9) > before.nanoseconds;
    yield changed ? newLifetime(series, before) : undefined;
  }
}

function recentRow(series: RecentSeries, seen: SeenSeries, reading: Reading): Row | undefined {
  const minute = newCompletions(series, ROLLING[0], seen['1m'], reading);
  const hour = newCompletions(series, ROLLING[1], seen['1h'], reading);
  if ([...minute, ...hour].every((list) => list.length === 0)) return undefined;
  return ['recent', series.method, series.route, series.status, minute, hour];
}

/** Yields `undefined` where it has done some work and found nothing. */
function* newRows(ledger: Ledger, tallyId: string, seen: Seen, reading: Reading) {
  yield* arrivalRows(ledger, seen, reading);
  yield* lifetimeRows(ledger, seen, reading.now);
  let active = false;
  for (const series of ledger.recent()) {
    const before = seen.series.get(seriesKey(series));
    if (!before || before.grew < reading.from) continue;
    active = true;
    yield recentRow(series, before, reading);
  }
  if (!active) return;
  for (const rolling of ROLLING) {
    yield* newKeys(ledger, tallyId, rolling, seen.keys[rolling.name], reading);
  }
}

/** Updates `seen`. The rows are in the store's time, and hold every write from before the call. */
export async function collect(ledger: Ledger, tallyId: string, seen: Seen, offset: number) {
  const now = ledger.now();
  const reading = { from: seen.time - GRACE, previous: seen.time, now, offset };
  const rows: Row[] = [];
  await eachPaced(newRows(ledger, tallyId, seen, reading), (row) => row && rows.push(row));
  seen.time = now;
  return { time: now + offset, rows };
}
