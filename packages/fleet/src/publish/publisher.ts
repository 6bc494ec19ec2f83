// Of the threads that join a store with one tally, one is the leader and publishes. The others ask it
// to, and take over when it closes or dies.
import { setTimeout as sleep } from 'node:timers/promises';
import { BroadcastChannel } from 'node:worker_threads';
import { oneAtATime } from '../job-queue.ts';
import type { Records } from '../replica/records.ts';
import { memberId } from './identity.ts';
import { PublisherLock, type TallyState } from './lock.ts';
import { Log } from './log.ts';

const POLL_MS = 5;
const MAX_POLLS = 2000;

export class Publisher {
  /** Stores what is new, if this thread is the leader or can become it. */
  readonly publish = oneAtATime(() => this.#round());
  /** Why this thread's latest attempt to publish failed. */
  failure: Error | undefined;
  readonly #tally: TallyState;
  readonly #records: Records;
  readonly #interval: number;
  readonly #lock: PublisherLock;
  readonly #channel: BroadcastChannel;
  #log: Log | undefined;
  #state: 'live' | 'closing' | 'closed' = 'live';

  constructor(tally: TallyState, records: Records, interval: number) {
    this.#tally = tally;
    this.#records = records;
    this.#interval = interval;
    this.#lock = new PublisherLock(tally, records.store.label);
    this.#channel = new BroadcastChannel(`tallyring ${tally.memory.id} ${records.store.label}`);
    this.#channel.onmessage = () => this.isLeader && this.publish().catch(records.report);
    this.#channel.unref();
  }

  get isLeader(): boolean {
    return this.#log !== undefined;
  }

  /** How the tally's publishing stands, whichever thread does it. */
  status() {
    const { generation, storedSeq, failing, lostAt } = this.#lock.progress;
    const id = memberId(this.#tally.memory.id, this.#records.store.label, generation);
    return {
      id,
      storedSeq,
      failing: failing === 1 && this.#state !== 'closed',
      lostAt: lostAt || -Infinity,
    };
  }

  /** Resolves once the store has every write from before the call, whichever thread sends it. */
  async flush(): Promise<void> {
    const answered = this.#lock.ask();
    for (let polls = 0; !this.#lead(); polls++) {
      if (answered() || this.#state === 'closed') return;
      if (polls === 0) this.#channel.postMessage('publish');
      if (polls === MAX_POLLS) {
        const { label } = this.#records.store;
        throw new Error(`The thread that publishes to ${label} is blocked, or cannot reach it`);
      }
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
      if (this.#log) this.#lock.release();
      this.#log = undefined;
      this.#lock.leave();
    }
  }

  #lead(): Log | undefined {
    if (this.#state === 'closed') return undefined;
    if (!this.#log && this.#lock.claim())
      this.#log = new Log(this.#tally, this.#lock, this.#records, this.#interval);
    return this.#log;
  }

  async #round(): Promise<void> {
    const log = this.#lead();
    if (!log) return;
    const answer = this.#lock.takeRequests();
    try {
      await log.append(this.#state === 'live' ? 'live' : 'closed');
      this.failure = undefined;
    } catch (error) {
      this.failure = error as Error;
      throw error;
    } finally {
      this.#lock.progress.failing = Number(this.failure !== undefined);
    }
    answer();
    await log.trim().catch(this.#records.report);
  }
}
