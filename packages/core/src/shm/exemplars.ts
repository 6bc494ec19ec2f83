// A series' latest trace id for each bucket. Its memory is taken at the first one.
//
// Assumes one writer. An exemplar's version is odd while it is written, and stays so if the writer
// dies. A reader keeps a copy only if the version was even, and the same afterwards.
import type { Exemplar } from '../query/reader.ts';
import type { Arena } from './arena.ts';
import { recheck } from './epochs.ts';
import { EXEMPLAR, SERIES } from './layout.ts';

const { seconds: SECONDS, time: TIME } = EXEMPLAR.floats;
const { version: VERSION, length: LENGTH, traceId: TRACE_ID, size: SIZE } = EXEMPLAR.words;

export class Exemplars {
  readonly #arena: Arena;
  readonly #count: number;

  constructor(arena: Arena, count: number) {
    this.#arena = arena;
    this.#count = count;
  }

  write(series: number, sample: Omit<Exemplar, 'traceId'> & { bucket: number }, id: string): void {
    const arena = this.#arena;
    const pointer = series + SERIES.words.exemplars;
    const first = arena.reach(arena.words[pointer]!) || arena.blockAt(pointer, this.#count * SIZE);
    const { words, floats, bytes } = arena;
    const at = first + sample.bucket * SIZE;
    const unfinished = words[at + VERSION]! | 1;
    // An exchange, not a store: the new text must not be seen ahead of it.
    Atomics.exchange(words, at + VERSION, unfinished);
    for (let unit = 0; unit < id.length; unit++) {
      bytes[(at + TRACE_ID) * 4 + unit] = id.charCodeAt(unit);
    }
    words[at + LENGTH] = id.length;
    floats[(at >> 1) + SECONDS] = sample.seconds;
    floats[(at >> 1) + TIME] = sample.time;
    Atomics.store(words, at + VERSION, unfinished + 1);
  }

  clear(series: number): void {
    const first = this.#arena.follow(series + SERIES.words.exemplars);
    if (first !== 0) this.#arena.words.fill(0, first, first + this.#count * SIZE);
  }

  /** Puts this shard's exemplars in the place of older ones. */
  addTo(series: number, latest: (Exemplar | undefined)[]): void {
    const first = this.#arena.follow(series + SERIES.words.exemplars);
    if (first === 0) return;
    while (latest.length < this.#count) latest.push(undefined);
    const { words, floats, bytes } = this.#arena;
    for (let bucket = 0, at = first; bucket < this.#count; bucket++, at += SIZE) {
      const version = Atomics.load(words, at + VERSION);
      const length = words[at + LENGTH]!;
      const time = floats[(at >> 1) + TIME]!;
      if (version & 1 || length === 0 || time < (latest[bucket]?.time ?? -Infinity)) continue;
      const from = (at + TRACE_ID) * 4;
      const traceId = String.fromCharCode(...bytes.subarray(from, from + length));
      const seconds = floats[(at >> 1) + SECONDS]!;
      if (recheck(words, at + VERSION) === version) latest[bucket] = { traceId, seconds, time };
    }
  }
}
