// The lines of a record in format 2, as docs/formats.md describes them. Rows, fields and trailing
// items may be added; nothing here may change.
import { HOUR, MINUTE, SECOND } from '@tallyring/core/internal';
import { LIFETIME_BIN_COUNT, type LoopPeriod } from '@tallyring/core/internal/query';
import * as is from './checks.ts';
import { arePeriods, SERIES_KEY, unpackCounts } from './encodings.ts';
import type { Schema, StoredRecord } from './record.ts';

/** Within this many rounds of publishing, a member writes each of its figures in full. */
export const CYCLE = 100;

export interface Counters {
  readonly received: number;
  readonly overflowed: number;
  readonly dropped: number;
  /** Absent in records from before it was counted. */
  readonly shed?: number;
}

/** What a record's `total` rows were counted with, and the counters that belong to no series. */
interface TotalsHead extends Counters {
  readonly buckets: readonly number[];
  readonly maxSeries: number;
  readonly startTime: number;
}

/** A running member, as it was at `time`. */
export interface Presence {
  /** The store's time up to which the member has reported. */
  readonly time: number;
  readonly interval: number;
  readonly host: string;
  readonly inFlight: number;
  readonly threads: number;
  readonly maxThreads: number;
  readonly minute: readonly [count: number, errors: number, p99: number | null];
  readonly pending: readonly (readonly [
    method: string,
    route: string,
    count: number,
    oldestMs: number,
  ])[];
}

export interface MemberHead extends TotalsHead, Presence {
  readonly state: 'live' | 'closed';
  readonly exactWindow: number;
  readonly labels: readonly string[];
  /** The sum of all its series' counts. A reader that has less lacks a record. */
  readonly completed: number;
  /** Its history up to this time is stored under a former id. */
  readonly after?: number | undefined;
  /** In a summary: when that was written. */
  readonly written?: number;
}

export type Tombstone = [id: string, seq: number, time: number, archived: number];

export interface ArchiveHead extends TotalsHead {
  readonly tombstones: readonly Tombstone[];
  /** The latest `time` of any tombstone that has been dropped. */
  readonly forgotten: number | null;
}

/** The history holds the member's periods that ended by `time`, from its records up to `seq`. */
export type Cut = [id: string, seq: number, time: number];

export interface HistoryHead {
  readonly cuts: readonly Cut[];
  readonly parts: readonly string[];
}

/** `counts`: one for each of the head's buckets, the lowest exponential bin, and one for each bin. */
export type TotalRow = [
  'total',
  key: string,
  count: number,
  bytes: number,
  nanoseconds: string,
  startTime: number,
  counts: string,
];
export type HistoryRow = ['history', key: string, seconds: string, minutes: string, hours: string];
export type DeltaRow = ['delta', key: string, seconds: string];
/** `slots` holds pairs: the step from the time before, and a count. */
export type ArrivalsRow = [
  'arrivals' | 'arrived',
  resolution: number,
  since: number | null,
  slots: number[],
];
export type StoredExemplar = [traceId: string, seconds: number, time: number];
export type ExemplarsRow = ['exemplars', key: string, exemplars: StoredExemplar[]];
export type KeysRow = [
  'keys',
  window: '1m' | '1h',
  source: string,
  revision: number,
  start: number,
  floor: number,
  keys: (readonly [
    key: string,
    count: number,
    error: number,
    statuses: readonly number[],
    routes: readonly (readonly [string, number])[],
  ])[],
];
/**
 * A row that replaces the member's earlier one of that kind and key, and is kept until it expires. A
 * later release may add kinds, for which `'later'` stands here.
 */
export type KeptRow = LoopRow | ['later', key: string, expires: number | null, ...unknown[]];
export type LoopRow = ['loop', key: string, expires: number, tier: number, period: LoopPeriod];
export type Row = TotalRow | HistoryRow | DeltaRow | ArrivalsRow | ExemplarsRow | KeysRow | KeptRow;

export type MemberRecord = StoredRecord<MemberHead, Row>;

const { amount, count, text, time, tuple, listOf } = is;
const exact = is.between(0, Number.MAX_SAFE_INTEGER);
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

export const isKept = (row: Row): row is KeptRow => !ROWS.has(row[0]);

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

export const MEMBER: Schema<MemberHead, Row> = {
  version: 2,
  isRow,
  isHead: is.fields({
    ...totals,
    time,
    interval: is.between(1, HOUR),
    state: is.matching(/^(live|closed)$/),
    host: text,
    inFlight: count,
    threads: count,
    maxThreads: count,
    minute: tuple(count, count, is.orNull(amount)),
    pending: listOf(tuple(text, text, count, amount)),
    exactWindow: is.between(1, HOUR),
    labels: listOf(text),
    completed: count,
    after: is.optional(time),
    written: is.optional(time),
  }),
};

export const ARCHIVE: Schema<ArchiveHead, Row> = {
  version: 2,
  isRow,
  isHead: is.fields({
    ...totals,
    tombstones: listOf(tuple(text, count, time, time)),
    forgotten: is.orNull(time),
  }),
};

export const HISTORY: Schema<HistoryHead, Row> = {
  version: 2,
  isRow: (row): row is Row => isRow(row, {}),
  isHead: is.fields({ cuts: listOf(tuple(text, count, time)), parts: listOf(text) }),
};

export const PART: Schema<object, Row> = { version: 2, isRow, isHead: is.fields({}) };
