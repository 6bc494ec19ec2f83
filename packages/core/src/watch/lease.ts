// Of the processes that run one watch, the holder of its lease calls the listener. The lease is a record
// that also holds the watch's state, so a successor goes on from what has been announced.
import { hash, randomUUID } from 'node:crypto';
import { jobQueue } from '../job-queue.ts';
import { DAY, MINUTE, SECOND } from '../options/duration.ts';

const PREFIX = 'watch-';
export const RENEWAL_MS = SECOND;
const LEAST_LENGTH = 5 * SECOND;

export interface LeaseRecord {
  readonly seq: number;
  readonly head: {
    /** Absent once it has been given up. */
    readonly holder?: string | undefined;
    readonly time: number;
    readonly length: number;
    readonly state?: unknown;
  };
}

export interface LeaseStore {
  now(): number;
  names(): Promise<readonly string[]>;
  read(name: string): Promise<LeaseRecord | undefined>;
  /** Replaces a record of a lower `seq`, or without `head` removes one. Gives the `seq` that it found. */
  write(name: string, seq: number, head?: LeaseRecord['head']): Promise<number>;
}

/** The first name for the watch that is not `taken`. Two like watches in a process each get their own. */
export function leaseName(watch: string, taken: ReadonlySet<string>): string {
  for (let ordinal = 0; ; ordinal++) {
    const name = PREFIX + hash('sha256', `${ordinal} ${watch}`).slice(0, 16);
    if (!taken.has(name)) return name;
  }
}

export class Lease {
  readonly #store: LeaseStore;
  readonly #name: string;
  readonly #id = randomUUID();
  readonly #enqueue = jobQueue();
  /** The latest that is known. It stands in for one that the store has lost. */
  #record: LeaseRecord = { seq: 0, head: { time: 0, length: 0 } };
  #renewedAt: number | undefined;
  #length = LEAST_LENGTH;

  constructor(store: LeaseStore, name: string) {
    this.#store = store;
    this.#name = name;
  }

  get isHeld(): boolean {
    return this.#record.head.holder === this.#id;
  }

  get state(): unknown {
    return this.#record.head.state;
  }

  /** Renews the lease, or takes it if it is free. Call it every `RENEWAL_MS`. */
  renew(): Promise<void> {
    return this.#enqueue(async () => {
      const now = this.#store.now();
      // Or members whose loops all stall would take it from each other before any had looked.
      const gap = now - (this.#renewedAt ?? now);
      this.#length = Math.min(MINUTE, Math.max(LEAST_LENGTH, 3 * gap));
      this.#renewedAt = now;
      if (this.isHeld) return this.#write(this.#id);
      await this.#read();
      const { holder, time, length } = this.#record.head;
      if (holder && !this.isHeld && Math.abs(now - time) <= length) return;
      await this.#write(this.#id);
      if (this.isHeld) await this.#removeAbandoned();
    });
  }

  /** Tells whether the lease is still held, by writing it. */
  confirm(): Promise<boolean> {
    return this.#enqueue(async () => {
      if (this.isHeld) await this.#write(this.#id);
      return this.isHeld;
    });
  }

  /** Kept even if the write fails, so that the next renewal stores it. */
  save(state: unknown): Promise<void> {
    return this.#enqueue(async () => {
      if (!this.isHeld) return;
      this.#record = { ...this.#record, head: { ...this.#record.head, state } };
      await this.#write(this.#id);
    });
  }

  release(): Promise<void> {
    return this.#enqueue(async () => (this.isHeld ? this.#write(undefined) : undefined));
  }

  async #read(): Promise<void> {
    const stored = await this.#store.read(this.#name);
    if (stored && stored.seq >= this.#record.seq) this.#record = stored;
  }

  async #write(holder: string | undefined): Promise<void> {
    const seq = this.#record.seq + 1;
    const head = { holder, time: this.#store.now(), length: this.#length, state: this.state };
    const found = await this.#store.write(this.#name, seq, head);
    if (found < seq) {
      this.#record = { seq, head };
      return;
    }
    // Another's, unless it is an earlier write of this lease whose answer never came.
    this.#record = { seq: found, head: { ...head, holder: 'unknown' } };
    await this.#read();
    if (this.isHeld) this.#record = { ...this.#record, head };
  }

  /** A deploy that changes a watch's options leaves its record behind. */
  async #removeAbandoned(): Promise<void> {
    const store = this.#store;
    for (const name of await store.names()) {
      const record = name.startsWith(PREFIX) ? await store.read(name) : undefined;
      if (record && store.now() - record.head.time > DAY) await store.write(name, record.seq);
    }
  }
}
