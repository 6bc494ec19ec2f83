import type { Duration } from '@tallyring/core';
import type { Decision, LimiterHealth, TakeOptions, Usage } from '@tallyring/limit';
import type { Key, LimitOptions, PeekOptions, ReadableLimiter } from '@tallyring/limit/internal';
import type { FallbackChoice } from './fallback.ts';

/** Redis has its own clock: `clock` is the fallback's. */
export type RedisLimiterOptions = LimitOptions & {
  /**
   * Limiters with one name share what each key has used. Default `'default'`, numbered if an earlier
   * unnamed limiter has one of its windows.
   */
  name?: string | undefined;
  /** How long Redis has to answer. Default `'100ms'`. */
  timeout?: Duration | undefined;
  /** What decides while Redis does not. Default `'local'`: each process takes its share. */
  fallback?: FallbackChoice | undefined;
};

interface RedisLimiterHealth extends Omit<LimiterHealth, 'keys'> {
  /** Keys in use in Redis; `null` if it does not answer. */
  keys: number | null;
  /** Whether `fallback` decides now, and how many calls it has decided. */
  fallback: { active: boolean; decisions: number };
}

export interface RedisLimiter extends ReadableLimiter {
  /** Admits the call and counts its cost, or refuses it and counts nothing. Never rejects. */
  take(key: Key, options?: TakeOptions): Promise<Decision>;
  /** Replaces the cost of an admitted call with its true one, once. Never rejects. */
  settle(key: Key, decision: Decision, cost: number | string | undefined): Promise<void>;
  /** Reads a key's allowance without using any. Never rejects. */
  peek(key: Key, options?: PeekOptions): Promise<Usage>;
  /**
   * Forgets what a key has used. It rejects if Redis fails, but never as an unhandled rejection, so
   * a request need not wait for it.
   */
  reset(key: Key): Promise<void>;
  /** `keys` is for all who share the name, and the rest for this instance. */
  health(): Promise<RedisLimiterHealth>;
}
