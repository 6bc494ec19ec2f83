// One shard's figures for each series: a small header, and a chunk of bins for each doubling of
// latency that the series has met.
//
// Assumes one writer. Guarantees that lifetime figures only grow. No count is stored beside the bins
// that it sums, so a read in mid-write cannot disagree with itself. A writer that dies may leave its
// last completion out of the sums.
//
// A slot's next series takes over its memory. The header's generation says whose figures it holds, and
// is 0 while they are cleared.
import { binOfSample } from '../histogram/bins.ts';
import type { Histogram } from '../histogram/histogram.ts';
import type { Arena } from './arena.ts';
import { type Cells, chunkOf, placeInChunk } from './cells.ts';
import { Exemplars } from './exemplars.ts';
import { hiddenAt, noteHiddenAt } from './hidden.ts';
import { History } from './history.ts';
import { CHUNK, CHUNKS, HEADER, type Layout, SERIES, WEIGHT } from './layout.ts';
import { addWeight, type Usage } from './weights.ts';

const { min: MIN, max: MAX, sum: SUM, bytes: BYTES } = SERIES.floats;
const { lifetimeSum: LIFETIME_SUM, lifetimeBytes: LIFETIME_BYTES } = SERIES.floats;
const { epoch: EPOCH, generation: GENERATION, hidden: HIDDEN } = SERIES.words;
const { chunks: FIRST_CHUNK, size: SERIES_WORDS } = SERIES.words;
const FREE_CHUNKS = HEADER.words.freeChunks;
const ADDED = WEIGHT.added;
// Copied, because V8 checks an imported function at each call.
const [binFor, chunkFor, placeFor] = [binOfSample, chunkOf, placeInChunk];

/** One series, among all that have had its slot. */
export interface SeriesId {
  readonly slot: number;
  readonly generation: number;
}

/** A writer's own note of where the series is, which holds for one second. */
export interface OpenSeries extends SeriesId {
  address: number;
  epoch: number;
}

/** One object, reused: V8 boxes a float that is an argument of a call which it does not inline. */
export class Sample {
  time = 0;
  /** The clock's own reading. */
  ended = 0;
  milliseconds = 0;
  seconds = 0;
  bytes = 0;
  /** Of the second that holds `time`. */
  secondStart = -Infinity;
  secondEnd = -Infinity;
  epoch = 0;
  /** Set by `record`: the position in the exported histogram. */
  bucket = 0;
}

export interface LifetimeSums {
  milliseconds: number;
  bytes: number;
  /** Not cumulative, and with the bucket for infinity. */
  readonly buckets: Float64Array;
  readonly exponential: Histogram;
}

export class SeriesStore {
  readonly history: History;
  readonly exemplars: Exemplars;
  readonly #arena: Arena;
  readonly #cells: Cells;
  readonly #table: number;
  readonly #dimensions: number;

  constructor(arena: Arena, layout: Layout, cells: Cells, onLoss: () => void) {
    this.history = new History(arena, onLoss);
    this.exemplars = new Exemplars(arena, cells.bounds.length);
    this.#arena = arena;
    this.#cells = cells;
    this.#table = layout.seriesTableAt >> 2;
    this.#dimensions = layout.dimensions;
  }

  /** The address of the series' header, or 0 if this shard has never recorded it. */
  find({ slot, generation }: SeriesId): number {
    const arena = this.#arena;
    const series = arena.follow(this.#table + slot);
    return series !== 0 && Atomics.load(arena.words, series + GENERATION) === generation
      ? series
      : 0;
  }

  /** The address of the series' header, which is made or cleared if need be. */
  #open({ slot, generation }: SeriesId): number {
    const arena = this.#arena;
    const series = arena.blockAt(this.#table + slot, SERIES_WORDS);
    if (arena.words[series + GENERATION] === generation) return series;
    // An exchange, not a store: the clearing must not be seen ahead of it.
    Atomics.exchange(arena.words, series + GENERATION, 0);
    arena.words.fill(0, series, series + GENERATION);
    arena.floats[(series >> 1) + SERIES.floats.start] = -Infinity;
    this.exemplars.clear(series);
    const hidden = arena.follow(series + HIDDEN);
    if (hidden !== 0) arena.words.fill(0, hidden, hidden + 2 * this.#dimensions);
    for (let index = 0; index < CHUNKS; index++) this.#freeChunk(series, index);
    Atomics.store(arena.words, series + GENERATION, generation);
    return series;
  }

  /** Or each slot would come to have every chunk. A free one's first word leads to the next. */
  #freeChunk(series: number, index: number): void {
    const chunk = this.#arena.follow(series + FIRST_CHUNK + index);
    if (chunk === 0) return;
    const { words } = this.#arena;
    // First, so that a death leaks the chunk and never gives it two users.
    words[series + FIRST_CHUNK + index] = 0;
    words[chunk] = words[FREE_CHUNKS + index]!;
    words[FREE_CHUNKS + index] = chunk;
  }

  /** The series' chunk, which is made if it has none. */
  #openChunk(series: number, index: number): number {
    const arena = this.#arena;
    const pointer = series + FIRST_CHUNK + index;
    const size = this.#cells.wordsIn(index);
    const free = arena.reach(arena.words[FREE_CHUNKS + index]!);
    if (free === 0 || arena.words[pointer] !== 0) return arena.blockAt(pointer, size);
    const { words } = arena;
    words[FREE_CHUNKS + index] = words[free]!;
    words.fill(0, free, free + size);
    Atomics.store(words, pointer, free);
    return free;
  }

