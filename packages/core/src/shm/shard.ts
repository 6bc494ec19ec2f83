// One thread's share of a tally.
//
// Assumes that only the shard's owner writes, and that an aligned 8-byte store is never seen half
// done, which holds for V8 on 64-bit processors. So a total is one plain float, exact to 2^53. The
// writer's cursors are all in the shard, so a second attach or a successor goes on from them.
import type { ArrivalLog } from '../query/reader.ts';
import { Arena } from './arena.ts';
import type { Cells } from './cells.ts';
import { KeyTables } from './key-tables.ts';
import { HEADER, HEADER_BYTES, type Layout, SLOT_BYTES } from './layout.ts';
import { LoopHistory } from './loop-history.ts';
import { PendingList } from './pending-list.ts';
import { Ring } from './ring.ts';
import { type Sample, SeriesStore } from './series-store.ts';
import { floatsAt, wordsAt } from './views.ts';

const {
  total: TOTAL,
  nextMillisecond: NEXT,
  dropped: DROPPED,
  overflowed: OVERFLOWED,
  shed: SHED,
} = HEADER.floats;

export class Shard implements ArrivalLog {
  readonly index: number;
  readonly rings: readonly Ring[];
  readonly arena: Arena;
  readonly series: SeriesStore;
  readonly keys: KeyTables;
  readonly pending: PendingList;
  readonly loop: LoopHistory;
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
    if (sample.time >= this.#header[NEXT]!) this.#open(Math.floor(sample.time));
    sample.time = this.#header[NEXT]! - 1;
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
