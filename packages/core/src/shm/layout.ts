// Where everything lies, for all threads. Names that end in _AT or _BYTES are in bytes; `floats`
// and `words` are indexes into a Float64Array and an Int32Array over the same structure. An address
// is the index of a word in a shard, and 0 stands for none.
//
//   control buffer   an owner for each shard | the registry's latest changes, and its slots
//   each shard       header | 4 arrival rings | key tables | loop history | candidates for a name |
//                    for each slot, the address of a series | and of a text | arena
//   arena            pages, each holding either small blocks or the records of one history log
//
// A shard is a growable buffer of its own: it takes address space until a thread claims it, and
// only what is written becomes resident.
import { BINS_PER_DOUBLING, DOUBLINGS } from '../histogram/bins.ts';
import { MAX_TRACE_ID_LENGTH, METHODS, OTHER_SERIES } from '../labels.ts';
import { SECOND } from '../options/duration.ts';
import type { Settings } from '../options/settings.ts';
import { RESOLUTIONS } from '../query/reader.ts';
import { KEY_TABLES_BYTES } from './key-layout.ts';
import { LOOP_BYTES } from './loop-layout.ts';

/** Raise it with any change to this file or another layout: a handle of another version is refused. */
export const LAYOUT_VERSION = 6;

/** Two cache lines, because processors fetch them in pairs. */
export const OWNER_BYTES = 128;
/** The first eight bytes name the owner. */
export const OWNER = {
  words: { inFlight: 2, attaches: 3, writing: 6 },
  floats: { tickedAt: 2 },
} as const;

/** How many of the registry's changes are kept. A thread that has missed more reads every slot. */
export const CHANGES = 1024;

/** Decaying counts as at `time`, and the completions since then. */
export const WEIGHT = { time: 0, added: 1, fast: 2, slow: 3, size: 4 } as const;

/** For the route and each label: a table for traffic and for errors, each decaying fast and slowly. */
export const CANDIDATES = { tables: 4, rows: 2, cells: 1024 } as const;
export const CANDIDATE = { time: 0, hash: 1, count: 2, size: 3 } as const;
export const CANDIDATES_BYTES =
  CANDIDATES.tables * CANDIDATES.rows * CANDIDATES.cells * CANDIDATE.size * 8;

/** For other packages, such as the fleet's publisher lock. */
export const SPARE_BYTES = 1024;

export const HEADER_BYTES = 512;
export const HEADER = {
  /** `weights` has one for successes and one for errors, and `hidden` a time for the route and each label. */
  floats: {
    total: 0,
    nextMillisecond: 1,
    dropped: 2,
    overflowed: 3,
    shed: 12,
    weights: 13,
    hidden: 21,
  },
  ringHeadsAt: 32,
  /** `logPages` and `logTails` have a word for each tier, `pendingPages` two, and `freeChunks` one for each chunk. */
  words: {
    arenaEnd: 12,
    nextBlock: 13,
    logPages: 14,
    logTails: 17,
    pendingVersion: 20,
    pendingPages: 21,
    freeChunks: 64,
  },
} as const;

export const SLOT_BYTES = 16;
/** The oldest sixteenth of a ring is never read, so that the writer seldom overwrites a read. */
export const ringMargin = (capacity: number): number => capacity / 16;
/** Enough for an hour of seconds, a day of minutes and 60 hours, beside the margin. */
const COARSE_CAPACITIES = [4096, 2048, 256];

/** Large enough for the longest record. Pages are aligned to their size. */
export const PAGE_WORDS = 4096;
export const PAGE_BYTES = PAGE_WORDS * 4;
export const pageOf = (address: number): number => address & -PAGE_WORDS;
export const LOG_PAGE = { sequence: 0, next: 1, end: 2, records: 3 } as const;
/** `previous` is the same series' record before this one. A packed period begins at `period`. */
export const RECORD = { previous: 0, series: 1, period: 2 } as const;
export const TEXT = { length: 0, bytes: 1 } as const;
/** A slot's text. `room` is the block's size in words. */
export const SLOT_TEXT = { room: 0, generation: 1, text: 2 } as const;

