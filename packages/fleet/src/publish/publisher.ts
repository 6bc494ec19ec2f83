// Of the threads that join a store with one tally, one is the leader and publishes. The others ask it
// to, and take over when it closes or dies.

import { setTimeout as sleep } from 'node:timers/promises';
import { BroadcastChannel } from 'node:worker_threads';
import type { Upkeep } from '../compaction/upkeep.ts';
import { oneAtATime } from '../one-at-a-time.ts';
import { PublisherLock, type TallyState } from './lock.ts';
import { StateWriter } from './state.ts';

const POLL_MS = 5;
const MAX_POLLS = 2000;

export class Publisher {
  /** Stores what is new, if this thread is the leader or can become it. */
  readonly publish = oneAtATime(() => this.#round());
  /** Why this thread's latest attempt to publish failed. */
  failure: Error | undefined;
  readonly #label: string;
  readonly #newWriter: () => StateWriter;
  readonly #lock: PublisherLock;
  readonly #channel: BroadcastChannel;
  #writer: StateWriter | undefined;
  #state: 'live' | 'closing' | 'closed' = 'live';

  constructor(tally: TallyState, upkeep: Upkeep, interval: number) {
    const { records } = upkeep.replica;
    this.#label = records.store.label;
    this.#lock = new PublisherLock(tally, this.#label);
    this.#newWriter = () => new StateWriter(tally, this.#lock, upkeep, interval);
    this.#channel = new BroadcastChannel(`tallyring ${tally.memory.id} ${this.#label}`);
    this.#channel.onmessage = () => this.isLeader && this.publish().catch(records.report);
    this.#channel.unref();
  }

  get isLeader(): boolean {
    return this.#writer !== undefined;
  }

  /** How the tally's publishing stands, whichever thread does it. */
  status() {
    const { id, progress } = this.#lock;
    const failing = progress.failing === 1 && this.#state !== 'closed';
    const hasEvicted = (this.#writer?.totals?.evicted ?? 0) > 0;
    const lostAt = progress.lostAt || -Infinity;
    return { id, storedSeq: progress.storedSeq, failing, hasEvicted, lostAt };
  }

  /** Resolves once the store has every write from before the call, whichever thread sends it. */
  async flush(): Promise<void> {
    const [answered, label] = [this.#lock.ask(), this.#label];
    for (let polls = 0; !this.#lead(); polls++) {
      if (answered() || this.#state === 'closed') return;
      if (polls === 0) this.#channel.postMessage('publish');
      if (polls === MAX_POLLS)
        throw new Error(`The thread that publishes to ${label} is blocked, or cannot reach it`);
      await sleep(POLL_MS);
    }
    await this.publish();
  }

  async close(): Promise<void> {
    this.#state = 'closing';
    try {
      await this.flush();
    } finally {
      this.#state = 'closed';
      // Lets a round that has begun end, before another thread can begin one.
      await this.publish();
      this.#channel.close();
      if (this.#writer) this.#lock.release();
      this.#writer = undefined;
      this.#lock.leave();
    }
  }

  #lead(): StateWriter | undefined {
    if (this.#state === 'closed') return undefined;
    if (!this.#writer && this.#lock.claim()) this.#writer = this.#newWriter();
    return this.#writer;
  }

  async #round(): Promise<void> {
    const writer = this.#lead();
    if (!writer) return;
    const answer = this.#lock.takeRequests();
    try {
      await writer.write(this.#state !== 'live');
      this.failure = undefined;
    } catch (error) {
      this.failure = error as Error;
      throw error;
    } finally {
      this.#lock.progress.failing = Number(this.failure !== undefined);
    }
    answer();
  }
}
