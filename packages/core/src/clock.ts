import { performance } from 'node:perf_hooks';
import { checkFunction, mustBe } from './options/check.ts';
import { SECOND } from './options/duration.ts';

/** Gives the time in epoch milliseconds. Inject one for tests and replays. */
export type Clock = () => number;

/** The range of a `Date`. */
const MAX_TIME = 8.64e15;

/** A clock that never throws and never goes back. The epoch time is `origin + read()`. */
export interface SteadyClock {
  /** Kept apart from the readings, so that a short latency loses no digits to a large epoch. */
  readonly origin: number;
  read(): number;
  /**
   * What to add to a time before it is shown or exported. It is 0 until the host is suspended or its
   * clock is set, and whole seconds after that.
   */
  wallOffset(): number;
}

// Copied, because V8 checks an imported name at each use.
const timer = performance;

class SystemClock implements SteadyClock {
  readonly origin = performance.timeOrigin;

  read(): number {
    return timer.now();
  }

  wallOffset(): number {
    const offset = Date.now() - this.origin - this.read();
    return Math.abs(offset) < SECOND ? 0 : Math.round(offset / SECOND) * SECOND;
  }
}

class InjectedClock implements SteadyClock {
  readonly origin = 0;
  readonly #clock: Clock;
  #highest: number;

  constructor(clock: Clock) {
    checkFunction('clock', clock);
    this.#clock = clock;
    this.#highest = clock();
    if (!isTime(this.#highest)) {
      throw new TypeError(mustBe("clock's result", 'a time in epoch milliseconds', this.#highest));
    }
  }

  read(): number {
    try {
      const time = this.#clock();
      if (isTime(time) && time > this.#highest) this.#highest = time;
    } catch {
      // A failing clock is held like one that steps back: the request path must not throw.
    }
    return this.#highest;
  }

  wallOffset(): number {
    return 0;
  }
}

function isTime(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_TIME;
}

/** The user's `clock` option made steady, or else the process's monotonic clock. */
export function steadyClock(clock: Clock | undefined): SteadyClock {
  return clock === undefined ? new SystemClock() : new InjectedClock(clock);
}

/** The clock's time in whole epoch milliseconds. */
export function epochNow(clock: SteadyClock): number {
  return Math.floor(clock.origin + clock.read());
}
