// One thread's share of a tally.
//
// Assumes that only the shard's owner writes, and that an aligned 8-byte store is never seen half
// done, which holds for V8 on 64-bit processors. So a total is one plain float, exact to 2^53. The
// writer's cursors are all in the shard, so a second attach or a successor goes on from them.
import type { ArrivalLog } from '../query/reader.ts';
import { Arena } from './arena.ts';
import { Candidates } from './candidates.ts';
import type { Cells } from './cells.ts';
import { hiddenAt, noteHiddenAt } from './hidden.ts';
import { KeyTables } from './key-tables.ts';
import { HEADER, HEADER_BYTES, type Layout, SLOT_BYTES, WEIGHT } from './layout.ts';
import { LoopHistory } from './loop-history.ts';
import { PendingList } from './pending-list.ts';
import { Ring } from './ring.ts';
import { type Sample, SeriesStore } from './series-store.ts';
import { floatsAt, wordsAt } from './views.ts';
import { addWeight, decayTo, type Usage } from './weights.ts';

const {
  total: TOTAL,
  nextMillisecond: NEXT,
  dropped: DROPPED,
  overflowed: OVERFLOWED,
  shed: SHED,
  weights: SUCCESSES,
  hidden: HIDDEN,
} = HEADER.floats;
const ERRORS = SUCCESSES + WEIGHT.size;
const ADDED = WEIGHT.added;

export class Shard implements ArrivalLog {
  readonly index: number;
  readonly rings: readonly Ring[];
  readonly arena: Arena;
  readonly series: SeriesStore;
  readonly keys: KeyTables;
  readonly pending: PendingList;
  readonly loop: LoopHistory;
  readonly candidates: Candidates;
  readonly #header: Float64Array;

  constructor(index: number, buffer: SharedArrayBuffer, layout: Layout, cells: Cells) {
    this.index = index;
    this.#header = floatsAt(buffer, 0, HEADER_BYTES);
    this.rings = layout.rings.map(
      ({ resolution, capacity, at }, ring) =>
        new Ring(
          resolution,
          floatsAt(buffer, at, capacity * SLOT_BYTES),
          wordsAt(buffer, HEADER.ringHeadsAt + ring * 4, 4),
        ),
    );
    this.arena = new Arena(buffer, layout);
    this.series = new SeriesStore(this.arena, layout, cells, () => this.noteDrop());
    this.keys = new KeyTables(buffer, layout.keyTablesAt);
    this.pending = new PendingList(this.arena);
    this.loop = new LoopHistory(buffer, layout.loopAt, String(index));
    this.candidates = new Candidates(buffer, layout);
  }

  /** Makes the shard fit to write to, wherever its last owner stopped. */
  inherit(now: number): void {
    this.pending.write([]);
    const newest = Math.max(...this.rings.map((ring) => ring.newest()));
    if (newest === -Infinity) {
      this.#header[NEXT] = -Infinity;
      return;
    }
    this.#open(Math.max(newest, now));
    this.keys.repair();
  }

  /** Turns the sample's time into the shard's, which is whole milliseconds and never goes back. */
  advance(sample: Sample): void {
    const next = this.#header[NEXT]!;
    sample.time = sample.time < next ? next - 1 : Math.floor(sample.time);
    if (sample.time >= next) this.#open(sample.time);
  }

  add({ time }: Sample, arrived: number): void {
    if (time >= this.#header[NEXT]!) this.#open(Math.floor(time));
    this.#header[TOTAL]! += arrived;
  }

  #open(time: number): void {
    const total = this.#header[TOTAL]!;
    // Coarsest first: a slot that a reader finds in one ring has its period in each coarser ring.
    for (let ring = this.rings.length - 1; ring >= 0; ring--) this.rings[ring]!.open(time, total);
    this.#header[NEXT] = time + 1;
  }

  total(): number {
    return this.#header[TOTAL]!;
  }

  newest(): number {
    return this.rings[0]!.newest();
  }

  noteCompletion(isError: boolean): void {
    this.#header[(isError ? ERRORS : SUCCESSES) + ADDED]!++;
  }

  /** To be called as a second begins, before its first completion is noted. */
  decayTo(time: number): void {
    decayTo(this.#header, SUCCESSES, time);
    decayTo(this.#header, ERRORS, time);
  }

  /** Adds the weight of all its completions. */
  weigh(now: number, usage: Usage): void {
    addWeight(this.#header, SUCCESSES, false, now, usage);
    addWeight(this.#header, ERRORS, true, now, usage);
  }

  /** Notes that some value in that dimension was counted as `(other)` at `time`. */
  noteHidden(dimension: number, time: number): void {
    noteHiddenAt(this.#header, HIDDEN + dimension, time);
  }

  lastHidden(dimension: number): number {
    return hiddenAt(this.#header, HIDDEN + dimension);
  }

  noteDrop(): void {
    this.#header[DROPPED]!++;
  }

  noteOverflow(): void {
    this.#header[OVERFLOWED]!++;
  }

  noteShed(): void {
    this.#header[SHED]!++;
  }

  shed(): number {
    return this.#header[SHED]!;
  }

  dropped(): number {
    return this.#header[DROPPED]!;
  }

  overflowed(): number {
    return this.#header[OVERFLOWED]!;
  }
}
