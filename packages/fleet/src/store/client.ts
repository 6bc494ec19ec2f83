// A store as the fleet uses it: every call has a deadline, and every answer aligns the clocks.
import { performance } from 'node:perf_hooks';
import type { Clock } from '@tallyring/core';
import {
  SECOND,
  StoreClock,
  StoreError,
  TimeoutError,
  withTimeout,
} from '@tallyring/core/internal';
import type { Change, Fetched, FleetStore, Folder, Written } from './store.ts';

const TIMEOUT = 3 * SECOND;
/** These keep one call from holding up Redis or this process. */
export const NAMES_PER_CALL = 256;
export const CALL_BYTES = 512 * 1024;

export interface Listing {
  readonly names: readonly string[];
  readonly time: number;
  /** Why these records may lack figures, if that is known. */
  readonly outdatedReason?: string | undefined;
}

export type Store = Pick<StoreClient, keyof StoreClient>;

export class StoreClient {
  readonly label: string;
  readonly #store: FleetStore;
  readonly #tallyClock: Clock;
  readonly #hostClock: Clock;
  readonly #clock: StoreClock;
  #hasOwnClock = false;
  #silence: { since: number; until: number } | undefined;

  /** `hostClock` stands in for the clock of a store that has none. */
  constructor(store: FleetStore, tallyClock: Clock, hostClock: Clock) {
    this.label = store.label;
    this.#store = store;
    this.#tallyClock = tallyClock;
    this.#hostClock = hostClock;
    this.#clock = new StoreClock(tallyClock, 0);
  }

  /** The store's time less the tally's. */
  offset(): number {
    if (!this.#hasOwnClock) this.#clock.observe(this.#tallyClock(), this.#hostClock());
    return this.#clock.offset;
  }

  now(): number {
    return this.offset() + this.#tallyClock();
  }

  async list(folder: Folder): Promise<Listing> {
    const asked = this.#hostClock();
    const { names, time = asked } = await this.#timed(() => this.#store.list(folder));
    return { names, time };
  }

  /** Gives the first of them, and as many more as one call should carry. */
  get(folder: Folder, names: readonly string[]): Promise<Fetched[]> {
    return this.#call(() => this.#store.get(folder, names.slice(0, NAMES_PER_CALL), CALL_BYTES));
  }

  write(change: Change): Promise<Written> {
    return this.#timed(() => this.#store.write(change));
  }

  async #timed<Reply extends { time?: number }>(call: () => Promise<Reply>): Promise<Reply> {
    const asked = this.#tallyClock();
    const reply = await this.#call(call);
    this.#hasOwnClock = reply.time !== undefined;
    if (reply.time !== undefined) this.#clock.observe(asked, reply.time);
    return reply;
  }

  /**
   * A Redis client queues commands while it is cut off. So once one is overdue, the next is sent when
   * an answer comes or the silence has doubled, and the queue stays a handful long.
   */
  async #call<Reply>(call: () => Promise<Reply>): Promise<Reply> {
    const started = performance.now();
    const silence = this.#silence;
    const mayAsk = !silence || started >= silence.until;
    try {
      if (!mayAsk) throw new TimeoutError(TIMEOUT);
      if (silence) silence.until = Infinity;
      const ask = () =>
        call().finally(() => {
          this.#silence = undefined;
        });
      return await withTimeout(TIMEOUT, ask, { keepsAlive: false });
    } catch (cause) {
      if (mayAsk && cause instanceof TimeoutError) {
        const since = this.#silence?.since ?? started;
        this.#silence = { since, until: 2 * performance.now() - since };
      }
      throw new StoreError(this.label, cause as Error);
    }
  }
}
