import type { Clock, Duration } from '@tallyring/core';
import { checkInteger, DAY, parseDuration, steadyClock } from '@tallyring/core/internal';
import { isTime } from './sample.ts';

/** A `Map` throws past 2²⁴ entries, and holds deleted ones until it is rebuilt. */
const MOST_KEYS = 8_000_000;

export function checkMaxKeys(maxKeys: unknown = 100_000): number {
  return checkInteger('maxKeys', maxKeys, 1, MOST_KEYS);
}

/** A cap on anything other than keys. */
export function checkCap(name: string, cap: unknown, byDefault: number): number {
  return checkInteger(name, cap === undefined ? byDefault : cap, 1, 1e9);
}

export function checkIdleAfter(idleAfter: Duration = '7d'): number {
  return parseDuration('idleAfter', idleAfter, 0, 3650 * DAY);
}

/**
 * Whole epoch milliseconds, for times that meet other machines' timestamps: the monotonic clock
 * drifts away from those. It follows a clock that is set back, and holds still while one fails.
 */
export function wallClock(clock: Clock = () => Date.now()): Clock {
  let latest = steadyClock(clock).read();
  return () => {
    try {
      const time = clock();
      if (isTime(time)) latest = time;
    } catch {
      // A write must not throw.
    }
    return Math.floor(latest);
  };
}
