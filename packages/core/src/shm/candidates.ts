// The weights of the values that a shard counted as `(other)`. Each cell holds a majority vote: its
// value's completions add to it, and those of others take away. So an estimate is never too high, and
// a flood of new values earns none of them a name. It is too low by about a thousandth of the flood.
//
// Assumes one writer. Like the other weights, a cell that is half written does no harm.
import { CANDIDATE, CANDIDATES, CANDIDATES_BYTES, type Layout } from './layout.ts';
import { floatsAt } from './views.ts';
import { decay, FAST, SLOW, type Usage } from './weights.ts';

const { time: TIME, hash: HASH, count: COUNT, size: CELL_FLOATS } = CANDIDATE;
const { tables: TABLES, rows: ROWS, cells: CELLS } = CANDIDATES;

export function hashOf(text: string): number {
  let hash = text.length;
  for (let unit = 0; unit < text.length; unit++) {
    hash = Math.imul(hash ^ text.charCodeAt(unit), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

function cellOf(dimension: number, ofErrors: boolean, speed: number, row: number, hash: number) {
  const table = dimension * TABLES + (ofErrors ? 2 : 0) + speed;
  return ((table * ROWS + row) * CELLS + ((hash >>> (16 * row)) & (CELLS - 1))) * CELL_FLOATS;
}

export class Candidates {
  readonly #floats: Float64Array;

  constructor(buffer: SharedArrayBuffer, { candidatesAt, dimensions }: Layout) {
    this.#floats = floatsAt(buffer, candidatesAt, dimensions * CANDIDATES_BYTES);
  }

  add(dimension: number, hash: number, isError: boolean, count: number, now: number): void {
    for (let speed = FAST; speed <= SLOW; speed++) {
      for (let row = 0; row < ROWS; row++) {
        this.#vote(cellOf(dimension, false, speed, row, hash), speed, hash, count, now);
        if (isError) this.#vote(cellOf(dimension, true, speed, row, hash), speed, hash, count, now);
      }
    }
  }

  #vote(cell: number, speed: number, hash: number, count: number, now: number): void {
    const floats = this.#floats;
    const held = floats[cell + COUNT]! * decay(speed, now - floats[cell + TIME]!);
    const left = floats[cell + HASH] === hash ? held + count : held - count;
    floats[cell + COUNT] = Math.abs(left);
    floats[cell + TIME] = now;
    if (left < 0) floats[cell + HASH] = hash;
  }

  weigh(dimension: number, hash: number, now: number, usage: Usage): void {
    for (let speed = FAST; speed <= SLOW; speed++) {
      usage.traffic[speed]! += this.#estimate(dimension, false, speed, hash, now);
      usage.errors[speed]! += this.#estimate(dimension, true, speed, hash, now);
    }
  }

  #estimate(dimension: number, ofErrors: boolean, speed: number, hash: number, now: number) {
    const floats = this.#floats;
    let best = 0;
    for (let row = 0; row < ROWS; row++) {
      const cell = cellOf(dimension, ofErrors, speed, row, hash);
      if (floats[cell + HASH] !== hash) continue;
      best = Math.max(best, floats[cell + COUNT]! * decay(speed, now - floats[cell + TIME]!));
    }
    return best;
  }
}
