// A completion's lifetime cell is its exponential bin plus its bucket. Neither falls as latency
// rises, so the sum tells both, and one increment keeps the two histograms in agreement.
import { BIN_COUNT, BINS_PER_DOUBLING, lifetimeBinOf, UPPER_BOUNDS } from '../histogram/bins.ts';
import { CHUNK, CHUNKS } from './layout.ts';

const LAST_PLACE = BINS_PER_DOUBLING - 1;

/** Bin 0 is the last of chunk 0. */
export const chunkOf = (bin: number): number => (bin + LAST_PLACE) >> 5;
export const placeInChunk = (bin: number): number => (bin - 1) & LAST_PLACE;
export const lastOfChunk = (bin: number): number => chunkOf(bin) * BINS_PER_DOUBLING;

export class Cells {
  /** The buckets' upper bounds in seconds, the last infinite. */
  readonly bounds: Float64Array;
  /** For each bin, the lowest bucket that it reaches into. */
  readonly firstBucket = new Uint8Array(BIN_COUNT);
  /** For each bin, what to add to a bucket to get the cell's float in the chunk. */
  readonly offset = new Int16Array(BIN_COUNT);
  /** For each chunk, what its cells count. A cell that no latency falls in has a hole. */
  readonly meanings = Array.from({ length: CHUNKS }, () => [] as { bin: number; bucket: number }[]);

  constructor(buckets: readonly number[]) {
    this.bounds = Float64Array.of(...buckets, Infinity);
    let bucket = 0;
    let firstCell = 0;
    for (let bin = 0; bin < BIN_COUNT; bin++) {
      const lifetimeBin = lifetimeBinOf(bin);
      if (placeInChunk(bin) === 0) firstCell = lifetimeBin + bucket;
      this.firstBucket[bin] = bucket;
      this.offset[bin] = CHUNK.floats.cells + lifetimeBin - firstCell;
      for (; ; bucket++) {
        const meanings = this.meanings[chunkOf(bin)]!;
        meanings[lifetimeBin + bucket - firstCell] ??= { bin: lifetimeBin, bucket };
        if (this.bounds[bucket]! >= UPPER_BOUNDS[bin]!) break;
      }
    }
  }

  /** The chunk's size, in words. */
  wordsIn(chunk: number): number {
    return 2 * (CHUNK.floats.cells + this.meanings[chunk]!.length);
  }
}
