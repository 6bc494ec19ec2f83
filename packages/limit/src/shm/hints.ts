// A small cache from a key's hash to its entry, which spares most calls the index. Any thread may
// overwrite any hint at any time, so the entry's own fingerprint is always checked.
// biome-ignore-all lint/style/noNonNullAssertion: each index is within its typed array
import type { Allocator, Segment } from './segment.ts';
import { wordsOf } from './views.ts';

/** More would not stay in the processor's cache, which is their purpose. */
const MAX_HINTS = 65_536;
/** A hash may use any of this many neighbouring slots. */
const WAYS = 4;
/** A hint is the top byte of the hash, then the entry. */
const ENTRY_MASK = 2 ** 24 - 1;

export function allocateHints(make: Allocator, maxKeys: number): Segment {
  const slots = 2 ** Math.ceil(Math.log2(WAYS * maxKeys));
  return make('hints', 4 * Math.min(slots, MAX_HINTS));
}

export class Hints {
  readonly #slots: Int32Array;
  readonly #mask: number;

  constructor(segment: Segment) {
    this.#slots = wordsOf(segment);
    this.#mask = this.#slots.length - 1;
  }

  /** The likely entry of a key with this hash. Without a hint it is 0, which always exists. */
  entryOf(hash: number): number {
    for (let way = 0; way < WAYS; way++) {
      const hint = this.#slots[(hash & this.#mask) ^ way]!;
      if ((hint ^ hash) >>> 24 === 0) return hint & ENTRY_MASK;
    }
    return 0;
  }

  note(hash: number, entry: number): void {
    const slots = this.#slots;
    const first = hash & this.#mask;
    const hint = (hash & ~ENTRY_MASK) | entry;
    // If no slot is free, two hashes of one first slot seldom evict the same one.
    let slot = first ^ ((hash >>> 16) % WAYS);
    for (let way = WAYS - 1; way >= 0; way--) {
      const held = slots[first ^ way]!;
      if (held === 0 || (held ^ hash) >>> 24 === 0) slot = first ^ way;
    }
    if (slots[slot] !== hint) slots[slot] = hint;
  }
}
