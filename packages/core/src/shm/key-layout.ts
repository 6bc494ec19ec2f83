// Where everything lies in one shard's key tables. `floats` and `words` are indexes into a
// Float64Array and an Int32Array over the same table. Raise `LAYOUT_VERSION` with any change.
//
//   a table   header | counts | entries | hash chains | the keys' texts | filter
import { MAX_KEY_LENGTH } from '../labels.ts';
import { KEY_WINDOWS } from '../query/reader.ts';

/** One more than a window has, so that the writer does not reuse a table that is being read. */
export const SLICES = 7;
/** A key's count is wrong by at most 1/512 of the requests. It must be at least 100. */
export const KEYS = 512;
export const CHAINS = 2048;
/** A power of two, up to 2^16. With two cells a key, it tells a few thousand keys apart. */
export const FILTER_CELLS = 8192;
export const TEXT_WORDS = MAX_KEY_LENGTH / 2;
/** Texts are kept in pieces, all the first ones together, so that short keys touch few pages. */
export const PIECE_WORDS = 16;
/** 2xx to 5xx without 429, then 429, and then every other status. */
export const STATUS_CLASSES = 6;
export const ROUTE_SLOTS = 8;

const ENTRY_NUMBERS = 1 + STATUS_CLASSES + ROUTE_SLOTS;

export const ENTRY = {
  words: { version: 0, hash: 1, next: 2, length: 3, routeIds: 4 + 2 * ENTRY_NUMBERS },
  floats: { error: 2, statuses: 3, routeCounts: 3 + STATUS_CLASSES },
  sizeInFloats: 2 + ENTRY_NUMBERS + ROUTE_SLOTS / 2,
} as const;

const COUNTS = 4;
const ENTRIES = COUNTS + KEYS;
const FIRST_CHAIN = 2 * (ENTRIES + KEYS * ENTRY.sizeInFloats);
const TEXTS = FIRST_CHAIN + CHAINS;
const FILTER = TEXTS + KEYS * TEXT_WORDS;

export const TABLE = {
  floats: { floor: 0, lightest: 1, counts: COUNTS, entries: ENTRIES },
  words: { epoch: 4, used: 5, hand: 6, chains: FIRST_CHAIN, texts: TEXTS, filter: FILTER },
} as const;

export const TABLE_BYTES = (FILTER + FILTER_CELLS) * 4;
export const KEY_TABLES_BYTES = KEY_WINDOWS.length * SLICES * TABLE_BYTES;
