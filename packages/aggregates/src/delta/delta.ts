import { inspect } from 'node:util';
import type { Clock, Duration } from '@tallyring/core';
import {
  checkFunction,
  checkOptions,
  epochNow,
  mustBe,
  parseDecimal,
  steadyClock,
} from '@tallyring/core/internal';
import { LruMap } from '../lru-map.ts';
import { checkCap, checkIdleAfter, checkMaxKeys, wallClock } from '../options.ts';
import { checkKey, type Key, MAX_KEY_LENGTH, toKey, toTime } from '../sample.ts';
import { checkConfig, type DeltaConfig } from './config.ts';
import { KeyedQueue } from './keyed-queue.ts';
import { type Data, type DeltaResult, failure } from './result.ts';
import { checkRules, type DeltaRules, RULES } from './rules.ts';
import { type Step, step } from './step.ts';
import {
  BASELINE_LOST,
  checkStore,
  type DeltaReading,
  type DeltaStore,
  loadReading,
} from './store.ts';

export interface DeltaOptions extends DeltaRules {
  /** Keeps baselines beyond the process. */
  store?: DeltaStore;
  /** Cached readings. Default 100,000. */
  maxKeys?: number | string;
  /** At `maxKeys` with no store, an originator silent for this long gives way. Default `'7d'`. */
  idleAfter?: Duration;
  /** Calls that may wait for the store at once. Default 100,000. */
  maxPending?: number | string;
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
  /**
   * Forgets the baseline, as when a meter is replaced, so that the next reading is a first one.
   * It takes its place in the call order, and rejects if the store fails or has no `delete`.
   */
  reset(originator: Key): Promise<void>;
  health(): {
    /** Cached readings. */
    keys: number;
    /** Calls waiting for the store. */
    pending: number;
    /** Messages with a bad reading, originator, time or data, and readings that were skipped. */
    dropped: number;
    /** Messages refused at `maxKeys` or `maxPending`. */
    overflowed: number;
    /** Cached readings that gave way to new ones. */
    evicted: number;
    storeErrors: number;
  };
}

const TELEMETRY = 'POST_TELEMETRY_REQUEST';
const OPTIONS = [...RULES, 'store', 'maxKeys', 'idleAfter', 'maxPending', 'clock'];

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
  const { store } = options;
  const rules = { ...checked, ...checkRules(options) };
  const maxPending = checkCap('maxPending', options.maxPending, 100_000);
  if (store !== undefined) checkStore(store);
  else if (!useCache) throw new TypeError(mustBe('store', 'given when useCache is false', store));
  const maxKeys = checkMaxKeys(options.maxKeys);
  const idleAfter = checkIdleAfter(options.idleAfter);
  const clock = wallClock(options.clock);
  const idleClock = steadyClock(options.clock);

  // Forgetting the only copy of a baseline would turn a whole reading into one delta, so live
  // entries give way only where the store has them too.
  const cache = new LruMap<DeltaReading>(maxKeys, store ? 0 : idleAfter);
  const queue = new KeyedQueue();
  const counts = { dropped: 0, overflowed: 0, storeErrors: 0 };

  function refuse(count: keyof typeof counts, data: Data, error: string): DeltaResult {
    counts[count]++;
    return failure(data, error);
  }

  function remember(originator: string, reading: DeltaReading): boolean {
    if (!useCache) return true;
    const now = epochNow(idleClock);
    const cached = cache.use(originator, now);
    if (cached === undefined) return cache.insert(originator, { ...reading }, now);
    Object.assign(cached, reading);
    return true;
  }

  function commit(originator: string, data: Data, { result, baseline }: Step): DeltaResult {
    if (baseline === undefined) counts.dropped++;
    if (baseline === undefined || remember(originator, baseline)) return result;
    const error = `no room for a new originator: maxKeys is ${maxKeys}; raise it or give a store`;
    return refuse('overflowed', data, error);
  }

  function storeFailure(data: Data, error: unknown): DeltaResult {
    const reason = error instanceof Error ? error.message : inspect(error);
    return refuse('storeErrors', data, `the store failed for ${inputValueKey}: ${reason}`);
  }

  async function stepStored(from: DeltaStore, name: string, data: Data, reading: DeltaReading) {
    let previous = cache.peek(name);
    try {
      if (previous === undefined) {
        previous = await loadReading(from, name, inputValueKey);
        if (previous) remember(name, previous);
      }
    } catch (error) {
      if ((error as { code?: unknown } | null)?.code !== BASELINE_LOST) throw error;
      const { baseline } = step(rules, data, undefined, reading, clock);
      return { result: storeFailure(data, error), baseline };
    }
    return step(rules, data, previous, reading, clock);
  }

  async function processStored(to: DeltaStore, name: string, data: Data, reading: DeltaReading) {
    try {
      const next = await stepStored(to, name, data, reading);
      if (next.baseline) await to.set(name, inputValueKey, { ...next.baseline });
      return commit(name, data, next);
    } catch (error) {
      // The cached baseline stays, so the next delta covers this reading's share too.
      return storeFailure(data, error);
    }
  }

  async function process(message: DeltaMessage): Promise<DeltaResult> {
    const { originator, ts = clock(), type = TELEMETRY } = message ?? {};
    const data = message?.data as Data;
    const drop = (name: string, allowed: string, value: unknown) =>
      refuse('dropped', data, mustBe(name, allowed, value));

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
    if (store === undefined) {
      return commit(name, data, step(rules, data, cache.peek(name), reading, clock));
    }
    if (queue.pending >= maxPending) {
      return refuse('overflowed', data, `the store is behind: maxPending is ${maxPending}`);
    }
    // The caller may reuse its object while this call waits.
    const copy = { ...data };
    return queue.run(name, () => processStored(store, name, copy, reading));
  }

  async function reset(originator: Key): Promise<void> {
    const name = checkKey(originator);
    if (store === undefined) return cache.delete(name);
    checkFunction('store.delete', store.delete);
    await queue.run(name, async () => {
      cache.delete(name);
      await store.delete?.(name, inputValueKey);
    });
  }

  return {
    process,
    reset,
    health: () => ({ keys: cache.size, pending: queue.pending, ...counts, evicted: cache.evicted }),
  };
}
