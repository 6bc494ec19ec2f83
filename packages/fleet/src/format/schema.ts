// The lines of a record, version 1, as docs/formats.md describes them. Nothing here may change.
import { BIN_COUNT, HOUR, RESOLUTIONS } from '@tallyring/core/internal';

export interface MemberHead {
  /** The store's time up to which the member has reported. */
  readonly time: number;
  readonly interval: number;
  /** `closed` by the member itself, or `sealed` by another that is about to fold it. */
  readonly state: 'live' | 'closed' | 'sealed';
  readonly host: string;
  readonly inFlight: number;
  readonly threads: number;
  readonly maxThreads: number;
  /** When it was written again, after the store had lost it. */
  readonly restored?: number;
}

export type Tombstone = [id: string, seq: number, time: number];

export interface ArchiveHead {
  readonly folded: readonly Tombstone[];
  /** The latest time of any tombstone that has been dropped. */
  readonly forgotten: number | null;
}

type Name = [method: string, route: string, status: number];

/** `bins` holds pairs: the step from the bin before, and a count. */
export type Slice = [period: number, sum: number, min: number, max: number, bins: number[]];
/** `cells` holds triples: a period, a count and bytes. */
export type Completions = [cells: number[], slices: Slice[]];

export type CountersRow = ['counters', received: number, overflowed: number, dropped: number];
/** `buckets` holds pairs: a bound, and how many fell in the bucket that it closes. */
export type SeriesRow = ['series', ...Name, count: number, nanoseconds: string, buckets: number[]];
/** `slots` holds pairs: the step from the time before, and a count. */
export type ArrivalsRow = ['arrivals', resolution: number, since: number | null, slots: number[]];
export type RecentRow = ['recent', ...Name, minute: Completions, hour: Completions];
export type KeysRow = [
  'keys',
  window: '1m' | '1h',
  source: string,
  revision: number,
  period: number,
  floor: number,
  keys: [key: string, count: number, error: number][],
];
export type Row = CountersRow | SeriesRow | ArrivalsRow | RecentRow | KeysRow;

type Check = (value: unknown) => boolean;

const amount: Check = (value) => typeof value === 'number' && value >= 0 && value <= 1e100;
const count: Check = (value) => amount(value) && Number.isInteger(value);
const time: Check = Number.isSafeInteger;
const timeOrNull: Check = (value) => value === null || time(value);
const text: Check = (value) => typeof value === 'string' && value.length <= 256;
const matching =
  (form: RegExp): Check =>
  (value) =>
    typeof value === 'string' && form.test(value);
const between =
  (min: number, max: number): Check =>
  (value) =>
    Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
/** A flat list of any number of groups. */
const groupsOf =
  (...checks: Check[]): Check =>
  (value) =>
    Array.isArray(value) &&
    value.length % checks.length === 0 &&
    value.every((item, at) => checks[at % checks.length]?.(item));
const tuple =
  (...checks: Check[]): Check =>
  (value) =>
    Array.isArray(value) &&
    value.length === checks.length &&
    checks.every((check, at) => check(value[at]));
const fields =
  (checks: Record<string, Check>): Check =>
  (value) =>
    Object.entries(checks).every(([key, check]) => check(Object(value)[key]));

/** Pairs of a step and a count, whose steps lead upwards and stay from `min` to `max`. */
const stepsWithin =
  (min: number, max: number): Check =>
  (value) => {
    if (!Array.isArray(value) || value.length % 2 !== 0) return false;
    for (let at = 0, position = 0; at < value.length; at += 2) {
      if (!time(value[at]) || !count(value[at + 1]) || (at > 0 && value[at] <= 0)) return false;
      position += value[at];
      if (position < min || position > max) return false;
    }
    return true;
  };

const name = [matching(/^[A-Z_-]{1,32}$/), text, between(100, 999)];
const slice = tuple(time, amount, amount, amount, stepsWithin(0, BIN_COUNT - 1));
const completions = tuple(groupsOf(time, count, amount), listOf(slice));
const series = tuple(text, ...name, count, matching(/^\d{1,60}$/), groupsOf(amount, count));
const resolution: Check = (value) => RESOLUTIONS.includes(value as number);
const slots = stepsWithin(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
const keys = listOf(tuple(text, count, count));

function bucketsFit([, , , , total, , buckets]: SeriesRow): boolean {
  return buckets.reduce((sum, value, at) => sum + (at % 2) * value, 0) <= total;
}

const ROWS = new Map<unknown, Check>([
  ['counters', tuple(text, count, count, count)],
  ['series', (row) => series(row) && bucketsFit(row as SeriesRow)],
  ['arrivals', tuple(text, resolution, timeOrNull, slots)],
  ['recent', tuple(text, ...name, completions, completions)],
  ['keys', tuple(text, matching(/^1[mh]$/), text, count, time, count, keys)],
]);

export const isRow = (row: unknown): row is Row =>
  Array.isArray(row) && ROWS.get(row[0])?.(row) === true;

export const isMemberHead = fields({
  time,
  interval: between(1, HOUR),
  state: matching(/^(live|closed|sealed)$/),
  host: text,
  inFlight: count,
  threads: count,
  maxThreads: count,
  restored: (value) => value === undefined || time(value),
}) as (head: unknown) => head is MemberHead;

export const isArchiveHead = fields({
  folded: listOf(tuple(text, count, time)),
  forgotten: timeOrNull,
}) as (head: unknown) => head is ArchiveHead;
