// Stored format 2, which is read and never written. Nothing here may change.
// Rows of other kinds are ignored. A member's head may also have `written`: when it was retired,
// or in a copy when the loss was found, or 0.
import { HOUR, MINUTE, SECOND } from '@tallyring/core/internal';
import {
  addPacked,
  LIFETIME_BIN_COUNT,
  type LoopPeriod,
  Period,
  packedLength,
  packedStart,
} from '@tallyring/core/internal/query';
import { type StoredKey, unpackCounts } from '../format/encodings.ts';
import type { Presence, StoredExemplar, TotalRow } from '../format/state.ts';
import * as is from './checks.ts';

export const MEMBER_RECORD =
  /^v2\/(\d{1,10}-[\da-f]{16}|v1)\.(\d{1,16})\.(\d{1,16})\.(log|retired|copy)$/;
export const SHARED_RECORD = /^v2\/(archive|history)\.([1-9]\d{0,14})(\.[\da-f]{8}\.\d{1,9})?$/;

/** Lifetime counters since `startTime`, and options. An absent `shed` is 0. */
export interface TotalsHead {
  readonly received: number;
  readonly overflowed: number;
  readonly dropped: number;
  readonly shed?: number;
  readonly buckets: readonly number[];
  readonly maxSeries: number;
  readonly startTime: number;
}

export interface MemberHead extends TotalsHead, Presence {
  readonly time: number;
  readonly interval: number;
  readonly state: 'live' | 'closed';
  readonly exactWindow: number;
  readonly labels: readonly string[];
  /** The sum of all its series' counts. A reader that has less lacks a record. */
  readonly completed: number;
  /** Its history up to this time is stored under a former id. */
  readonly after?: number;
}

interface ArchiveHead extends TotalsHead {
  /** Each was kept for at least a day. */
  readonly tombstones: readonly [id: string, seq: number, time: number, archived: number][];
  /** The latest `time` of a dropped tombstone. A member last heard by then is in the archive. */
  readonly forgotten: number | null;
}

/** The history holds the member's periods that ended by `time`, from its records up to `seq`. */
export type Cut = [id: string, seq: number, time: number];

/** `tier` is 0 to 2: a second, a minute or an hour. */
export type LoopRow = ['loop', key: string, expires: number, tier: number, period: LoopPeriod];
/**
 * Up to 512 keys of a slice; no absent key has more than `floor`. It replaces a row of the same
 * window and source with a lower revision.
 */
export type KeysRow = [
  'keys',
  window: '1m' | '1h',
  source: string,
  revision: number,
  start: number,
  floor: number,
  keys: StoredKey[],
];
export type Row =
  | TotalRow
  /** A series' periods in full, packed, in base64. */
  | ['history', key: string, seconds: string, minutes: string, hours: string]
  /** Completions since the previous record. Each second also counts in its minute and hour. */
  | ['delta', key: string, seconds: string]
  /**
   * A ring of 1, 1000, 60000 or 3600000 ms: in full over any number of rows, or what has `arrived`
   * since the previous record. Before `since`, only a coarser ring is complete.
   */
  | ['arrivals' | 'arrived', resolution: number, since: number | null, slots: number[]]
  | ['exemplars', key: string, exemplars: StoredExemplar[]]
  | KeysRow
  | LoopRow;

const SERIES_KEY = /^[A-Z_-]{1,32} [1-9]\d\d [^ ]{0,768}( [^ =]{1,256}=[^ ]{1,384}){0,64}$/;

const trial = new Period();

/** Whether the text is packed periods whose starts are multiples of `length`. */
function arePeriods(text: unknown, length: number): boolean {
  if (typeof text !== 'string') return false;
  const bytes = Buffer.from(text, 'base64');
  try {
    for (let at = 0; at < bytes.length; ) {
      const [start, end] = [packedStart(bytes, at), at + packedLength(bytes, at)];
      if (end > bytes.length || addPacked(bytes, at, trial.clear()) !== end) return false;
      const samples = trial.latencies.total();
      const figures = [trial.count, trial.bytes, trial.sum, trial.max, samples > 0 ? trial.min : 0];
      if (!figures.every((figure) => figure >= 0 && figure <= 1e100)) return false;
      if (!Number.isSafeInteger(start) || start % length !== 0) return false;
      if (!Number.isSafeInteger(samples + trial.count)) return false;
      at = end;
    }
    return true;
  } catch {
    return false;
  }
}

