// One shard's heaviest keys in one slice of time: a Filtered Space-Saving summary. A key without an
// entry is counted in a count-min filter, whose estimate is never too low. Once that estimate passes
// the lightest entry, the two change places, and the estimate becomes the new entry's error.
//
//   any key without an entry  ≤  its cells  ≤  floor  ≤  lightest  ≤  every entry's count
//
// A request adds at most 1 to the sum of the counts, so the floor is at most 1/512 of the requests.
//
// Assumes one writer. Guarantees that a key which a reader misses, because its entry was being
// overwritten, has a count of at most the floor read afterwards. Readers take a count to be the error
// plus the statuses, so those always agree. The counts and hash chains are the writer's alone, and a
// successor rebuilds them.
import type { KeyEntry, KeySlice } from '../query/reader.ts';
import { epochOf, recheck } from './epochs.ts';
import {
  CHAINS,
  ENTRY,
  FILTER_CELLS,
  KEYS,
  PIECE_WORDS,
  ROUTE_SLOTS,
  STATUS_CLASSES,
  TABLE,
  TABLE_BYTES,
} from './key-layout.ts';
import { type PackedKey, unpackKey } from './packed-key.ts';
import { floatsAt, wordsAt } from './views.ts';

const { floor: FLOOR, lightest: LIGHTEST, counts: COUNTS, entries: ENTRIES } = TABLE.floats;
const { epoch: EPOCH, used: USED, hand: HAND, chains: FIRST_CHAIN } = TABLE.words;
const { texts: TEXTS, filter: FILTER } = TABLE.words;
const { version: VERSION, hash: HASH, next: NEXT, length: LENGTH } = ENTRY.words;
const { error: ERROR, statuses: STATUSES, routeCounts: ROUTE_COUNTS } = ENTRY.floats;
const ROUTE_IDS = ENTRY.words.routeIds;
// Copied, because V8 folds a module's own constants into compiled code, but not imported ones.
const ENTRY_FLOATS = ENTRY.sizeInFloats;
const [CAPACITY, CLASSES, SLOTS, PIECE] = [KEYS, STATUS_CLASSES, ROUTE_SLOTS, PIECE_WORDS];
const [CHAIN_MASK, CELL_MASK] = [CHAINS - 1, FILTER_CELLS - 1];
const NONE = -1;
/** An entry's routes, until the copy is known to be whole. */
const [copiedIds, copiedCounts] = [new Int32Array(SLOTS), new Float64Array(SLOTS)];

const floatsOf = (entry: number) => ENTRIES + entry * ENTRY_FLOATS;
const wordsOf = (entry: number) => 2 * floatsOf(entry);
const textOf = (entry: number) => TEXTS + entry * PIECE;
const chainOf = (hash: number) => FIRST_CHAIN + (hash & CHAIN_MASK);

