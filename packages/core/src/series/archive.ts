// What is kept of a route's evicted series: for each status, how many completions they had, and their
// history as `(other)`. An archive is never changed, only replaced.
import { Buffer } from 'node:buffer';
import {
  addEachPacked,
  addPacked,
  MAX_PACKED_BYTES,
  pack,
  packedLength,
  packedStart,
} from '../histogram/packing.ts';
import { Period } from '../histogram/period.ts';
import { type SeriesHistory, TIERS, type Tier } from '../query/reader.ts';
import { oldestStart } from '../query/span.ts';
import { PERIOD_COST, type Steps } from './steps.ts';

export interface ArchivedStatus {
  readonly status: number;
  readonly count: number;
  /** The earliest of its series', by the wall clock. */
  readonly startTime: number;
  /** For each tier, packed periods in base64. */
  readonly history: readonly string[];
}

/** As a slot's text holds it, in JSON. */
export interface StoredArchive {
  readonly method: string;
  readonly route: string;
  /** The latest completion that it holds. */
  readonly lastUsed: number;
  /** The series and archives that it stands for, and that may still have their slots. */
  readonly replaces: readonly (readonly [slot: number, generation: number, time: number])[];
  readonly statuses: readonly ArchivedStatus[];
}

export type AddHistory = SeriesHistory['addHistory'];

export function historyOf({ history }: ArchivedStatus): AddHistory {
  return (tier, from, to, target) =>
    addEachPacked(Buffer.from(history[tier.index]!, 'base64'), from, to, target);
}

const draft = new Uint8Array(MAX_PACKED_BYTES);

/** Only the periods that gain anything are unpacked. Those that no window reaches are dropped. */
function* mergeTier(
  base: string,
  added: readonly AddHistory[],
  tier: Tier,
  now: number,
  spare: Period[],
): Steps<string> {
  // A period more, for reads that began a little earlier.
  const from = oldestStart(now, tier.window, tier.period) - tier.period;
  const changed = new Map<number, Period>();
  function periodAt(start: number): Period {
    if (!changed.has(start)) changed.set(start, spare.pop() ?? new Period());
    return changed.get(start)!;
  }
  for (const add of added) {
    add(tier, from, now, periodAt);
    yield 1 + changed.size * PERIOD_COST;
  }
  const bytes = Buffer.from(base, 'base64');
  const periods: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += packedLength(bytes, at)) {
    const start = packedStart(bytes, at);
    if (changed.has(start)) addPacked(bytes, at, periodAt(start));
    else if (start >= from) periods.push(bytes.subarray(at, at + packedLength(bytes, at)));
  }
  yield periods.length + changed.size * PERIOD_COST;
  for (const [start, period] of changed) {
    periods.push(Buffer.from(draft.subarray(0, pack(period, start, draft, 0))));
    spare.push(period.clear());
    yield PERIOD_COST;
  }
  return Buffer.concat(periods).toString('base64');
}

export interface Addition extends Omit<ArchivedStatus, 'history'> {
  readonly addHistory: AddHistory;
}

/** `spare` has empty periods, and gets them back. */
export function* mergeStatuses(
  base: readonly ArchivedStatus[],
  additions: readonly Addition[],
  now: number,
  spare: Period[],
): Steps<ArchivedStatus[]> {
  const merged: ArchivedStatus[] = [];
  for (const status of new Set([...base, ...additions].map((each) => each.status))) {
    const old = base.find((each) => each.status === status);
    const added = additions.filter((each) => each.status === status);
    const all = old ? [old, ...added] : added;
    const readers = added.map(({ addHistory }) => addHistory);
    const history: string[] = [];
    for (const tier of TIERS) {
      history.push(yield* mergeTier(old?.history[tier.index] ?? '', readers, tier, now, spare));
    }
    const count = all.reduce((sum, each) => sum + each.count, 0);
    const startTime = Math.min(...all.map((each) => each.startTime));
    merged.push({ status, count, startTime, history });
  }
  return merged;
}
