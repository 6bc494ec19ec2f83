// Where everything lies, for all threads. Names that end in _AT or _BYTES are in bytes; `floats`
// and `words` are indexes into a Float64Array and an Int32Array over the same structure. An address
// is the index of a word in a shard, and 0 stands for none.
//
//   control buffer   an owner for each shard | the series registry
//   each shard       header | 4 arrival rings | key tables | loop history | an address for each series | arena
//   arena            pages, each holding either small blocks or the records of one history log
//
// A shard is a growable buffer of its own: it takes address space until a thread claims it, and
// only what is written becomes resident.
import { BINS_PER_DOUBLING, DOUBLINGS } from '../histogram/bins.ts';
import { MAX_TRACE_ID_LENGTH } from '../labels.ts';
import { SECOND } from '../options/duration.ts';
import type { Settings } from '../options/settings.ts';
import { RESOLUTIONS } from '../query/reader.ts';
import { KEY_TABLES_BYTES } from './key-layout.ts';
import { LOOP_BYTES } from './loop-layout.ts';

/** Raise it with any change to this file or another layout: a handle of another version is refused. */
export const LAYOUT_VERSION = 3;

/** Two cache lines, because processors fetch them in pairs. */
export const OWNER_BYTES = 128;
/** The first eight bytes name the owner. */
export const OWNER = { words: { inFlight: 2, attaches: 3 }, floats: { tickedAt: 2 } } as const;

/** For other packages, such as the fleet's publisher lock. */
export const SPARE_BYTES = 1024;

export const HEADER_BYTES = 128;
export const HEADER = {
  floats: { total: 0, nextMillisecond: 1, dropped: 2, overflowed: 3, shed: 12 },
  ringHeadsAt: 32,
  /** `logPages` and `logTails` have a word for each tier, and `pendingPages` two. */
  words: {
    arenaEnd: 12,
    nextBlock: 13,
    logPages: 14,
    logTails: 17,
    pendingVersion: 20,
    pendingPages: 21,
  },
} as const;

export const SLOT_BYTES = 16;
/** The oldest sixteenth of a ring is never read, so that the writer seldom overwrites a read. */
export const ringMargin = (capacity: number): number => capacity / 16;
/** Enough for an hour of seconds, a day of minutes and 60 hours, beside the margin. */
const COARSE_CAPACITIES = [4096, 2048, 256];

/** Large enough for the longest record and the longest name. Pages are aligned to their size. */
export const PAGE_WORDS = 4096;
export const PAGE_BYTES = PAGE_WORDS * 4;
export const pageOf = (address: number): number => address & -PAGE_WORDS;
export const LOG_PAGE = { sequence: 0, next: 1, end: 2, records: 3 } as const;
/** `previous` is the same series' record before this one. A packed period begins at `period`. */
export const RECORD = { previous: 0, series: 1, period: 2 } as const;
export const TEXT = { length: 0, bytes: 1 } as const;

/** A chunk for each doubling of latency, and one for bin 0. */
export const CHUNKS = DOUBLINGS + 1;
/** The open second's count for each bin, and then the lifetime cells. */
export const CHUNK = { floats: { cells: BINS_PER_DOUBLING / 2 } } as const;

/** From `start` to `bytes` is the open second. `newest` has the address of a record for each tier. */
export const SERIES = {
  floats: { start: 0, min: 1, max: 2, sum: 3, bytes: 4, lifetimeSum: 5, lifetimeBytes: 6 },
  words: { epoch: 14, newest: 15, exemplars: 18, chunks: 19, size: 19 + CHUNKS },
} as const;

export const EXEMPLAR = {
  floats: { seconds: 1, time: 2 },
  words: { version: 0, length: 1, traceId: 6, size: 6 + MAX_TRACE_ID_LENGTH / 4 },
} as const;

/** Room past `maxSeries` for `(other)` by method and status, and then by the status's first digit. */
export const OTHER_SERIES = 64;
const STATUS_CLASSES = 9;

/** A day of a series that one thread serves 50 times a second. Few can be that busy at once. */
const ARENA_BYTES_PER_SERIES = 40 * 1024;
const ARENA_BASE_BYTES = 16 * 2 ** 20;
/** So that the offset of any byte is a small integer. */
const MAX_SHARD_BYTES = 2 ** 31 - PAGE_BYTES;

export interface Layout {
  readonly registryAt: number;
  readonly seriesCapacity: number;
  readonly controlBytes: number;
  readonly rings: readonly { resolution: number; capacity: number; at: number }[];
  readonly keyTablesAt: number;
  readonly loopAt: number;
  readonly seriesTableAt: number;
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
  const seriesCapacity = maxSeries * (labels.length > 0 ? 2 : 1) + OTHER_SERIES + STATUS_CLASSES;
  const registryAt = maxThreads * OWNER_BYTES;
  const loopAt = end + KEY_TABLES_BYTES;
  const seriesTableAt = loopAt + LOOP_BYTES;
  const arenaAt = wholePages(seriesTableAt + seriesCapacity * 4);
  const arenaBytes = wholePages(ARENA_BASE_BYTES + maxSeries * ARENA_BYTES_PER_SERIES);
  return {
    registryAt,
    seriesCapacity,
    controlBytes: registryAt + seriesCapacity * 8,
    rings,
    keyTablesAt: end,
    loopAt,
    seriesTableAt,
    arenaAt,
    shardBytes: Math.min(MAX_SHARD_BYTES, arenaAt + arenaBytes),
  };
}
