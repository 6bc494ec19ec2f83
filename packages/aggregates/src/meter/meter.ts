import type { Clock, Duration } from '@tallyring/core';
import {
  checkChoice,
  checkFunction,
  checkOptions,
  epochNow,
  HOUR,
  mustBe,
  parseDuration,
  periodStart,
  SECOND,
  steadyClock,
} from '@tallyring/core/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import { aggregateCollector, type ReadableAggregate } from '../collector.ts';
import { checkCap, checkMaxKeys } from '../options.ts';
import { checkKey, isValue, type Key, toKey } from '../sample.ts';
import { Summary } from '../summary.ts';
import { KeyedCells } from './keyed-cells.ts';
import { Pauses } from './pauses.ts';
import { Reports } from './reports.ts';

type Warmup = 'partial' | 'estimate' | 'hide';

export interface MeterOptions<Mode extends Warmup = Warmup> {
  /** Whole seconds, from `'1s'` to `'24h'`. Default `'1m'`. */
  window?: Duration;
  /** What a key reads in its first window: what there is (the default), that scaled up, or `null`. */
  warmup?: Mode;
  /** Default 100,000. */
  maxKeys?: number | string;
  /** Seconds with events, over all keys. Default 5,000,000. */
  maxCells?: number | string;
  clock?: Clock;
}

export interface MeterReading {
  count: number;
  sum: number;
  /** Per event. */
  mean: number | null;
  perSecond: number;
  sumPerSecond: number;
  /** True until a whole window has passed since the key's first event or reset. */
  warmingUp: boolean;
}

export interface Meter<Reading = MeterReading | null> extends ReadableAggregate {
  /** Records one event. Never throws. */
  add(value?: number, key?: Key): void;
  /** The window that ended when the current clock second began. */
  read(key?: Key): Reading;
  /** The keys that the meter holds, in the order in which they came. Some may be idle. */
  keys(): string[];
  /** Calls `listener` once a second for each key. Gives a function that stops it. */
  onSecond(listener: (key: string, reading: Reading) => unknown): () => void;
  /** Ignores the key's events, or with no key all events, while time goes on. */
  pause(key?: Key): void;
  resume(key?: Key): void;
  /** Empties the key, or with no key all keys, and starts its warm-up again. */
  reset(key?: Key): void;
  health(): {
    keys: number;
    cells: number;
    /** Events with a bad value or key. */
    dropped: number;
    /** Events refused at `maxKeys` or `maxCells`. */
    overflowed: number;
    /** Keys with an empty window that gave way to new ones. */
    evicted: number;
    listenerErrors: number;
  };
}

/** A timer may fire a millisecond or two early, which would report one second twice. */
const TIMER_MARGIN = 10;

/**
 * Count and sum over the last completed seconds, by key.
 *
 * @example
 * const bytes = createMeter({ window: '5s' });
 * bytes.add(1024, 'emails');
 * bytes.read('emails').sumPerSecond;
 */
export function createMeter<Mode extends Warmup = 'partial'>(
  options?: MeterOptions<Mode>,
): Meter<Mode extends 'hide' ? MeterReading | null : MeterReading>;
export function createMeter(options: MeterOptions = {}): Meter {
  checkOptions('options', options, ['window', 'warmup', 'maxKeys', 'maxCells', 'clock']);
  const { window = '1m', warmup = 'partial' } = options;
  const seconds = parseDuration('window', window, SECOND, 24 * HOUR) / SECOND;
  if (!Number.isInteger(seconds)) throw new RangeError(mustBe('window', 'whole seconds', window));
  checkChoice('warmup', warmup, ['partial', 'estimate', 'hide']);
  const maxKeys = checkMaxKeys(options.maxKeys);
  const clock = steadyClock(options.clock);

  const keys = new KeyedCells(seconds, maxKeys, checkCap('maxCells', options.maxCells, 5_000_000));
  const pauses = new Pauses(maxKeys);
  const reports = new Reports(readAll, untilNextReport);
  let dropped = 0;
  let overflowed = 0;

  function currentSecond(): number {
    return Math.floor(epochNow(clock) / SECOND);
  }

  function untilNextReport(): number {
    // An injected clock need not keep pace with timers, so there is no edge to aim for.
    if (options.clock) return SECOND;
    const now = epochNow(clock);
    return periodStart(now, SECOND) + SECOND + TIMER_MARGIN - now;
  }

  function read(key: string, second: number): MeterReading | null {
    const state = keys.get(key, second);
    const completed = state ? second - state.since : 0;
    const warmingUp = completed < seconds;
    if (warmingUp && warmup === 'hide') return null;
    let count = state?.cells.count ?? 0;
    let sum = state?.cells.sum ?? 0;
    const mean = count > 0 ? sum / count : null;
    if (warmingUp && warmup === 'estimate' && completed > 0) {
      count = Math.floor((count * seconds) / completed);
      sum = (sum * seconds) / completed;
    }
    return { count, sum, mean, perSecond: count / seconds, sumPerSecond: sum / seconds, warmingUp };
  }

  function readAll(): [string, MeterReading | null][] {
    const second = currentSecond();
    return keys.table.keys().map((key) => [key, read(key, second)]);
  }

  return {
    add(value = 1, key = '') {
      const name = toKey(key);
      if (name === undefined || !isValue(value)) dropped++;
      else if (!pauses.has(name) && !keys.add(name, currentSecond(), value)) overflowed++;
    },
    read: (key = '') => read(checkKey(key), currentSecond()),
    keys: () => keys.table.keys(),
    onSecond(listener) {
      checkFunction('listener', listener);
      return reports.subscribe(listener);
    },
    pause: (key) => pauses.set(key, true),
    resume: (key) => pauses.set(key, false),
    reset(key) {
      const second = currentSecond();
      if (key !== undefined) keys.reset(checkKey(key), second);
      else for (const entry of keys.table.entries()) keys.reset(entry.key, second);
    },
    health: () => ({
      keys: keys.table.size,
      cells: keys.cells,
      dropped,
      overflowed,
      evicted: keys.table.evicted,
      listenerErrors: reports.errors,
    }),
    [COLLECTOR]: aggregateCollector(
      () => dropped + overflowed,
      (cap, refused) => {
        const end = currentSecond() * SECOND;
        const period = { start: end - seconds * SECOND, end };
        const summary = new Summary({ kind: 'meter', shared: false, period, refused }, cap);
        return summary.addAll(keys.table.keys(), (key) => {
          // The second is read again for each key, because cells cannot be moved back in time.
          const reading = read(key, currentSecond());
          if (reading === null) return undefined;
          const { count, sum, perSecond, sumPerSecond } = reading;
          return { count, sum, perSecond, sumPerSecond };
        });
      },
    ),
  };
}