const { amount, count, exact, text, time, tuple, listOf } = is;
const key = is.matching(SERIES_KEY);
const periods = (length: number) => (value: unknown) => arePeriods(value, length);
const arrivals = tuple(text, is.resolution, is.orNull(time), is.stepsWithin());
const statuses = tuple(count, count, count, count);
const keys = listOf(tuple(text, count, count, statuses, listOf(tuple(text, count))));
const kept = tuple(text, (value) => typeof value === 'string', is.orNull(time));
const loopPeriod = is.fields({
  thread: text,
  start: time,
  elapsed: amount,
  busy: amount,
  max: amount,
  delays: is.groupsOf(is.between(0, LIFETIME_BIN_COUNT - 1), exact),
  sampled: amount,
  routes: listOf(tuple(text, text, amount)),
});
const loop = tuple(text, text, time, is.between(0, 2), loopPeriod);

const ROWS = new Map<unknown, is.Check>([
  ['total', tuple(text, key, exact, amount, is.matching(/^\d{1,120}$/), time, is.matching(/^/))],
  ['history', tuple(text, key, periods(SECOND), periods(MINUTE), periods(HOUR))],
  ['delta', tuple(text, key, periods(SECOND))],
  ['arrivals', arrivals],
  ['arrived', arrivals],
  ['exemplars', tuple(text, key, listOf(tuple(text, amount, time)))],
  ['keys', tuple(text, is.matching(/^1[mh]$/), text, count, time, count, keys)],
]);

function countsFit([, , total, , , , packed]: TotalRow, bounds: number): boolean {
  const counts = unpackCounts(packed);
  let [inBuckets, inBins] = [0, 0];
  for (let at = 0; at < bounds; at++) inBuckets += counts[at]!;
  for (let at = bounds + 1; at < counts.length; at++) inBins += counts[at]!;
  const end = counts[bounds]! + counts.length - bounds - 1;
  return inBuckets <= total && inBins === total && end <= LIFETIME_BIN_COUNT;
}

function isRow(row: unknown, { buckets }: { buckets?: readonly number[] }): row is Row {
  if (!Array.isArray(row) || !(ROWS.get(row[0]) ?? (row[0] === 'loop' ? loop : kept))(row))
    return false;
  return row[0] !== 'total' || countsFit(row as TotalRow, buckets?.length ?? 0);
}

const increasing: is.Check = (value) =>
  listOf(amount)(value) &&
  (value as number[]).every((bound, at, all) => bound > (all[at - 1] ?? -1));

const totals = {
  received: count,
  overflowed: exact,
  dropped: exact,
  shed: is.optional(exact),
  buckets: increasing,
  maxSeries: count,
  startTime: time,
};

export const MEMBER: is.Schema<MemberHead, Row> = {
  version: 2,
  isRow,
  isHead: is.fields({
    ...totals,
    host: text,
    inFlight: count,
    threads: count,
    maxThreads: count,
    minute: tuple(count, count, is.orNull(amount)),
    pending: listOf(tuple(text, text, count, amount)),
    time,
    interval: is.between(1, HOUR),
    state: is.matching(/^(live|closed)$/),
    exactWindow: is.between(1, HOUR),
    labels: listOf(text),
    completed: count,
    after: is.optional(time),
  }),
};

export const ARCHIVE: is.Schema<ArchiveHead, Row> = {
  version: 2,
  isRow,
  isHead: is.fields({
    ...totals,
    tombstones: listOf(tuple(text, count, time, time)),
    forgotten: is.orNull(time),
  }),
};

export const HISTORY: is.Schema<{ cuts: readonly Cut[]; parts: readonly string[] }, Row> = {
  version: 2,
  isRow: (row): row is Row => isRow(row, {}),
  isHead: is.fields({ cuts: listOf(tuple(text, count, time)), parts: listOf(text) }),
};

export const PART: is.Schema<object, Row> = { version: 2, isRow, isHead: is.fields({}) };
