import { checkInteger, checkOptions, mustBe } from '@tallyring/core/internal';
import { MAX_LIMIT, type Policies } from './options.ts';
import type { TakeOptions } from './types.ts';

/** The checked arguments of `take`, `peek` or `reset`. */
export interface Call {
  readonly key: string;
  /** The cost that has to fit. */
  readonly cost: number;
  /** The cost that is counted if it does: 0 for `peek`. */
  readonly spend: number;
  /** The limit of each policy, in order, if the call overrides any. */
  readonly limits: readonly number[] | undefined;
}

const TAKE_OPTIONS = ['cost', 'limit'];
const PEEK_OPTIONS = ['limit'];

/** Throws an error that names the bad argument. So do the other readers here. */
export function readTake(policies: Policies, key: unknown, options?: TakeOptions): Call {
  if (options === undefined) return { key: readKey(key), cost: 1, spend: 1, limits: undefined };
  checkOptions('options', options, TAKE_OPTIONS);
  const cost = options.cost === undefined ? 1 : readCost(options.cost);
  return { key: readKey(key), cost, spend: cost, limits: readLimits(policies, options.limit) };
}

export function readCost(cost: unknown): number {
  return checkInteger('cost', cost, 0, Number.MAX_SAFE_INTEGER);
}

export function readPeek(policies: Policies, key: unknown, options: TakeOptions = {}): Call {
  checkOptions('options', options, PEEK_OPTIONS);
  return { key: readKey(key), cost: 1, spend: 0, limits: readLimits(policies, options.limit) };
}

export function readKey(key: unknown): string {
  if (typeof key === 'string') return key;
  if (Number.isFinite(key) || typeof key === 'bigint') return String(key);
  // Only an object's kind is shown: it may be a user's record.
  const shown = typeof key === 'object' && key !== null ? 'an object' : key;
  throw new TypeError(mustBe('key', 'a string or a number', shown));
}

/** A request's key may be a header, and so a list. */
export function readRequestKey(key: unknown): string {
  return Array.isArray(key) ? key.map(readKey).join(', ') : readKey(key);
}

export function readLimits(policies: Policies, limit: unknown): number[] | undefined {
  if (limit === undefined || limit === null) return undefined;
  if (typeof limit !== 'object') {
    const forAll = readLimit('limit', limit);
    return policies.map(() => forAll);
  }
  const names = policies.map(({ name }) => name);
  checkOptions('limit', limit, names);
  const given = new Map(Object.entries(limit as object));
  return policies.map(({ name, limit: own }) => readLimit(`limit.${name}`, given.get(name) ?? own));
}

function readLimit(name: string, limit: unknown): number {
  if (limit === Infinity || limit === 'Infinity') return Infinity;
  return checkInteger(name, limit, 0, MAX_LIMIT);
}
