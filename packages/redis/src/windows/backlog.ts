import { Heap, type Retention } from '@tallyring/aggregates/internal';
import type { Batch } from '../recovery/kept-batches.ts';
import { ENTRY, PendingKey } from './pending-key.ts';

/**
 * Events that Redis has not confirmed, added up by key and pane. It also remembers the keys that
 * this process has written to open windows, so that `write` itself refuses most of what `maxKeys` rules out.
 */
export class Backlog {
  /** Events, those of the current batch included. */
  events = 0;
  /** How many times a key has joined the queue, and how many of those Redis has confirmed. */
  queued = 0;
  confirmed = 0;
  /** Keys that are in the heap, or in the queue. */
  readonly #entries = new Map<string, PendingKey>();
  /** The keys of the open windows, and some that have left them since. */
  readonly #heap = new Heap<PendingKey>();
  /** The entries that are not empty, oldest first. */
  readonly #queue: PendingKey[] = [];
  readonly #retention: Retention;
  readonly #maxKeys: number;
  readonly #maxPanes: number;
  readonly #onQueued: () => void;
  #panes = 0;
  #batch: Batch | undefined;
  #batchedEvents = 0;
  #taken = 0;

  constructor(retention: Retention, maxKeys: number, maxPanes: number, onQueued: () => void) {
    this.#retention = retention;
    this.#maxKeys = maxKeys;
    this.#maxPanes = maxPanes;
    this.#onQueued = onQueued;
  }

  /** False if there is no room. */
  add(key: string, start: number, value: number): boolean {
    let entry = this.#entries.get(key);
    if (this.#panes >= this.#maxPanes && !entry?.has(start)) return false;
    const opens = !entry?.isOpen && start >= this.#retention.openFrom;
    if (opens && !this.#makeRoom()) return false;
    if (entry === undefined) {
      entry = new PendingKey(key, start);
      this.#entries.set(entry.key, entry);
    }
    if (opens) {
      entry.isOpen = true;
      entry.rank = start;
      this.#heap.push(entry);
    }
    if (entry.isEmpty) {
      this.queued++;
      if (this.#queue.push(entry) === 1) this.#onQueued();
    }
    this.#panes += entry.add(start, value);
    this.events++;
    return true;
  }

  /** The oldest panes, unchanged until they are confirmed. `undefined` if nothing is waiting. */
  batch(): Batch | undefined {
    if (this.#batch || this.#queue.length === 0) return this.#batch;
    const from = this.#batchedEvents;
    const args: string[] = [];
    let emptied = 0;
    for (const entry of this.#queue) {
      this.#batchedEvents += entry.moveTo(args);
      if (!entry.isEmpty) break;
      if (!entry.isOpen) this.#entries.delete(entry.key);
      emptied++;
    }
    this.#queue.splice(0, emptied);
    this.#taken += emptied;
    this.#batch = { from, through: this.#batchedEvents, args };
    return this.#batch;
  }

  confirm({ from, through, args }: Batch): void {
    this.events -= through - from;
    this.#panes -= args.length / ENTRY;
    this.confirmed = this.#taken;
    this.#batch = undefined;
  }

  /** For a key that has left the open windows, or that Redis had no room for. */
  forget(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry?.isOpen) return;
    entry.isOpen = false;
    this.#heap.remove(entry);
    if (entry.isEmpty) this.#entries.delete(key);
  }

  /** Gives the number of events that were waiting. */
  discard(): number {
    const { events } = this;
    for (const key of this.#entries.keys()) this.forget(key);
    this.#entries.clear();
    this.#queue.length = 0;
    this.#batch = undefined;
    this.events = 0;
    this.confirmed = this.queued;
    return events;
  }

  #makeRoom(): boolean {
    // Two steps for each new key, so that keys which have left do not pile up.
    if (this.#reviewOldestKey()) this.#reviewOldestKey();
    while (this.#heap.items.length >= this.#maxKeys) if (!this.#reviewOldestKey()) return false;
    return true;
  }

  /** Forgets the key of the lowest rank if it is in no open window, or else ranks it anew. False if none is due. */
  #reviewOldestKey(): boolean {
    const entry = this.#heap.lowest;
    const { openFrom } = this.#retention;
    if (entry === undefined || entry.rank >= openFrom) return false;
    if (entry.newest < openFrom) this.forget(entry.key);
    else this.#heap.setRank(entry, entry.newest);
    return true;
  }
}
