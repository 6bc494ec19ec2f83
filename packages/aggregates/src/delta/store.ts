import { checkFunction, mustBe, parseDecimal } from '@tallyring/core/internal';
import { toTime } from '../sample.ts';

/** A cumulative reading and its time in epoch milliseconds. */
export interface DeltaReading {
  value: number;
  ts: number;
  /** With `carryRemainder`: what rounding has left out of the deltas so far. */
  remainder?: number;
}

type Awaitable<Value> = Value | PromiseLike<Value>;

/**
 * Where latest readings outlive the process. `key` is the delta's `inputValueKey`, so deltas of
 * different fields can share a store. A method that throws or rejects makes that call a `failure`.
 */
export interface DeltaStore {
  get(originator: string, key: string): Awaitable<DeltaReading | null | undefined>;
  set(originator: string, key: string, reading: DeltaReading): Awaitable<unknown>;
  /** Needed only for `reset`. */
  delete?(originator: string, key: string): Awaitable<unknown>;
}

/**
 * The `code` of an error from a store's `get` that means: there is no reading, but there may have
 * been one. The call fails, and its reading becomes the baseline.
 */
export const BASELINE_LOST = 'TALLYRING_BASELINE_LOST';

export function checkStore(store: DeltaStore): void {
  checkFunction('store.get', store?.get);
  checkFunction('store.set', store.set);
}

/** Rejects with the reason if the store fails or holds something other than a reading. */
export async function loadReading(
  store: DeltaStore,
  originator: string,
  key: string,
): Promise<DeltaReading | undefined> {
  const stored = await store.get(originator, key);
  if (stored === null || stored === undefined) return undefined;
  // SQL drivers and Redis give wide numbers as text.
  const value = parseDecimal(stored.value);
  const ts = toTime(parseDecimal(stored.ts) ?? stored.ts);
  const remainder = parseDecimal(stored.remainder);
  if (value !== undefined && ts !== undefined) {
    return remainder === undefined ? { value, ts } : { value, ts, remainder };
  }
  throw new TypeError(mustBe("store.get's result", '{ value, ts } or null', stored));
}
