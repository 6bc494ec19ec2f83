import { detach } from '../sample.ts';
import { Panes } from './panes.ts';

interface Entry {
  readonly key: string;
  readonly panes: Panes;
  /** `panes.oldest`, at hand for the heap's comparisons. */
  oldest: number;
  heapIndex: number;
}

/**
 * Every key's panes, under one cap on keys and one on panes. A key lasts as long as it has a pane.
 *
 * When a step ends, a pane of every key may expire at once. So that no one write pays for them all,
 * keys wait in a heap by their oldest pane, and each write clears out one key, which frees at least
 * as much as the write can add. Until then expired panes linger, and readers must skip them.
 */
export class KeyedPanes {
  size = 0;
  readonly #entries = new Map<string, Entry>();
  readonly #heap: Entry[] = [];
  readonly #maxKeys: number;
  readonly #maxPanes: number;

  constructor(maxKeys: number, maxPanes: number) {
    this.#maxKeys = maxKeys;
    this.#maxPanes = maxPanes;
  }

  get keyCount(): number {
    return this.#entries.size;
  }

  keys(): string[] {
    return [...this.#entries.keys()];
  }

  get(key: string): Panes | undefined {
    return this.#entries.get(key)?.panes;
  }

  /** Adds an event to the pane at `start`; those before `keptFrom` have expired. False if full. */
  add(key: string, start: number, value: number, keptFrom: number): boolean {
    this.#expireOneKey(keptFrom);
    let entry = this.#entries.get(key);
    if (this.size >= this.#maxPanes && !entry?.panes.has(start)) return false;
    if (entry === undefined) {
      while (this.keyCount >= this.#maxKeys) if (!this.#expireOneKey(keptFrom)) return false;
      entry = {
        key: detach(key),
        panes: new Panes(),
        oldest: Infinity,
        heapIndex: this.#heap.length,
      };
      this.#entries.set(entry.key, entry);
      this.#heap.push(entry);
    }
    const before = entry.panes.size;
    entry.panes.add(start, 1, value, value, value);
    this.size += entry.panes.size - before;
    if (start < entry.oldest) {
      entry.oldest = start;
      this.#raise(entry);
    }
    return true;
  }

  expire(keptFrom: number): void {
    while (this.#expireOneKey(keptFrom));
  }

  /** False if nothing has expired. */
  #expireOneKey(keptFrom: number): boolean {
    const entry = this.#heap[0];
    if (entry === undefined || entry.oldest >= keptFrom) return false;
    const before = entry.panes.size;
    entry.panes.dropBefore(keptFrom);
    this.size -= before - entry.panes.size;
    entry.oldest = entry.panes.oldest;
    if (entry.panes.size === 0) {
      this.#swap(entry, this.#heap.at(-1) as Entry);
      this.#heap.pop();
      this.#entries.delete(entry.key);
    }
    if (this.#heap[0]) this.#lower(this.#heap[0]);
    return true;
  }

  #raise(entry: Entry): void {
    while (entry.heapIndex > 0) {
      const parent = this.#heap[(entry.heapIndex - 1) >> 1] as Entry;
      if (parent.oldest <= entry.oldest) return;
      this.#swap(entry, parent);
    }
  }

  #lower(entry: Entry): void {
    for (;;) {
      const left = this.#heap[2 * entry.heapIndex + 1];
      const right = this.#heap[2 * entry.heapIndex + 2];
      const child = left && right && right.oldest < left.oldest ? right : left;
      if (child === undefined || child.oldest >= entry.oldest) return;
      this.#swap(entry, child);
    }
  }

  #swap(a: Entry, b: Entry): void {
    [a.heapIndex, b.heapIndex] = [b.heapIndex, a.heapIndex];
    this.#heap[a.heapIndex] = a;
    this.#heap[b.heapIndex] = b;
  }
}
