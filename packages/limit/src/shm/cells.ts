// Versioned cells that point to copy-on-write blocks. `table.ts` describes the protocol.
// biome-ignore-all lint/style/noNonNullAssertion: each index is within its typed array
import { threadId } from 'node:worker_threads';
import { allocateRegion, Region } from './region.ts';
import type { Allocator, Segment } from './segment.ts';
import { wordsOf } from './views.ts';

/** `borrow` never hands it out for writing, so it is all zeros. A new cell points to it. */
export const EMPTY_BLOCK = 0;

/** Blocks beyond one for each cell: for writes in progress, and for threads that died in one. */
const EXTRA_BLOCKS = 65_536;

// The control words: how many blocks have been made, then the slots that hold spare ones.
const BLOCKS_MADE = 0;
const SPARES = 1;
const SPARE_SLOTS = 64;

export interface CellMemory {
  readonly blockWords: number;
  readonly cells: Segment;
  readonly blocks: Segment;
  readonly control: Segment;
}

/** The first `cells` have their memory from the start. */
export function allocateCells(
  make: Allocator,
  name: string,
  { cells, maxCells, blockWords }: Record<'cells' | 'maxCells' | 'blockWords', number>,
): CellMemory {
  const [blocks, maxBlocks] = [cells + SPARE_SLOTS, maxCells + EXTRA_BLOCKS];
  return {
    blockWords,
    cells: allocateRegion(make, `${name}-cells`, 2 * cells, 2 * maxCells),
    blocks: allocateRegion(make, `${name}-blocks`, blocks * blockWords, maxBlocks * blockWords),
    control: make(`${name}-control`, 8 * Math.ceil((SPARES + SPARE_SLOTS) / 2)),
  };
}

/** A cell is 64 bits: a version, which every write raises, and a value. */
export class Cells {
  readonly blocks: Region;
  readonly #cells: Region;
  readonly #control: Int32Array;
  readonly #blockWords: number;
  /** Spare blocks for which no shared slot was free. */
  readonly #kept: number[] = [];
  // Joins words into 64 bits without BigInt arithmetic: the expected cell, then the new one.
  readonly #halves = new Int32Array(4);
  readonly #joined = new BigInt64Array(this.#halves.buffer);

  constructor({ cells, blocks, control, blockWords }: CellMemory) {
    this.blocks = new Region(blocks);
    this.#cells = new Region(cells);
    this.#control = wordsOf(control);
    this.#blockWords = blockWords;
  }

  /** Call it before the first use of a cell. False if there is no memory for it. */
  reach(cell: number): boolean {
    return this.#cells.reach(2 * cell + 2);
  }

  /** Whether memory can be had for this many more blocks, and for the spares that writes pass round. */
  hasRoomFor(blocks: number): boolean {
    const made = Atomics.load(this.#control, BLOCKS_MADE);
    return this.blocks.reach((made + blocks + SPARE_SLOTS) * this.#blockWords);
  }

  /** Begins a read. What follows may be torn, until `unchanged` or `swap` confirms it. */
  version(cell: number): number {
    return Atomics.load(this.#cells.words, 2 * cell);
  }

  value(cell: number): number {
    return this.#cells.words[2 * cell + 1]!;
  }

  /** Only for a cell that no other thread can reach yet. */
  prepare(cell: number, value: number): void {
    this.#cells.words[2 * cell + 1] = value;
  }

  unchanged(cell: number, version: number): boolean {
    // Not a load: on ARM64, only a read-modify-write keeps the plain reads before it.
    return Atomics.or(this.#cells.words, 2 * cell, 0) === version;
  }

  /** Stores `next`, unless the cell was written since it had this version and value. */
  swap(cell: number, version: number, value: number, next: number): boolean {
    const halves = this.#halves;
    const joined = this.#joined;
    halves[0] = version;
    halves[1] = value;
    halves[2] = version + 1;
    halves[3] = next;
    joined[0] = Atomics.compareExchange(this.#cells.longs, cell, joined[0]!, joined[1]!);
    return halves[0] === version && halves[1] === value;
  }

  /** Raises only the version, unless the cell was written since it had this one. */
  raise(cell: number, version: number, by: number): boolean {
    const next = (version + by) | 0;
    return Atomics.compareExchange(this.#cells.words, 2 * cell, version, next) === version;
  }

  /** Where a block begins in `blocks.words`. Read that view after this call, which may replace it. */
  offsetOf(block: number): number {
    const offset = block * this.#blockWords;
    this.blocks.reach(offset + this.#blockWords);
    return offset;
  }

  /** A block that only this thread may write, or `EMPTY_BLOCK` if there is no memory for one. */
  borrow(): number {
    const control = this.#control;
    let block = this.#kept.pop() ?? EMPTY_BLOCK;
    for (let tried = 0; block === EMPTY_BLOCK && tried < SPARE_SLOTS; tried++) {
      const slot = spareSlot(tried);
      if (control[slot] !== EMPTY_BLOCK) block = Atomics.exchange(control, slot, EMPTY_BLOCK);
    }
    while (block === EMPTY_BLOCK) {
      const made = Atomics.load(control, BLOCKS_MADE);
      if (!this.blocks.reach((made + 2) * this.#blockWords)) break;
      if (Atomics.compareExchange(control, BLOCKS_MADE, made, made + 1) === made) block = made + 1;
    }
    return block;
  }

  /** Gives up a block that no cell points to. Spares are shared, so an idle thread holds none. */
  release(block: number): void {
    if (block === EMPTY_BLOCK) return;
    for (let tried = 0; tried < SPARE_SLOTS; tried++) {
      const before = Atomics.compareExchange(this.#control, spareSlot(tried), EMPTY_BLOCK, block);
      if (before === EMPTY_BLOCK) return;
    }
    this.#kept.push(block);
  }
}

const FIRST_SLOT = process.pid + threadId;

/** Each thread begins at a slot of its own, so that it usually gets back the block in its cache. */
function spareSlot(tried: number): number {
  return SPARES + ((FIRST_SLOT + tried) % SPARE_SLOTS);
}
