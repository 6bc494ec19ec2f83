// From a key's hash to the entries that may hold it: a binary trie whose leaves are small
// copy-on-write buckets. It grows one bucket at a time, so nothing is ever rehashed all at once.
// biome-ignore-all lint/style/noNonNullAssertion: each index is within its typed array
import { allocateCells, type CellMemory, Cells, EMPTY_BLOCK } from './cells.ts';
import type { Allocator } from './segment.ts';

/** The hash's lowest bits choose a root cell, and each further bit one of two children. */
const ROOT_BITS = 8;
const ROOTS = 2 ** ROOT_BITS;
/** Holds the number of cells that splits have taken. Those follow it. */
const CELLS_TAKEN = ROOTS;

// A bucket: its number of items, then each of their three fields in a run of its own.
const CAPACITY = 32;
const HASH = 1;
const ENTRY = HASH + CAPACITY;
const VERSION = ENTRY + CAPACITY;
const BUCKET_WORDS = VERSION + CAPACITY;

export const NONE = -1;

/** Says that `entry` was reserved for a key of this hash, when the entry had this version. */
export interface Item {
  readonly hash: number;
  readonly entry: number;
  readonly version: number;
}

export function allocateIndex(make: Allocator, maxKeys: number): CellMemory {
  // A split takes two cells and needs 32 keys in one bucket, so this is ample.
  const maxCells = 4 * ROOTS + Math.ceil(maxKeys / 4);
  return allocateCells(make, 'index', { cells: ROOTS + 1, maxCells, blockWords: BUCKET_WORDS });
}

/** A cell's value is its bucket's block or, for good once it has split, minus its first child. */
export class KeyIndex {
  readonly #cells: Cells;
  // The bucket that `open` found.
  #cell = 0;
  #depth = 0;
  #version = 0;
  #block = 0;
  #offset = 0;
  /** The first of two cells that were taken for a split. If that fails, the next split uses them. */
  #children = NONE;

  constructor(memory: CellMemory) {
    this.#cells = new Cells(memory);
  }

  /** Finds the hash's bucket, which the other methods then work on. */
  open(hash: number): void {
    const cells = this.#cells;
    let cell = hash & (ROOTS - 1);
    let depth = ROOT_BITS;
    for (;;) {
      if (cells.value(cell) >= 0) {
        this.#version = cells.version(cell);
        // Read again: only a value read after the version belongs to it.
        this.#block = cells.value(cell);
        if (this.#block >= 0) break;
      }
      cell = ((hash >>> depth++) & 1) - cells.value(cell);
      cells.reach(cell);
    }
    this.#cell = cell;
    this.#depth = depth;
    this.#offset = cells.offsetOf(this.#block);
  }

  /** The place of the first item with this hash at or after `from`, or `NONE`. */
  search(hash: number, from: number): number {
    const { words } = this.#cells.blocks;
    const offset = this.#offset;
    const count = words[offset]!;
    for (let place = from; place < count; place++) {
      if (words[offset + HASH + place] === hash) return place;
    }
    return NONE;
  }

  entryAt(place: number): number {
    return this.#cells.blocks.words[this.#offset + ENTRY + place]!;
  }

  versionAt(place: number): number {
    return this.#cells.blocks.words[this.#offset + VERSION + place]!;
  }

  /** True if all that was read of the bucket since `open` is whole and still current. */
  unchanged(): boolean {
    return this.#cells.unchanged(this.#cell, this.#version);
  }

  /**
   * Tries once to append an item, or to split the bucket if it is full. Either way the caller looks
   * its key up again. False if there is no memory for it.
   */
  append(added: Item, isObsolete: (item: Item) => boolean): boolean {
    const all = this.#items();
    // Obsolete items cost a cache miss each to find, so those of other hashes wait until it is full.
    const items = all.filter((item) =>
      item.hash === added.hash
        ? item.entry !== added.entry && !isObsolete(item)
        : all.length < CAPACITY || !isObsolete(item),
    );
    if (items.length === CAPACITY) return this.#split(items) || !this.unchanged();
    items.push(added);
    const block = this.#write(items);
    if (block === EMPTY_BLOCK) return false;
    this.#cells.release(this.#publish(block) ? this.#block : block);
    return true;
  }

  #split(items: Item[]): boolean {
    const cells = this.#cells;
    if (this.#depth === 32 || !this.#takeChildren()) return false;
    const halves = [0, 1].map((bit) => {
      const block = this.#write(items.filter(({ hash }) => ((hash >>> this.#depth) & 1) === bit));
      cells.prepare(this.#children + bit, block);
      return block;
    });
    const written = !halves.includes(EMPTY_BLOCK);
    if (written && this.#publish(-this.#children)) {
      this.#children = NONE;
      cells.release(this.#block);
    } else {
      for (const block of halves) cells.release(block);
    }
    return written;
  }

  #takeChildren(): boolean {
    const cells = this.#cells;
    while (this.#children === NONE) {
      const version = cells.version(CELLS_TAKEN);
      const taken = cells.value(CELLS_TAKEN);
      const first = CELLS_TAKEN + 1 + taken;
      if (!cells.reach(first + 1)) return false;
      if (cells.swap(CELLS_TAKEN, version, taken, taken + 2)) this.#children = first;
    }
    return true;
  }

  #publish(value: number): boolean {
    return this.#cells.swap(this.#cell, this.#version, this.#block, value);
  }

  #items(): Item[] {
    const { words } = this.#cells.blocks;
    const items: Item[] = [];
    for (let at = this.#offset, end = at + words[at]!; at < end; at++) {
      const hash = words[at + HASH]!;
      items.push({ hash, entry: words[at + ENTRY]!, version: words[at + VERSION]! });
    }
    return items;
  }

  #write(items: Item[]): number {
    const block = this.#cells.borrow();
    if (block === EMPTY_BLOCK) return block;
    let at = this.#cells.offsetOf(block);
    const { words } = this.#cells.blocks;
    words[at] = items.length;
    for (const { hash, entry, version } of items) {
      words[at + HASH] = hash;
      words[at + ENTRY] = entry;
      words[at + VERSION] = version;
      at++;
    }
    return block;
  }
}
