import { inspect } from 'node:util';
import type { Clock, Duration } from '@tallyring/core';
import { checkOptions, epochNow, refusal } from '@tallyring/core/internal';
import { KeyTable } from '../key-table.ts';
import { checkCap, checkChoice, checkIdleAfter, checkMaxKeys, wallClock } from '../options.ts';
import { type Key, MAX_KEY_LENGTH, toKey, toTime } from '../sample.ts';
import { checkConfig, type DeltaConfig } from './config.ts';
import { parseDecimal } from './decimal.ts';
import { compare, type Data, type DeltaResult, failure } from './result.ts';
import { checkStore, type DeltaReading, type DeltaStore, loadReading } from './store.ts';
import { Turns } from './turns.ts';

export interface DeltaOptions {
  /** An originator's first delta: the reading itself (`'from-zero'`, the default) or 0. */
  firstReading?: 'from-zero' | 'baseline';
  store?: DeltaStore;
  /** Cached readings. Default 100,000. */
  maxKeys?: number;
  /** At `maxKeys` with no store, an originator silent for this long gives way. Default `'7d'`. */
  idleAfter?: Duration;
  /** Calls that may wait for the store at once. Default 100,000. */
  maxPending?: number;
  clock?: Clock;
}

export interface DeltaMessage {
  /** Whose reading it is: a device, a tenant. */
  originator: Key;
  data: object;
  /** Default: now. */
  ts?: number | Date;
  /** Any but the default, `'POST_TELEMETRY_REQUEST'`, gives `other`. */
  type?: string;
}

export interface Delta {
  /** Never throws or rejects. Calls for one originator take effect in call order. */
  process(message: DeltaMessage): Promise<DeltaResult>;
  health(): {
    /** Cached readings. */
    keys: number;
    /** Calls waiting for the store. */
    pending: number;
    /** Messages with a bad reading, originator, time or data. */
    dropped: number;
    /** Messages refused at `maxKeys` or `maxPending`. */
    overflowed: number;
    /** Cached readings that gave way to new ones. */
    evicted: number;
    storeErrors: number;
  };
}

const TELEMETRY = 'POST_TELEMETRY_REQUEST';
const OPTIONS = ['firstReading', 'store', 'maxKeys', 'idleAfter', 'maxPending', 'clock'];

/**
 * Turns cumulative readings into the change since each originator's previous one.
 *
 * @example
 * const delta = createDelta({ inputValueKey: 'litres', outputValueKey: 'used' });
 * await delta.process({ originator: 'pump', data: { litres: 1450 } });
 * await delta.process({ originator: 'pump', data: { litres: 1500 } }); // data.used is 50
 */
export function createDelta(config: DeltaConfig, options: DeltaOptions = {}): Delta {
  const checked = checkConfig(config);
  const { inputValueKey, useCache } = checked;
  checkOptions('options', options, OPTIONS);
  const { firstReading = 'from-zero', store, maxPending = 100_000 } = options;
  checkChoice('firstReading', firstReading, ['from-zero', 'baseline']);
  checkCap('maxPending', maxPending);
  if (store !== undefined) checkStore(store);
  else if (!useCache) throw new TypeError(refusal('store', 'given when useCache is false', store));
  const maxKeys = checkMaxKeys(options.maxKeys);
  const idleAfter = checkIdleAfter(options.idleAfter);
  const clock = wallClock(options.clock);

  // Forgetting the only copy of a baseline would turn a whole reading into one delta, so live
  // entries give way only where the store has them too.
  const cache = new KeyTable<DeltaReading>(maxKeys, store ? 0 : idleAfter);
  const turns = new Turns();
  const counts = { dropped: 0, overflowed: 0, storeErrors: 0 };

  function refuse(count: keyof typeof counts, data: Data, error: string): DeltaResult {
    counts[count]++;
    return failure(data, error);
  }

  function remember(originator: string, reading: DeltaReading): boolean {
    if (!useCache) return true;
    const now = epochNow(clock);
    const cached = cache.use(originator, now);
    if (cached === undefined) return cache.insert(originator, { ...reading }, now);
    Object.assign(cached, reading);
    return true;
  }

  function advance(originator: string, data: Data, reading: DeltaReading, previous?: DeltaReading) {
    const start = firstReading === 'baseline' ? reading : { value: 0, ts: reading.ts };
    const result = compare(checked, data, previous ?? start, reading);
    if (remember(originator, reading)) return result;
    const error = `no room for a new originator: maxKeys is ${maxKeys}; raise it or give a store`;
    return refuse('overflowed', data, error);
  }

  async function advanceStored(
    to: DeltaStore,
    originator: string,
    data: Data,
    reading: DeltaReading,
  ) {
    let previous = cache.peek(originator);
    try {
      if (previous === undefined) {
        previous = await loadReading(to, originator, inputValueKey);
        if (previous) remember(originator, previous);
      }
      await to.set(originator, inputValueKey, { ...reading });
    } catch (error) {
      // The cached baseline stays, so the next delta covers this reading's share too.
      const reason = error instanceof Error ? error.message : inspect(error);
      return refuse('storeErrors', data, `the store failed for ${inputValueKey}: ${reason}`);
    }
    return advance(originator, data, reading, previous);
  }

  async function process(message: DeltaMessage): Promise<DeltaResult> {
    const { originator, ts = epochNow(clock), type = TELEMETRY } = message ?? {};
    const data = message?.data as Data;
    const drop = (name: string, allowed: string, value: unknown) =>
      refuse('dropped', data, refusal(name, allowed, value));

    if (type !== TELEMETRY) return { outcome: 'other', data };
    if (typeof data !== 'object' || data === null) return drop('data', 'an object', data);
    const given = Object.hasOwn(data, inputValueKey) ? data[inputValueKey] : undefined;
    if (given === undefined) return { outcome: 'other', data };
    const value = parseDecimal(given);
    if (value === undefined) return drop(inputValueKey, 'a finite decimal number', given);
    const name = toKey(originator);
    if (name === undefined) {
      return drop(
        'originator',
        `a number or a string of at most ${MAX_KEY_LENGTH} characters`,
        originator,
      );
    }
    const time = toTime(ts);
    if (time === undefined) return drop('ts', 'epoch milliseconds or a Date', ts);

    const reading = { value, ts: time };
    if (store === undefined) return advance(name, data, reading, cache.peek(name));
    if (turns.pending >= maxPending) {
      return refuse('overflowed', data, `the store is behind: maxPending is ${maxPending}`);
    }
    // The caller may reuse its object while this call waits.
    const copy = { ...data };
    return turns.take(name, () => advanceStored(store, name, copy, reading));
  }

  return {
    process,
    health: () => ({ keys: cache.size, pending: turns.pending, ...counts, evicted: cache.evicted }),
  };
}
