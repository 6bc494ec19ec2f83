import type { Clock, Duration } from '@tallyring/core';
import type { ReadableLimiter } from './collector.ts';

interface PolicyOptions {
  /** The most cost that one key may use in any window, from 1 to a billion. */
  limit: number | string;
  /** The length of the sliding window, from `'100ms'` to `'31d'`. */
  window: Duration;
}

interface OnePolicy extends PolicyOptions {
  policies?: undefined;
}

interface SeveralPolicies {
  /** Up to 8 limits, by name. A call is admitted only if it fits them all. */
  policies: Record<string, PolicyOptions>;
  limit?: undefined;
  window?: undefined;
}

/** Either `limit` and `window`, which make one policy named `'default'`, or `policies`. */
export type LimitOptions = (OnePolicy | SeveralPolicies) & {
  /** How many keys may be in use at once. Default 1,000,000. */
  maxKeys?: number | string | undefined;
  /** What a new key gets while `maxKeys` are in use. Default `'share'`: one of a fixed set of allowances. */
  whenFull?: 'share' | 'allow' | 'refuse' | undefined;
  /** Gives epoch milliseconds, for tests and replays. Default: the process's monotonic clock. */
  clock?: Clock | undefined;
};

export type LimiterOptions = LimitOptions & {
  /** Who shares the counts. Default: `'host'` in a cluster worker or with `path`, else `'process'`. */
  scope?: 'host' | 'process' | undefined;
  /** Tells apart the limiters of a host. Default: the policies and the line that makes it do. */
  name?: string | undefined;
  /** A folder on a local disk, which keeps the counts through restarts. */
  path?: string | undefined;
};

/** A number is the same key as its text. */
export type Key = string | number | bigint;

/** One limit for every policy, or limits by policy name. A policy left out keeps its own. */
export type LimitOverride =
  number | string | Readonly<Record<string, number | string | null | undefined>>;

export interface PeekOptions {
  /** Replaces the limit for this call, as for a customer's plan. From 0 to a billion, or `Infinity`. */
  limit?: LimitOverride | null | undefined;
}

export interface TakeOptions extends PeekOptions {
  /** How much allowance the call uses: a whole number, 0 or more. Default 1. */
  cost?: number | string | undefined;
}

/** Describes the policy that refused for longest, or else the one with the least left. */
export interface Decision {
  allowed: boolean;
  /** The policy's name. */
  policy: string;
  limit: number;
  /** The allowance that is left after this call. */
  remaining: number;
  /** Milliseconds until `remaining` next grows; 0 if nothing is used. */
  resetMs: number;
  /** Milliseconds until the same call fits: 0 if it was allowed, `null` if it never can. */
  retryAfterMs: number | null;
}

/** What a call of cost 1 would be told, with nothing taken from `remaining`. */
export interface Usage extends Decision {
  /** The cost that the key has used in this policy's window. */
  count: number;
}

export interface LimiterHealth {
  /** Keys that have used some allowance which has not yet come back. */
  keys: number;
  maxKeys: number;
  allowed: number;
  refused: number;
  /** Calls that `whenFull` decided. They are also in `allowed` or `refused`. */
  overflowed: number;
  /** Calls with a bad key, cost or limit. Those to `take` are also in `refused`. */
  dropped: number;
  /** Only once `limitRequests` has seen that a proxy setting is wrong: what to set. */
  warning?: string;
}

/** Pass it to another thread by `workerData` or `postMessage`, and there to `attachLimiter`. */
export interface LimiterHandle {
  readonly format: 'tallyring-limiter';
}

export interface Limiter extends ReadableLimiter {
  /** Admits the call and counts its cost, or refuses it and counts nothing. Never throws. */
  take(key: Key, options?: TakeOptions): Decision;
  /**
   * Replaces the cost of an admitted call with its true one, once. A higher one is never refused.
   *
   * @example
   * const decision = limiter.take('acme', { cost: 4096 });
   * limiter.settle('acme', decision, tokensUsed);
   */
  settle(key: Key, decision: Decision, cost: number | string | undefined): void;
  /** Reads a key's allowance without using any. */
  peek(key: Key, options?: PeekOptions): Usage;
  /** Forgets what a key has used. */
  reset(key: Key): void;
  /** Figures for all who share the limiter, since the limiter was made. */
  health(): LimiterHealth;
  /** A handle with which other threads join this limiter. */
  share(): LimiterHandle;
}

/** The result of `createLimiter`, `attachLimiter` or `redisLimiter`. */
export interface AnyLimiter extends ReadableLimiter {
  take(key: Key, options?: TakeOptions): Decision | Promise<Decision>;
  settle(key: Key, decision: Decision, cost: number | string | undefined): unknown;
}
