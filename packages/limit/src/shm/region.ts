import type { Allocator, Segment } from './segment.ts';
import { floatsOf, longsOf, wordsOf } from './views.ts';

const PAGE_BYTES = 4096;
/** Growing by a share of the size keeps both the number of steps and the unused part small. */
const GROWTH = 1 / 64;
/** A file grows by a write, which a request waits for. */
const MAX_STEP_BYTES = 2 ** 18;

const wholePages = (bytes: number) => Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES;

export function allocateRegion(make: Allocator, name: string, words: number, maxWords: number) {
  return make(name, wholePages(4 * words), wholePages(4 * maxWords));
}

/** One thread's views of a segment that any thread may grow. */
export class Region {
  words: Int32Array;
  floats: Float64Array;
  longs: BigInt64Array;
  #length = PAGE_BYTES / 4;
  readonly #segment: Segment;

  constructor(segment: Segment) {
    this.#segment = segment;
    this.words = wordsOf(segment, PAGE_BYTES);
    this.floats = floatsOf(segment, PAGE_BYTES);
    this.longs = longsOf(segment, PAGE_BYTES);
  }

  /** Makes the views cover this many words. False if the segment cannot grow so far. */
  reach(words: number): boolean {
    return words <= this.#length || this.#extend(4 * words);
  }

  #extend(needed: number): boolean {
    const segment = this.#segment;
    try {
      if (segment.byteLength < needed) {
        const ahead = Math.min(needed * GROWTH, MAX_STEP_BYTES);
        segment.grow(Math.min(wholePages(needed + ahead), segment.maxByteLength));
      }
    } catch {
      // Another thread grew it further, or room ran out. Its length tells which.
    }
    const bytes = segment.byteLength;
    this.words = wordsOf(segment, bytes);
    this.floats = floatsOf(segment, bytes);
    this.longs = longsOf(segment, bytes);
    this.#length = bytes / 4;
    return bytes >= needed;
  }
}