  /** Another attach in this thread may have opened the second already. */
  #openSecond(id: OpenSeries, { secondStart, epoch }: Sample): void {
    const series = this.#open(id);
    if (this.#arena.words[series + EPOCH] !== epoch) this.history.turn(series, secondStart, epoch);
    id.address = series;
    id.epoch = epoch;
  }

  /** Throws if the shard is full. */
  record(id: OpenSeries, sample: Sample): void {
    if (id.epoch !== sample.epoch) this.#openSecond(id, sample);
    const arena = this.#arena;
    const cells = this.#cells;
    const series = id.address;
    const bin = binFor(sample);
    let chunk = arena.words[series + FIRST_CHUNK + chunkFor(bin)]!;
    if (chunk === 0 || chunk >= arena.size) chunk = this.#openChunk(series, chunkFor(bin));

    const { milliseconds, seconds, bytes } = sample;
    let bucket = cells.firstBucket[bin]!;
    while (seconds > cells.bounds[bucket]!) bucket++;
    sample.bucket = bucket;
    const { words, floats } = arena;
    const at = series >> 1;
    // The range first: only the bins that it spans are read and cleared.
    if (milliseconds < floats[at + MIN]!) floats[at + MIN] = milliseconds;
    if (milliseconds > floats[at + MAX]!) floats[at + MAX] = milliseconds;
    words[chunk + placeFor(bin)]!++;
    floats[(chunk >> 1) + cells.offset[bin]! + bucket]!++;
    floats[at + ADDED]!++;
    floats[at + SUM]! += milliseconds;
    floats[at + BYTES]! += bytes;
    floats[at + LIFETIME_SUM]! += milliseconds;
    floats[at + LIFETIME_BYTES]! += bytes;
  }

  /** Notes that the series' value in that dimension was counted as `(other)` at `time`. */
  noteHidden(id: SeriesId, dimension: number, time: number): void {
    const times = this.#arena.blockAt(this.#open(id) + HIDDEN, 2 * this.#dimensions);
    noteHiddenAt(this.#arena.floats, (times >> 1) + dimension, time);
  }

  /** The latest time that was given to `noteHidden`, or minus infinity. */
  lastHidden(id: SeriesId, dimension: number): number {
    const series = this.find(id);
    const times = series && this.#arena.follow(series + HIDDEN);
    return times === 0 ? -Infinity : hiddenAt(this.#arena.floats, (times >> 1) + dimension);
  }

  /** Adds the series' weight, as `addWeight` does. */
  weigh(id: SeriesId, isError: boolean, now: number, usage: Usage): void {
    const series = this.find(id);
    if (series !== 0) addWeight(this.#arena.floats, series >> 1, isError, now, usage);
  }

  addLifetime(series: number, sums: LifetimeSums): void {
    const arena = this.#arena;
    sums.milliseconds += arena.floats[(series >> 1) + LIFETIME_SUM]!;
    sums.bytes += arena.floats[(series >> 1) + LIFETIME_BYTES]!;
    for (let index = 0; index < CHUNKS; index++) {
      const chunk = arena.reach(arena.words[series + FIRST_CHUNK + index]!);
      if (chunk === 0) continue;
      const meanings = this.#cells.meanings[index]!;
      const first = (chunk >> 1) + CHUNK.floats.cells;
      for (let cell = 0; cell < meanings.length; cell++) {
        const count = arena.floats[first + cell]!;
        if (count === 0) continue;
        const { bin, bucket } = meanings[cell]!;
        sums.buckets[bucket]! += count;
        sums.exponential.add(bin, count);
      }
    }
  }
}
