import { Lane } from './lane.ts';
import { type Layout, layOut } from './layout.ts';
import { growTo, type Memory } from './memory.ts';

/** This thread's views of the lanes that have ever been claimed, which are always the first ones. */
export class Lanes {
  readonly layout: Layout;
  readonly #buffers: readonly SharedArrayBuffer[];
  readonly #used: Lane[] = [];

  constructor(memory: Memory) {
    this.layout = layOut(memory.settings);
    this.#buffers = memory.lanes;
  }

  used(): readonly Lane[] {
    const used = this.#used;
    while (used.length < this.#buffers.length && this.#buffers[used.length]!.byteLength > 0) {
      used.push(new Lane(this.#buffers[used.length]!, this.layout));
    }
    return used;
  }

  /** Grows the earlier lanes too, since one whose claimer died at once would hide those after it. */
  open(index: number): Lane {
    for (const buffer of this.#buffers.slice(0, index + 1)) growTo(buffer, this.layout.blocksAt);
    return this.used()[index]!;
  }
}
