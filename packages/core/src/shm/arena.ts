// Hands out a shard's memory, so that it follows the traffic. Nothing is ever given back: its users
// reuse what they have.
//
// Assumes one writer. Guarantees that what it hands out is zeroed and nobody else's: the cursor
// moves before the caller writes, so a writer that dies leaks one block at most.
import { Buffer } from 'node:buffer';
import { HEADER, type Layout, PAGE_BYTES, PAGE_WORDS, pageOf, TEXT, wholePages } from './layout.ts';
import { growTo } from './memory.ts';
import { bytesAt, floatsAt, wordsAt } from './views.ts';

const { arenaEnd: ARENA_END, nextBlock: NEXT_BLOCK } = HEADER.words;
const MIN_GROWTH_BYTES = 8 * PAGE_BYTES;
/** History may fill this share of a shard. The rest is kept for series, so that counting goes on. */
const HISTORY_SHARE = 7 / 8;

export class Arena {
  /** Views of the whole shard. Any call of a method may replace them with longer ones. */
  words!: Int32Array;
  floats!: Float64Array;
  bytes!: Uint8Array;
  /** How many words the views hold. */
  size = 0;
  readonly #buffer: SharedArrayBuffer;
  readonly #layout: Layout;

  constructor(buffer: SharedArrayBuffer, layout: Layout) {
    this.#buffer = buffer;
    this.#layout = layout;
    this.#view();
  }

  /** Views that track a buffer's length are several times slower than fixed ones. */
  #view(): void {
    const { byteLength } = this.#buffer;
    this.words = wordsAt(this.#buffer, 0, byteLength);
    this.floats = floatsAt(this.#buffer, 0, byteLength);
    this.bytes = bytesAt(this.#buffer, 0, byteLength);
    this.size = byteLength / 4;
  }

  /** Makes sure that the views hold the address, which another attach may have handed out. */
  reach(address: number): number {
    if (address >= this.size) this.#view();
    return address;
  }

  /** The address that is published at `index`. */
  follow(index: number): number {
    // The plain read is the faster, and an address that is set once is 0 until then.
    return this.words[index] === 0 ? 0 : this.reach(Atomics.load(this.words, index));
  }

  /** The first of `count` pages in a row. Throws if the shard cannot grow. */
  page(use: 'history' | 'blocks', count = 1): number {
    const { arenaAt, shardBytes } = this.#layout;
    const page = this.words[ARENA_END] || arenaAt / 4;
    const needed = page * 4 + count * PAGE_BYTES;
    if (needed > shardBytes * (use === 'history' ? HISTORY_SHARE : 1)) {
      throw new RangeError('The shard is full');
    }
    if (needed > this.#buffer.byteLength) {
      const growth = Math.max(MIN_GROWTH_BYTES, (needed - arenaAt) / 16);
      growTo(this.#buffer, Math.min(shardBytes, wholePages(needed + growth)));
    }
    this.reach(needed / 4 - 1);
    this.words[ARENA_END] = needed / 4;
    return page;
  }

  /** Aligned for floats. Throws if the shard cannot grow. */
  block(words: number): number {
    if (words > PAGE_WORDS - 2) return this.page('blocks', Math.ceil(words / PAGE_WORDS));
    const size = words + (words & 1);
    const next = this.words[NEXT_BLOCK]!;
    const fits = next !== 0 && pageOf(next + size) === pageOf(next);
    const block = fits ? this.reach(next) : this.page('blocks');
    this.words[NEXT_BLOCK] = block + size;
    return block;
  }

  /** The block whose address is at `index`, which is made if there is none. */
  blockAt(index: number, words: number): number {
    const known = this.follow(index);
    if (known !== 0) return known;
    const block = this.block(words);
    Atomics.store(this.words, index, block);
    return block;
  }

  writeText(address: number, text: string): void {
    const encoded = Buffer.from(text);
    this.reach(address + ((encoded.length + 3) >> 2));
    this.bytes.set(encoded, (address + TEXT.bytes) * 4);
    this.words[address + TEXT.length] = encoded.length;
  }

  readText(address: number): string {
    const from = (this.reach(address) + TEXT.bytes) * 4;
    const length = this.words[address + TEXT.length]!;
    this.reach((from + length - 1) >> 2);
    return Buffer.from(this.bytes.subarray(from, from + length)).toString();
  }
}
