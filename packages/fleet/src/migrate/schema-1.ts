// Stored format 1, which is read and never written. Nothing here may change.
// Rows add up in any order, except for `keys`. A period is a time divided by its length.
// A member's head may also have `restored`: when it was written again after a loss.
import { HOUR } from '@tallyring/core/internal';
import * as is from './checks.ts';

interface MemberHead {
  /** Up to when it has reported. */
  readonly time: number;
  readonly interval: number;
  /** `sealed` by another member, which is about to move this one to the archive. */
  readonly state: 'live' | 'closed' | 'sealed';
  readonly host: string;
  readonly inFlight: number;
  readonly threads: number;
  readonly maxThreads: number;
}

interface ArchiveHead {
  /** Tombstones, each with its member's last `seq`. */
  readonly folded: readonly [id: string, seq: number, time: number][];
  /** The latest time of a dropped tombstone. */
  readonly forgotten: number | null;
}

type Name = [method: string, route: string, status: number];
/** 10 cells long, with latencies in ms. `bins` holds pairs: a step in bins, and a count. */
type Slice = [period: number, sum: number, min: number, max: number, bins: number[]];
/** `cells` holds triples: a period (1 s in the minute, 1 min in the hour), a count and bytes. */
export type Completions = [cells: number[], slices: Slice[]];
/** Lifetime. `buckets` holds pairs: a bound in seconds, and the count of that bucket alone. */
type SeriesRow = ['series', ...Name, count: number, nanoseconds: string, buckets: number[]];
export type Row =
  | SeriesRow
  | ['counters', received: number, overflowed: number, dropped: number]
  /** As in format 2. */
  | ['arrivals', resolution: number, since: number | null, slots: number[]]
  | ['recent', ...Name, minute: Completions, hour: Completions]
  /** Up to 256 keys of a slice, with `floor` and `revision` as in format 2. */
  | [
      'keys',
      window: '1m' | '1h',
      source: string,
      revision: number,
      period: number,
      floor: number,
      keys: [key: string, count: number, error: number][],
    ];

export const MEMBER_RECORD = /^(\d{1,10}-[\da-f]{16})\.([1-9]\d{0,14})\.(change|whole|totals)$/;
export const ARCHIVE_RECORD = /^archive\.([1-9]\d{0,14})$/;

/** In milliseconds. There are 32 equal bins a doubling from 2⁻⁵ to 2¹⁷, and then one. */
export function middleOfBin(bin: number): number {
  if (bin === 0) return 2 ** -6;
  if (bin > 704) return 2 ** (17 + bin - 705 + 0.5);
  return 2 ** (Math.floor((bin - 1) / 32) - 5) * (1 + (((bin - 1) % 32) + 0.5) / 32);
}

const { amount, count, exact, text, time, tuple } = is;
const name = [is.matching(/^[A-Z_-]{1,32}$/), text, is.between(100, 999)];
const period = is.between(-1e10, 1e10);
const slice = tuple(period, amount, amount, amount, is.stepsWithin(0, 721));
const completions = tuple(is.groupsOf(period, exact, amount), is.listOf(slice));
const series = tuple(text, ...name, exact, is.matching(/^\d{1,60}$/), is.groupsOf(amount, count));
const keys = is.listOf(tuple(text, count, count));

function bucketsFit([, , , , total, , buckets]: SeriesRow): boolean {
  return buckets.reduce((sum, value, at) => sum + (at % 2) * value, 0) <= total;
}

const ROWS = new Map<unknown, is.Check>([
  ['counters', tuple(text, exact, exact, exact)],
  ['series', (row) => series(row) && bucketsFit(row as SeriesRow)],
  ['arrivals', tuple(text, is.resolution, is.orNull(time), is.stepsWithin())],
  ['recent', tuple(text, ...name, completions, completions)],
  ['keys', tuple(text, is.matching(/^1[mh]$/), text, count, period, count, keys)],
]);

const isRow = (row: unknown): row is Row => Array.isArray(row) && ROWS.get(row[0])?.(row) === true;

export const MEMBER: is.Schema<MemberHead, Row> = {
  version: 1,
  isRow,
  isHead: is.fields({
    time,
    interval: is.between(1, HOUR),
    state: is.matching(/^(live|closed|sealed)$/),
    host: text,
    inFlight: count,
    threads: count,
    maxThreads: count,
  }),
};

export const ARCHIVE: is.Schema<ArchiveHead, Row> = {
  version: 1,
  isRow,
  isHead: is.fields({ folded: is.listOf(tuple(text, count, time)), forgotten: is.orNull(time) }),
};
