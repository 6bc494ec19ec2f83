import { Cells } from './cells.ts';
import { type Layout, layOut } from './layout.ts';
import { growTo, type Memory } from './memory.ts';
import type { SeriesId } from './series-store.ts';
import { Shard } from './shard.ts';

/** This thread's views of the shards that have ever been claimed, which are always the first ones. */
export class Shards {
  readonly layout: Layout;
  readonly #buffers: readonly SharedArrayBuffer[];
  readonly #cells: Cells;
  readonly #used: Shard[] = [];

  constructor(memory: Memory) {
    this.layout = layOut(memory.settings);
    this.#buffers = memory.shards;
    this.#cells = new Cells(memory.settings.buckets);
  }

  used(): readonly Shard[] {
    const used = this.#used;
    while (used.length < this.#buffers.length && this.#buffers[used.length]!.byteLength > 0) {
      used.push(new Shard(used.length, this.#buffers[used.length]!, this.layout, this.#cells));
    }
    return used;
  }

  /** The time of the latest write to any. */
  newest(): number {
    let newest = -Infinity;
    for (const shard of this.used()) newest = Math.max(newest, shard.newest());
    return newest;
  }

  /** When a value in that dimension was last counted as `(other)`: any, or the one that these series noted. */
  lastHidden(dimension: number, series?: readonly SeriesId[]): number {
    let time = -Infinity;
    for (const shard of this.used()) {
      if (!series) time = Math.max(time, shard.lastHidden(dimension));
      else for (const id of series) time = Math.max(time, shard.series.lastHidden(id, dimension));
    }
    return time;
  }

  /** Grows the earlier shards too, since one whose claimer died at once would hide those after it. */
  open(index: number): Shard {
    for (const buffer of this.#buffers.slice(0, index + 1)) growTo(buffer, this.layout.arenaAt);
    return this.used()[index]!;
  }
}
