// Where everything lies, for all threads. Names that end in _AT or _BYTES are in bytes; `floats`
// and `words` are indexes into a Float64Array and an Int32Array over the same structure.
//
//   control buffer   a seat for each lane | the series registry
//   each lane        header | 4 arrival rings | 14 key tables | a block for each series
//   posts buffer     a post for each store that the tally has joined | two notes for each
//
// A lane is a growable buffer of its own: it takes address space until a thread claims it, and
// only the pages that are written become resident.
import { SECOND } from '../duration.ts';
import { MAX_KEY_LENGTH, MAX_ROUTE_BYTES } from '../labels.ts';
import type { Settings } from '../options.ts';
import { BIN_COUNT } from '../query/latency.ts';
import { RESOLUTIONS, ROLLING } from '../query/ledger.ts';

/** Raise it with any change to this file: a handle of another version is refused. */
export const LAYOUT_VERSION = 1;

/** Two cache lines, because processors fetch them in pairs. */
export const SEAT_BYTES = 128;
/** The first eight bytes are the owner. */
export const SEAT = { words: { inFlight: 2, attaches: 3 } } as const;

export const HEADER_BYTES = 128;
export const HEADER = {
  floats: { total: 0, nextMillisecond: 1, dropped: 2, overflowed: 3 },
  headsAt: 32,
} as const;

export const SLOT_BYTES = 16;
/** The oldest sixteenth of a ring is never read, so that the writer seldom overwrites a read. */
export const ringMargin = (capacity: number): number => capacity / 16;
/** Enough for an hour of seconds, a day of minutes and 60 hours, beside the margin. */
const COARSE_CAPACITIES = [4096, 2048, 256];

/** One more than a window has: the slice that the window starts in is read too. */
export const SLICES = 7;
export const CELLS = 64;

/** A key's count is wrong by at most 1/256 of the requests. It must be at least 100. */
export const KEYS = 256;
export const KEY_CHAINS = 1024;
export const KEY_WORDS = MAX_KEY_LENGTH / 2;
export const KEY_TABLE = {
  floats: { floor: 0, counts: 4, errors: 4 + KEYS },
  words: {
    stamp: 2,
    used: 3,
    hand: 4,
    chains: 8 + 4 * KEYS,
    entries: 8 + 4 * KEYS + KEY_CHAINS,
    texts: 8 + 8 * KEYS + KEY_CHAINS,
  },
} as const;
export const KEY_ENTRY = { version: 0, hash: 1, next: 2, length: 3, size: 4 } as const;
export const KEY_TABLE_BYTES = (KEY_TABLE.words.texts + KEYS * KEY_WORDS) * 4;

/** In floats. The first float of a cell or slice is left to its stamp, a word. */
export const CELL = { count: 1, bytes: 2, size: 3 } as const;
export const SLICE = { sum: 1, min: 2, max: 3, bins: 4, size: 4 + BIN_COUNT / 2 } as const;

const ROUTE_AT = 16;
const CELLS_FLOAT = (ROUTE_AT + MAX_ROUTE_BYTES) / 8;
const SLICES_FLOAT = CELLS_FLOAT + ROLLING.length * CELLS * CELL.size;
const SUM_FLOAT = SLICES_FLOAT + ROLLING.length * SLICES * SLICE.size;
export const BLOCK = {
  words: { prepared: 0, method: 1, status: 2, routeLength: 3 },
  routeAt: ROUTE_AT,
  floats: { cells: CELLS_FLOAT, slices: SLICES_FLOAT, sum: SUM_FLOAT, buckets: SUM_FLOAT + 1 },
} as const;

/** Room past `maxSeries` for `(other)` by method and status, and then by the status's first digit. */
export const OTHER_SERIES = 64;
const STATUS_CLASSES = 9;

export const POSTS = 8;
export const POST_BYTES = 32;
/** The first eight bytes are a digest of the store's name. */
export const POST = { words: { holder: 2, asked: 3, answered: 4, side: 5, lengths: 6 } } as const;
const MEBIBYTE = 2 ** 20;

export interface Layout {
  readonly registryAt: number;
  readonly seriesCapacity: number;
  readonly controlBytes: number;
  readonly rings: readonly { resolution: number; capacity: number; at: number }[];
  readonly keyTablesAt: number;
  readonly blocksAt: number;
  readonly blockBytes: number;
  readonly laneBytes: number;
  readonly noteBytes: number;
  readonly postsBytes: number;
}

export function layOut({ exactWindow, maxThreads, maxSeries, buckets }: Settings): Layout {
  // `peak` needs the second before the window too.
  let fine = 2048;
  while (fine - ringMargin(fine) <= exactWindow + SECOND) fine *= 2;

  let end = HEADER_BYTES;
  const rings = [fine, ...COARSE_CAPACITIES].map((capacity, index) => {
    const at = end;
    end += capacity * SLOT_BYTES;
    return { resolution: RESOLUTIONS[index]!, capacity, at };
  });
  const seriesCapacity = maxSeries + OTHER_SERIES + STATUS_CLASSES;
  const registryAt = maxThreads * SEAT_BYTES;
  const blocksAt = end + ROLLING.length * SLICES * KEY_TABLE_BYTES;
  const blockBytes = (BLOCK.floats.buckets + buckets.length + 1) * 8;
  // A note may hold a whole first record: every series' block, and the finest ring.
  const noteBytes = Math.min(128 * MEBIBYTE, 4 * MEBIBYTE + end + seriesCapacity * blockBytes);
  return {
    registryAt,
    seriesCapacity,
    controlBytes: registryAt + seriesCapacity * 4,
    rings,
    keyTablesAt: end,
    blocksAt,
    blockBytes,
    laneBytes: blocksAt + seriesCapacity * blockBytes,
    noteBytes,
    postsBytes: POSTS * (POST_BYTES + 2 * noteBytes),
  };
}
