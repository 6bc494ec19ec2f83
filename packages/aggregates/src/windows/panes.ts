// A pane is five numbers in a flat array, which V8 stores unboxed: its start, then these.
export const COUNT = 1;
export const SUM = 2;
export const MIN = 3;
export const MAX = 4;
export const PANE = 5;

/** Numbers a chunk: all that an event out of order can have to move. */
const CHUNK = 128 * PANE;

/** The first of `0 … count − 1` that passes a test which all later ones pass too, else `count`. */
function firstIndex(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function lastStart(chunk: number[]): number {
  return chunk[chunk.length - PANE] as number;
}

/** The offset of the first pane that starts at or after `start`. */
function offsetIn(chunk: number[], start: number): number {
  if (start >= lastStart(chunk)) return chunk.length - (start === lastStart(chunk) ? PANE : 0);
  return PANE * firstIndex(chunk.length / PANE, (pane) => (chunk[pane * PANE] as number) >= start);
}

function merge(chunk: number[], at: number, count: number, sum: number, min: number, max: number) {
  (chunk[at + COUNT] as number) += count;
  (chunk[at + SUM] as number) += sum;
  chunk[at + MIN] = Math.min(chunk[at + MIN] as number, min);
  chunk[at + MAX] = Math.max(chunk[at + MAX] as number, max);
}

/** One key's panes, in order of their starts, in chunks that are never empty. */
export class Panes {
  size = 0;
  #chunks: number[][] = [];

  get oldest(): number {
    return this.#chunks[0]?.[0] ?? Infinity;
  }

  get newest(): number {
    return this.size === 0
      ? -Infinity
      : lastStart(this.#chunks[this.#chunks.length - 1] as number[]);
  }

  has(start: number): boolean {
    const chunk = this.#chunks[this.#chunkFor(start)];
    return chunk !== undefined && chunk[offsetIn(chunk, start)] === start;
  }

  /** Adds one event to the pane at `start`. False if there is none. */
  addIfHeld(start: number, value: number): boolean {
    const chunk = this.#chunks[this.#chunkFor(start)];
    if (chunk === undefined) return false;
    const at = offsetIn(chunk, start);
    if (at === chunk.length || chunk[at] !== start) return false;
    merge(chunk, at, 1, value, value, value);
    return true;
  }

  /** Merges events into the pane at `start`, making it if need be. */
  add(start: number, count: number, sum: number, min: number, max: number): void {
    const index = this.#chunkFor(start);
    const chunk = this.#chunks[index];
    if (chunk === undefined) {
      this.#chunks = [[start, count, sum, min, max]];
      this.size++;
      return;
    }
    const at = offsetIn(chunk, start);
    if (at < chunk.length && chunk[at] === start) {
      merge(chunk, at, count, sum, min, max);
      return;
    }
    if (at === chunk.length) chunk.push(start, count, sum, min, max);
    else chunk.splice(at, 0, start, count, sum, min, max);
    this.size++;
    // Slices are allocated to fit, so a filled chunk wastes none of the room that it grew into.
    if (chunk.length > CHUNK) {
      this.#chunks.splice(index, 1, chunk.slice(0, CHUNK / 2), chunk.slice(CHUNK / 2));
    }
  }

  dropBefore(start: number): void {
    for (const chunk of this.#chunks.splice(0, this.#chunkFor(start)))
      this.size -= chunk.length / PANE;
    const chunk = this.#chunks[0];
    if (chunk === undefined) return;
    const at = offsetIn(chunk, start);
    this.size -= at / PANE;
    if (at === chunk.length) this.#chunks = [];
    else chunk.splice(0, at);
  }

  /** Visits the panes that start in `[from, to)`, in order, until `visit` gives `false`. */
  forEach(from: number, to: number, visit: (chunk: number[], at: number) => unknown): void {
    for (let index = this.#chunkFor(from); index < this.#chunks.length; index++) {
      const chunk = this.#chunks[index] as number[];
      for (let at = offsetIn(chunk, from); at < chunk.length; at += PANE) {
        if ((chunk[at] as number) >= to || visit(chunk, at) === false) return;
      }
    }
  }

  /** The first chunk that reaches `start`, else the last. Most events belong in the last. */
  #chunkFor(start: number): number {
    const chunks = this.#chunks;
    const last = chunks.length - 1;
    if (last <= 0) return 0;
    if (start > lastStart(chunks[last - 1] as number[])) return last;
    return firstIndex(last, (index) => lastStart(chunks[index] as number[]) >= start);
  }
}
