// Times this thread's event loop with one timer, for all its tallies and for paced work.
import { AsyncResource } from 'node:async_hooks';
import { performance } from 'node:perf_hooks';
import timers from 'node:timers';

export const TICK_MS = 10;
/** Lateness up to this is the timer's own rounding, or an ordinary request. */
const NOTABLE_LAG_MS = 5;
/** How long the timer goes on for paced work alone. */
const LINGER_MS = 5000;

// Taken now, so that a test's fake timers neither drive this timer nor wait for it to end.
const { setInterval, clearInterval } = timers;
export const realNow: () => number = performance.now.bind(performance);
const { nodeTiming, timeOrigin } = performance;
/** The same in all threads. */
export const sharedTime = (now: number): number => timeOrigin + now;

/** The stretch since the tick before, in milliseconds. */
export interface Tick {
  readonly elapsed: number;
  /** How much of it the loop did not wait for events. */
  readonly busy: number;
  /** How late the timer was. */
  readonly delay: number;
}

export class Ticker {
  /** By tally id. None may throw. */
  readonly listeners = new Map<string, { onTick(tick: Tick, now: number): void }>();
  /** How long other work than paced work has been taking each turn, or 0 on a calm loop. */
  lag = 0;
  /** What paced work has taken since the last tick. */
  pacedMs = 0;
  tickedAt = 0;
  #delay = 0;
  #lastLag = 0;
  #idle = 0;
  #wantedAt = -Infinity;
  #timer: NodeJS.Timeout | undefined;
  /** Or the timer would keep the async context of the request that started it. */
  // It is marked as destroyed so that Jest does not report it as an open handle.
  readonly #context = new AsyncResource('TallyringTicker').emitDestroy();

  /** Keeps the timer going for a while. */
  want(): void {
    this.#wantedAt = realNow();
    this.run();
  }

  /** Keeps the timer going for as long as there is a listener. */
  run(): void {
    if (this.#timer) return;
    this.tickedAt = realNow();
    this.#idle = nodeTiming.idleTime;
    this.#timer = this.#context.runInAsyncScope(() =>
      setInterval(() => this.#tick(), TICK_MS).unref(),
    );
  }

  /** How late the timer was last time, or is now. */
  delayAt(now: number): number {
    return Math.max(this.#delay, now - this.tickedAt - TICK_MS);
  }

  #tick(): void {
    const now = realNow();
    const idle = nodeTiming.idleTime;
    const elapsed = now - this.tickedAt;
    const busy = Math.max(0, elapsed - (idle - this.#idle));
    const delay = Math.max(0, elapsed - TICK_MS);
    // The lesser of two, because one stall does not make a loop busy.
    const lag = Math.min(delay, busy) - this.pacedMs;
    this.lag = Math.min(lag, this.#lastLag) < NOTABLE_LAG_MS ? 0 : Math.min(lag, this.#lastLag);
    this.#lastLag = lag;
    this.pacedMs = 0;
    this.tickedAt = now;
    this.#idle = idle;
    this.#delay = delay;
    for (const listener of this.listeners.values()) listener.onTick({ elapsed, busy, delay }, now);
    if (this.listeners.size > 0 || now - this.#wantedAt < LINGER_MS) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.lag = this.#lastLag = this.#delay = 0;
  }
}

/** Registered, so that two copies of the package share one ticker. Jest would empty it on `globalThis`. */
const TICKER: unique symbol = Symbol.for('tallyring.ticker.1');

export function threadTicker(): Ticker {
  const holder = process as { [TICKER]?: Ticker };
  holder[TICKER] ??= new Ticker();
  return holder[TICKER];
}