/** Varies with the epoch, so that two keys which share cells in one slice do not in the next. */
function cellsOf(hash: number, epoch: number): number {
  const mixed = Math.imul(hash ^ Math.imul(epoch, 0x9e3779b1), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return again ^ (again >>> 16);
}
const firstCell = (cells: number) => FILTER + (cells & CELL_MASK);
const secondCell = (cells: number) => FILTER + ((cells >>> 16) & CELL_MASK);

export class SpaceSaving {
  readonly #floats: Float64Array;
  readonly #words: Int32Array;

  constructor(buffer: SharedArrayBuffer, at: number) {
    this.#floats = floatsAt(buffer, at, TABLE_BYTES);
    this.#words = wordsAt(buffer, at, TABLE_BYTES);
  }

  /** Gives the table to `period`, unless it has it already. */
  open(period: number): this {
    const floats = this.#floats;
    const words = this.#words;
    if (words[EPOCH] === epochOf(period)) return this;
    // An exchange, not a store: the clearing must not be seen ahead of it.
    Atomics.exchange(words, EPOCH, 0);
    // A filter that was never needed stays untouched, and so takes no memory.
    if (floats[FLOOR] !== 0) words.fill(0, FILTER, FILTER + FILTER_CELLS);
    floats[FLOOR] = 0;
    floats[LIGHTEST] = 0;
    words[USED] = 0;
    words[HAND] = CAPACITY;
    words.fill(0, FIRST_CHAIN, FIRST_CHAIN + CHAINS);
    Atomics.store(words, EPOCH, epochOf(period));
    return this;
  }

  add(key: PackedKey, statusClass: number, routeId: number): void {
    const words = this.#words;
    // A link is an entry's number plus one.
    for (let entry = words[chainOf(key.hash)]! - 1; entry !== NONE; ) {
      const at = wordsOf(entry);
      const alike = words[at + HASH] === key.hash && words[at + LENGTH] === key.length;
      if (alike && key.isAt(words, textOf(entry))) {
        this.#count(entry, statusClass, routeId);
        return;
      }
      entry = words[at + NEXT]! - 1;
    }
    this.#addUnlisted(key, statusClass, routeId);
  }

  #count(entry: number, statusClass: number, routeId: number): void {
    const floats = this.#floats;
    const words = this.#words;
    const counts = floatsOf(entry) + ROUTE_COUNTS;
    const ids = wordsOf(entry) + ROUTE_IDS;
    // The routes are a small Space-Saving summary of their own. Ids are stored plus one.
    let slot = 0;
    while (slot < SLOTS && words[ids + slot] !== routeId + 1) slot++;
    if (slot === SLOTS) {
      slot = 0;
      for (let other = 1; other < SLOTS; other++) {
        if (floats[counts + other]! < floats[counts + slot]!) slot = other;
      }
      words[ids + slot] = routeId + 1;
    }
    floats[counts + slot]!++;
    floats[floatsOf(entry) + STATUSES + statusClass]!++;
    floats[COUNTS + entry]!++;
  }

  #addUnlisted(key: PackedKey, statusClass: number, routeId: number): void {
    const words = this.#words;
    const used = words[USED]!;
    if (used < CAPACITY) {
      this.#write(used, key, 0, statusClass, routeId);
      Atomics.store(words, USED, used + 1);
      return;
    }
    const cells = cellsOf(key.hash, words[EPOCH]!);
    const estimate = Math.min(words[firstCell(cells)]!, words[secondCell(cells)]!);
    const entry = this.#entryAtMost(estimate);
    if (entry === NONE) {
      this.#raise(cells, estimate + 1);
      return;
    }
    // Into the filter first: the evicted key must be bounded before its entry is gone.
    this.#raise(cellsOf(words[wordsOf(entry) + HASH]!, words[EPOCH]!), estimate);
    this.#unlink(entry);
    this.#write(entry, key, estimate, statusClass, routeId);
  }

  /** A conservative update: no cell rises further than this key needs. */
  #raise(cells: number, count: number): void {
    const words = this.#words;
    if (count > this.#floats[FLOOR]!) this.#floats[FLOOR] = count;
    if (count > words[firstCell(cells)]!) words[firstCell(cells)] = count;
    if (count > words[secondCell(cells)]!) words[secondCell(cells)] = count;
  }

  /** The hand passes each entry once for each rise of the lightest, so this is constant on average. */
  #entryAtMost(count: number): number {
    const floats = this.#floats;
    const words = this.#words;
    while (count >= floats[LIGHTEST]!) {
      for (let entry = words[HAND]!; entry < CAPACITY; entry++) {
        if (floats[COUNTS + entry]! > count) continue;
        words[HAND] = entry + 1;
        return entry;
      }
      let lightest = Infinity;
      for (let entry = 0; entry < CAPACITY; entry++) {
        if (floats[COUNTS + entry]! < lightest) lightest = floats[COUNTS + entry]!;
      }
      floats[LIGHTEST] = lightest;
      words[HAND] = 0;
    }
    return NONE;
  }

  #write(entry: number, key: PackedKey, error: number, statusClass: number, routeId: number): void {
    const words = this.#words;
    const at = wordsOf(entry);
    const unfinished = words[at + VERSION]! | 1;
    // Odd while it is written, or a reader could pair one key's text with another's count.
    Atomics.exchange(words, at + VERSION, unfinished);
    key.writeTo(words, textOf(entry));
    words[at + LENGTH] = key.length;
    words[at + HASH] = key.hash;
    this.#reset(entry, error);
    words[at + ROUTE_IDS] = routeId + 1;
    this.#count(entry, statusClass, routeId);
    Atomics.store(words, at + VERSION, (unfinished + 1) | 0);
    this.#link(entry);
  }

  #reset(entry: number, error: number): void {
    const floats = this.#floats;
    const at = floatsOf(entry);
    // The statuses and routes, ids included.
    for (let index = STATUSES; index < ENTRY_FLOATS; index++) floats[at + index] = 0;
    floats[at + ERROR] = error;
    floats[COUNTS + entry] = error;
  }

  #link(entry: number): void {
    const chain = chainOf(this.#words[wordsOf(entry) + HASH]!);
    this.#words[wordsOf(entry) + NEXT] = this.#words[chain]!;
    this.#words[chain] = entry + 1;
  }

  #unlink(entry: number): void {
    const words = this.#words;
    let link = chainOf(words[wordsOf(entry) + HASH]!);
    while (words[link] !== entry + 1) link = wordsOf(words[link]! - 1) + NEXT;
    words[link] = words[wordsOf(entry) + NEXT]!;
  }

  /** Empties an entry that the last owner left half written, and rebuilds the counts and chains. */
  repair(): void {
    const floats = this.#floats;
    const words = this.#words;
    if (words[EPOCH] === 0) return;
    words.fill(0, FIRST_CHAIN, FIRST_CHAIN + CHAINS);
    for (let entry = 0; entry < words[USED]!; entry++) {
      const at = wordsOf(entry);
      if (words[at + VERSION]! & 1) {
        words[at + LENGTH] = 0;
        this.#reset(entry, floats[LIGHTEST]!);
        Atomics.add(words, at + VERSION, 1);
      }
      let count = floats[floatsOf(entry) + ERROR]!;
      for (let index = 0; index < CLASSES; index++) {
        count += floats[floatsOf(entry) + STATUSES + index]!;
      }
      floats[COUNTS + entry] = count;
      this.#link(entry);
    }
  }

  /** `undefined` unless the table held `period` throughout the read. */
  copy(period: number, routeOf: (routeId: number) => string): Omit<KeySlice, 'start'> | undefined {
    const words = this.#words;
    if (Atomics.load(words, EPOCH) !== epochOf(period)) return undefined;
    // By key, because one that is evicted and comes back during the read is met twice.
    const keys = new Map<string, KeyEntry>();
    for (let entry = 0, used = Atomics.load(words, USED); entry < used; entry++) {
      const copy = this.#copyEntry(entry, routeOf);
      if (copy) keys.set(copy.key, copy);
    }
    const floor = this.#floats[FLOOR]!;
    if (recheck(words, EPOCH) !== epochOf(period)) return undefined;
    return { floor, keys: [...keys.values()] };
  }

  #copyEntry(entry: number, routeOf: (routeId: number) => string): KeyEntry | undefined {
    const floats = this.#floats;
    const words = this.#words;
    const at = wordsOf(entry);
    const version = Atomics.load(words, at + VERSION);
    const key = unpackKey(words, textOf(entry), words[at + LENGTH]!);
    const error = floats[floatsOf(entry) + ERROR]!;
    const statuses = [0, 0, 0, 0, 0];
    let count = error;
    for (let index = 0; index < CLASSES; index++) {
      const requests = floats[floatsOf(entry) + STATUSES + index]!;
      if (index < CLASSES - 1) statuses[index] = requests;
      count += requests;
    }
    // The 429s are 4xx too.
    statuses[2]! += statuses[4]!;
    let used = 0;
    for (let slot = 0; slot < SLOTS; slot++) {
      copiedCounts[used] = floats[floatsOf(entry) + ROUTE_COUNTS + slot]!;
      copiedIds[used] = words[at + ROUTE_IDS + slot]! - 1;
      if (copiedCounts[used]! > 0 && copiedIds[used] !== NONE) used++;
    }
    if (version & 1 || recheck(words, at + VERSION) !== version || key === '') return undefined;
    const routes = new Array<[string, number]>(used);
    for (let slot = 0; slot < used; slot++)
      routes[slot] = [routeOf(copiedIds[slot]!), copiedCounts[slot]!];
    return { key, count, error, statuses, routes };
  }
}
