// States, the archive, and the blocks that hold their totals. See docs/formats.md.
import type { Run } from './blocks.ts';
import type { Body } from './record.ts';

/** A process id, a dash and 16 hex digits. States of other names are no members. */
export const MEMBER_ID = /^\d{1,10}-[\da-f]{16}$/;
export const ARCHIVE_NAME = 'archive';

/** `version` makes the names new. */
export const totalsBlocks = (owner: string, version: string | number, parts: readonly Body[]) =>
  parts.map((part, at) => part.named(`${owner}.t.${version}.${at}`));

/** Unlike those of windows, these blocks must outlast a crash of the host. */
export const holdsTotals = (name: string): boolean => name.includes('.t.');

export type StoredExemplar = [traceId: string, seconds: number, time: number];

/**
 * A series' lifetime. One that returns from eviction has a second row, with another `startTime`.
 * `counts`: one for each of the head's buckets, the lowest exponential bin, and one for each bin.
 */
export type TotalRow = [
  'total',
  key: string,
  count: number,
  bytes: number,
  nanoseconds: string,
  startTime: number,
  counts: string,
  exemplars?: StoredExemplar[],
];

/** A process, as it was at its state's time. */
export interface Presence {
  readonly host: string;
  readonly inFlight: number;
  readonly threads: number;
  readonly maxThreads: number;
  readonly minute: readonly [count: number, errors: number, p99: number | null];
  readonly pending: readonly [method: string, route: string, count: number, oldestMs: number][];
}

export interface TotalsHead {
  /** The store's time, up to which it has reported. */
  readonly time: number;
  readonly startTime: number;
  /**
   * Lifetime counts that belong to no series: `received`, `completed`, `errors`, `overflowed`,
   * `dropped`, `shed`, and a collector's under the JSON of `[kind, name, counter]`.
   */
  readonly counters: Readonly<Record<string, number>>;
  readonly buckets: readonly number[];
  readonly maxSeries: number;
  /** The blocks that hold its rows. A member's state has those that have changed since. */
  readonly base: readonly string[];
}

export interface StateHead extends TotalsHead {
  readonly interval: number;
  readonly blocks?: readonly Run[];
  readonly exactWindow?: number;
  readonly labels?: readonly string[];
  /** Absent once it has closed, and in a state that stands for no process. */
  readonly presence?: Presence | undefined;
  /** It has blocks still to write. */
  readonly isBehind?: true | undefined;
  /** It keeps the rows of evicted series until the archive has them. */
  readonly hasEvicted?: true | undefined;
  /** It may leave out rows, because the archive holds its state of this `seq`. */
  readonly archived?: number | undefined;
  /** It may return after any time, so its tombstone must stay. */
  readonly isLasting?: true | undefined;
  /** For a limiter or an aggregate. Each counter in `summary` is `{ counter, value }`. */
  readonly collector?: { readonly kind: string; readonly name: string; readonly summary: object };
}

export const NO_SERIES = { buckets: [], maxSeries: 0, base: [] } as const;

/** The state of a member that the archive holds. The member adds only what it has counted since. */
export interface Tombstone extends Pick<StateHead, 'time' | 'counters' | 'base' | 'isLasting'> {
  readonly seq: number;
  /** Set if the member had ended: when it was archived, and the blocks of its hours. */
  readonly ended?: { readonly at: number; readonly blocks: readonly Run[] } | undefined;
}

export interface ArchiveHead extends TotalsHead {
  /** How many compactions have made it. Its `seq` also rises when it is put back. */
  readonly number: number;
  /** It holds every state up to this time: the latest of any tombstone that has been dropped. */
  readonly forgotten?: number | undefined;
}

export type ArchiveRow =
  | TotalRow
  | ['tombstone', id: string, tombstone: Tombstone]
  /** The completions of a route's series that have left, by status. Its key has no labels. */
  | ['evicted', key: string, count: number, startTime: number]
  /** A series or a route that has just left. It has no time while it is leaving. */
  | ['left', key: string, time: number | null];
