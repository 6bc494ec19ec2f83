// One thread's share of a tally.
//
// Assumes that only the thread in the lane's seat writes, and that an aligned 8-byte store is never
// seen half done, which holds for V8 on 64-bit processors. So a total is one plain float, exact to
// 2^53. The writer's cursors are all in the lane, so a second attach or a successor goes on from them.
import type { Rolling, Timeline } from '../query/ledger.ts';
import { KeyTable } from './key-table.ts';
import {
  HEADER,
  HEADER_BYTES,
  KEY_TABLE_BYTES,
  type Layout,
  SLICES,
  SLOT_BYTES,
} from './layout.ts';
import { growTo } from './memory.ts';
import { Ring } from './ring.ts';
import { type Sample, SeriesBlock } from './series-block.ts';
import { slicePosition } from './stamps.ts';
import { floatsAt, wordsAt } from './views.ts';

const { total: TOTAL, nextMillisecond: NEXT, dropped, overflowed } = HEADER.floats;
const COUNTERS = { dropped, overflowed };

export class Lane implements Timeline {
  readonly rings: readonly Ring[];
  readonly #buffer: SharedArrayBuffer;
  readonly #layout: Layout;
  readonly #header: Float64Array;
  readonly #blocks = new Map<number, SeriesBlock>();
  readonly #keyTables: KeyTable[] = [];

  constructor(buffer: SharedArrayBuffer, layout: Layout) {
    this.#buffer = buffer;
    this.#layout = layout;
    this.#header = floatsAt(buffer, 0, HEADER_BYTES);
    this.rings = layout.rings.map(
      ({ resolution, capacity, at }, index) =>
        new Ring(
          resolution,
          floatsAt(buffer, at, capacity * SLOT_BYTES),
          wordsAt(buffer, HEADER.headsAt + index * 4, 4),
        ),
    );
  }

  /** Makes the lane fit to write to, wherever its last owner stopped. */
  inherit(now: number): void {
    const newest = Math.max(...this.rings.map((ring) => ring.newest()));
    if (newest === -Infinity) {
      this.#header[NEXT] = -Infinity;
      return;
    }
    this.#open(Math.max(newest, now));
    for (let position = 0; position < 2 * SLICES; position++) this.#keyTableAt(position).repair();
  }

  /** Turns the sample's time into the lane's, which is whole milliseconds and never goes back. */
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

  note(counter: keyof typeof COUNTERS): void {
    this.#header[COUNTERS[counter]]!++;
  }

  noted(counter: keyof typeof COUNTERS): number {
    return this.#header[COUNTERS[counter]]!;
  }

  /** For the owner: the series' block, growing the lane to hold it. */
  blockToWrite(id: number): SeriesBlock {
    growTo(this.#buffer, this.#layout.blocksAt + (id + 1) * this.#layout.blockBytes);
    return this.block(id)!;
  }

  /** The series' block, if the lane has grown that far. */
  block(id: number): SeriesBlock | undefined {
    let block = this.#blocks.get(id);
    const { blocksAt, blockBytes } = this.#layout;
    const at = blocksAt + id * blockBytes;
    if (!block && at < this.#buffer.byteLength) {
      block = new SeriesBlock(this.#buffer, at, blockBytes);
      this.#blocks.set(id, block);
    }
    return block;
  }

  keyTable(rolling: Rolling, period: number): KeyTable {
    return this.#keyTableAt(slicePosition(rolling, period));
  }

  #keyTableAt(position: number): KeyTable {
    const at = this.#layout.keyTablesAt + position * KEY_TABLE_BYTES;
    this.#keyTables[position] ??= new KeyTable(this.#buffer, at);
    return this.#keyTables[position];
  }
}
