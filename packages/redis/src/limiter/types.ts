import type { Duration } from '@tallyring/core';
import type { Decision, LimiterHealth, LimiterOptions, TakeOptions, Usage } from '@tallyring/limit';
import type { Key, PeekOptions, ReadableLimiter } from '@tallyring/limit/internal';
import type { FallbackChoice } from './fallback.ts';

/** Those of `createLimiter`, and three more. Redis has its own clock: `clock` is the fallback's. */
export type RedisLimiterOptions = LimiterOptions & {
  /** Limiters with one name share what each key has used. Default `'default'`. */
  name?: string | undefined;
  /** How long Redis has to answer. Default `'100ms'`. */
  timeout?: Duration | undefined;
  /** What decides while Redis does not. Default `'local'`: each process applies the limit. */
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
