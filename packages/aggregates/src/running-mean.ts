import type { Clock, Duration } from '@tallyring/core';
import { checkOptions, epochNow, steadyClock } from '@tallyring/core/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import { aggregateCollector, type ReadableAggregate } from './collector.ts';
import { LruMap } from './lru-map.ts';
import { checkIdleAfter, checkMaxKeys } from './options.ts';
import { checkKey, isValue, type Key, toKey } from './sample.ts';
import { Summary } from './summary.ts';

export interface RunningMeanOptions {
  /** Default 100,000. */
  maxKeys?: number | string;
  /** At `maxKeys`, a key with no value for this long gives way to a new one. Default `'7d'`. */
  idleAfter?: Duration;
  clock?: Clock;
}

export interface RunningMean extends ReadableAggregate {
  /** Gives the new mean, or `null` if the value was dropped. Never throws. */
  add(value: number, key?: Key): number | null;
  /** `null` for a key with no values. */
  read(key?: Key): { count: number; mean: number } | null;
  health(): {
    keys: number;
    /** Values that were not usable numbers or had no usable key. */
    dropped: number;
    /** Values of new keys that found no room. */
    overflowed: number;
    /** Idle keys that gave way to new ones. */
    evicted: number;
  };
}

/** A compensated (Neumaier) sum: its error does not grow with the count, as a stepped mean's does. */
class Total {
  count = 0;
  #sum = 0;
  #roundedOff = 0;

  add(value: number): void {
    const sum = this.#sum + value;
    this.#roundedOff +=
      Math.abs(this.#sum) >= Math.abs(value) ? this.#sum - sum + value : value - sum + this.#sum;
    this.#sum = sum;
    this.count++;
  }

  get sum(): number {
    return this.#sum + this.#roundedOff;
  }

  get mean(): number {
    return this.sum / this.count;
  }
}

/**
 * The mean of all values so far, by key.
 *
 * @example
 * const mean = createRunningMean();
 * mean.add(77); // 77
 * mean.add(11); // 44
 */
export function createRunningMean(options: RunningMeanOptions = {}): RunningMean {
  checkOptions('options', options, ['maxKeys', 'idleAfter', 'clock']);
  const clock = steadyClock(options.clock);
  const totals = new LruMap<Total>(
    checkMaxKeys(options.maxKeys),
    checkIdleAfter(options.idleAfter),
  );
  let dropped = 0;
  let overflowed = 0;

  return {
    add(value, key = '') {
      const name = toKey(key);
      if (name === undefined || !isValue(value)) {
        dropped++;
        return null;
      }
      const now = epochNow(clock);
      let total = totals.use(name, now);
      if (total === undefined) {
        total = new Total();
        if (!totals.insert(name, total, now)) {
          overflowed++;
          return null;
        }
      }
      total.add(value);
      return total.mean;
    },
    read(key = '') {
      const total = totals.peek(checkKey(key));
      return total ? { count: total.count, mean: total.mean } : null;
    },
    health: () => ({ keys: totals.size, dropped, overflowed, evicted: totals.evicted }),
    [COLLECTOR]: aggregateCollector(
      () => dropped + overflowed,
      (maxKeys, refused) => {
        const summary = new Summary(
          { kind: 'mean', shared: false, period: null, refused },
          maxKeys,
        );
        return summary.addAll(totals.keys(), (key) => {
          const total = totals.peek(key);
          return total && { count: total.count, sum: total.sum };
        });
      },
    ),
  };
}
