import { Heap, type Ranked } from '../heap.ts';
import { detach } from '../sample.ts';
import { KeyCounts } from './key-counts.ts';
import { Panes } from './panes.ts';
import type { Retention } from './retention.ts';

/** A key takes eight times a pane's memory, so `maxPanes` alone would let a flood fill the heap. */
const allKeys = (maxKeys: number) => Math.max(1e6, 10 * maxKeys);

/** Its rank is the start of its oldest pane. */
interface Entry extends Ranked {
  readonly key: string;
  readonly panes: Panes;
}

/**
 * Every key's panes, under caps on a window's keys and on all panes. A key lasts as long as it has a pane.
 *
 * When a step ends, a pane of every key may expire at once. So that no one write pays for them all,
 * keys wait in a heap by their oldest pane, and each write clears out one key, which frees at least
 * as much as the write can add. Until then expired panes linger, and readers must skip them.
 */
export class KeyedPanes {
  #size = 0;
  readonly #entries = new Map<string, Entry>();
  readonly #heap = new Heap<Entry>();
  readonly #counts: KeyCounts;
  readonly #retention: Retention;
  readonly #maxKeys: number;
  readonly #maxPanes: number;

  constructor(retention: Retention, maxKeys: number, maxPanes: number) {
    this.#counts = new KeyCounts(retention, maxKeys);
    this.#retention = retention;
    this.#maxKeys = maxKeys;
    this.#maxPanes = maxPanes;
  }

  keys(): Iterable<string> {
    return this.#entries.keys();
  }

  get(key: string): Panes | undefined {
    return this.#entries.get(key)?.panes;
  }

  /** Adds an event to the pane at `start`. False if there is no room. */
  add(key: string, start: number, value: number): boolean {
    this.#expireOneKey(this.#retention.deleteBefore);
    const known = this.#entries.get(key);
    if (known?.panes.addIfHeld(start, value)) return true;
    const entry = this.#admit(key, start, known);
    entry?.panes.add(start, 1, value, value, value);
    return entry !== undefined;
  }

  /** The keys and panes that have not expired. */
  countKept(): { keys: number; panes: number } {
    const { deleteBefore, keptFrom } = this.#retention;
    while (this.#expireOneKey(deleteBefore));
    const kept = { keys: this.#entries.size, panes: this.#size };
    if ((this.#heap.lowest?.rank ?? Infinity) >= keptFrom) return kept;
    for (const { panes } of this.#heap.items) {
      if (panes.newest < keptFrom) kept.keys--;
      panes.forEach(-Infinity, keptFrom, () => kept.panes--);
    }
    return kept;
  }

  /** Makes room for a new pane of a key, and counts it. `undefined` if there is none. */
  #admit(key: string, start: number, known: Entry | undefined): Entry | undefined {
    const { keptFrom } = this.#retention;
    const isCrowded = this.#entries.size >= this.#maxKeys;
    if (isCrowded && !this.#counts.hasRoom(start, known?.panes.newest ?? -Infinity)) return;
    if (this.#size >= this.#maxPanes && !this.#expireOneKey(keptFrom)) return;
    // Making room may have taken this key's last pane.
    let entry = known?.panes.size ? known : undefined;
    if (entry === undefined) {
      while (this.#entries.size >= allKeys(this.#maxKeys))
        if (!this.#expireOneKey(keptFrom)) return;
      entry = { key: detach(key), panes: new Panes(), rank: start, heapIndex: 0 };
      this.#entries.set(entry.key, entry);
      this.#heap.push(entry);
    }
    this.#counts.add(start, entry.panes.newest);
    this.#size++;
    if (start < entry.rank) this.#heap.setRank(entry, start);
    return entry;
  }

  /** False if no key has a pane before `start`. */
  #expireOneKey(start: number): boolean {
    const entry = this.#heap.lowest;
    if (entry === undefined || entry.rank >= start) return false;
    const before = entry.panes.size;
    this.#counts.remove(entry.panes, start);
    entry.panes.dropBefore(start);
    this.#size -= before - entry.panes.size;
    if (entry.panes.size > 0) {
      this.#heap.setRank(entry, entry.panes.oldest);
    } else {
      this.#heap.remove(entry);
      this.#entries.delete(entry.key);
    }
    return true;
  }
}
