import { COUNT, Panes, SUM } from './panes.ts';
import type { Retention } from './retention.ts';

/**
 * How many keys windows have, for `maxKeys`. Two counts decide: the keys of the event's pane, and
 * those of the earliest open window, which holds all that the later ones do. So where windows
 * overlap, late events can take one that has ended past the limit, but never one of its panes.
 */
export class KeyCounts {
  /** For each pane, `COUNT` is its keys, and `SUM` those that have no later pane. */
  readonly #panes = new Panes();
  readonly #retention: Retention;
  readonly #maxKeys: number;
  /** The keys that have a pane at `#openFrom` or later. */
  #open = 0;
  #openFrom = -Infinity;

  constructor(retention: Retention, maxKeys: number) {
    this.#retention = retention;
    this.#maxKeys = maxKeys;
  }

  /** Whether a key whose newest pane is at `newest` may have a new one at `start`. */
  hasRoom(start: number, newest: number): boolean {
    if (this.#total(COUNT, start, start + 1) >= this.#maxKeys) return false;
    const { openFrom, overlaps } = this.#retention;
    if (!overlaps || start < openFrom || newest >= openFrom) return true;
    // One of the two ranges is empty, by whether time has gone on or back.
    this.#open += this.#total(SUM, openFrom, this.#openFrom);
    this.#open -= this.#total(SUM, this.#openFrom, openFrom);
    this.#openFrom = openFrom;
    return this.#open < this.#maxKeys;
  }

  /** A key whose newest pane was at `newest` has a new one at `start`. */
  add(start: number, newest: number): void {
    const { deleteBefore } = this.#retention;
    if (this.#panes.oldest < deleteBefore) {
      this.#open -= this.#total(SUM, this.#openFrom, deleteBefore);
      this.#panes.dropBefore(deleteBefore);
    }
    this.#change(start, 1, start > newest ? 1 : 0);
    if (start > newest && newest >= deleteBefore) this.#change(newest, 0, -1);
  }

  /** A key's panes before `start` are about to be deleted. */
  remove(panes: Panes, start: number): void {
    panes.forEach(this.#retention.deleteBefore, start, (chunk, at) =>
      this.#change(chunk[at] as number, -1, chunk[at] === panes.newest ? -1 : 0),
    );
  }

  #change(start: number, keys: number, newest: number): void {
    this.#panes.add(start, keys, newest, 0, 0);
    if (start >= this.#openFrom) this.#open += newest;
  }

  #total(figure: number, from: number, to: number): number {
    let total = 0;
    this.#panes.forEach(from, to, (chunk, at) => {
      total += chunk[at + figure] as number;
    });
    return total;
  }
}