/** A chunk for each doubling of latency, and one for bin 0. */
export const CHUNKS = DOUBLINGS + 1;
/** The open second's count for each bin, and then the lifetime cells. */
export const CHUNK = { floats: { cells: BINS_PER_DOUBLING / 2 } } as const;

/**
 * It begins with a weight, whose time is the open second's `start`. From `min` to `bytes` are that
 * second's too. `newest` has the address of a record for each tier.
 */
export const SERIES = {
  floats: { start: 0, min: 4, max: 5, sum: 6, bytes: 7, lifetimeSum: 8, lifetimeBytes: 9 },
  words: {
    epoch: 20,
    newest: 21,
    generation: 24,
    exemplars: 25,
    hidden: 26,
    chunks: 27,
    size: 27 + CHUNKS,
  },
} as const;

export const EXEMPLAR = {
  floats: { seconds: 1, time: 2 },
  words: { version: 0, length: 1, traceId: 6, size: 6 + MAX_TRACE_ID_LENGTH / 4 },
} as const;

const STATUS_CLASSES = 9;
/** So that a small `maxSeries` still lets names change hands many times before any is evicted. */
const LEAST_RETIRED = 1024;

/** A day of a series that one thread serves 50 times a second. Few can be that busy at once. */
const ARENA_BYTES_PER_SERIES = 40 * 1024;
const ARENA_BASE_BYTES = 16 * 2 ** 20;
/** So that the offset of any byte is a small integer. */
const MAX_SHARD_BYTES = 2 ** 31 - PAGE_BYTES;

export interface Layout {
  /** The route, and then each label. */
  readonly dimensions: number;
  readonly registryAt: number;
  /** How many series may have been retired and still have a slot. */
  readonly maxRetired: number;
  /** The first slots are for series, and the others for archives. */
  readonly seriesSlots: number;
  readonly slots: number;
  readonly controlBytes: number;
  readonly rings: readonly { resolution: number; capacity: number; at: number }[];
  readonly keyTablesAt: number;
  readonly loopAt: number;
  readonly candidatesAt: number;
  readonly seriesTableAt: number;
  readonly textTableAt: number;
  readonly arenaAt: number;
  readonly shardBytes: number;
}

export const wholePages = (bytes: number): number => Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES;

export function layOut({ exactWindow, maxThreads, maxSeries, labels }: Settings): Layout {
  // `peak` needs the second before the window too.
  let fine = 2048;
  while (fine - ringMargin(fine) <= exactWindow + SECOND) fine *= 2;

  let end = HEADER_BYTES;
  const rings = [fine, ...COARSE_CAPACITIES].map((capacity, index) => {
    const at = end;
    end += capacity * SLOT_BYTES;
    return { resolution: RESOLUTIONS[index]!, capacity, at };
  });
  // With labels, each method, route and status may have one more series, whose labels are (other).
  const active = maxSeries * (labels.length > 0 ? 2 : 1) + OTHER_SERIES + STATUS_CLASSES;
  const maxRetired = maxSeries + LEAST_RETIRED;
  const seriesSlots = active + maxRetired;
  // An archive for each method and route that has a series, or for (other), and its successor.
  const slots = seriesSlots + maxSeries + maxRetired + 2 * METHODS.length;
  const registryAt = maxThreads * OWNER_BYTES;
  const loopAt = end + KEY_TABLES_BYTES;
  const candidatesAt = loopAt + LOOP_BYTES;
  const dimensions = 1 + labels.length;
  const seriesTableAt = candidatesAt + dimensions * CANDIDATES_BYTES;
  const textTableAt = seriesTableAt + seriesSlots * 4;
  const arenaAt = wholePages(textTableAt + slots * 4);
  const arenaBytes = wholePages(ARENA_BASE_BYTES + maxSeries * ARENA_BYTES_PER_SERIES);
  return {
    dimensions,
    registryAt,
    maxRetired,
    seriesSlots,
    slots,
    controlBytes: registryAt + (CHANGES + slots) * 8,
    rings,
    keyTablesAt: end,
    loopAt,
    candidatesAt,
    seriesTableAt,
    textTableAt,
    arenaAt,
    shardBytes: Math.min(MAX_SHARD_BYTES, arenaAt + arenaBytes),
  };
}
