import { checkChoice, checkFunction, checkOptions } from '@tallyring/core/internal';
import { readTake } from '../call.ts';
import type { Policies } from '../options.ts';
import type { Key, LimitOverride } from '../types.ts';

/** `false` is what `condition && value` gives. */
type Nothing = false | null | undefined;
type Answer<Value> = Value | Nothing | PromiseLike<Value | Nothing>;

/** `settle`, given the arguments that a framework's handler has. */
type Settle<Args extends unknown[]> = (...args: Args) => Answer<number | string>;

/** Each function is given the framework's own request or context, and may be async. */
export interface LimitRequestsOptions<Request, OnRefused, Args extends unknown[] = [Request]> {
  /** Names the client. Default, and if it gives nothing or throws: the client's address. */
  key?: ((request: Request) => Answer<Key | readonly string[]>) | undefined;
  /** How much allowance a request uses. Default 1. If it throws, the request is refused. */
  cost?: number | string | ((request: Request) => Answer<number | string>) | undefined;
  /** Replaces the limiter's limit, as for a customer's plan, unless it gives nothing or throws. */
  limit?: LimitOverride | ((request: Request) => Answer<LimitOverride>) | undefined;
  /** A request for which it is truthy is neither counted nor limited. */
  ignore?: ((request: Request) => unknown) | undefined;
  /**
   * Gives an admitted request's true cost, once it has ended or its client has left. If it gives
   * nothing or throws, `cost` stays.
   */
  settle?: Settle<Args> | undefined;
  /** `'standard'`, the default, is `RateLimit` and `RateLimit-Policy`; `'legacy'` is `X-RateLimit-*`. */
  headers?: 'standard' | 'legacy' | 'both' | false | undefined;
  /** With `false`, decisions are only counted: no request waits, is refused or gets a header. */
  enforce?: boolean | undefined;
  /**
   * Runs for a refused request, once its status and headers are set. It may answer the request, or
   * throw to the framework's error handler. If it does neither, the plain 429 is sent.
   */
  onRefused?: OnRefused | undefined;
}

const FUNCTIONS = ['key', 'ignore', 'settle', 'onRefused'] as const;

export function checkLimitRequestsOptions<Request, Args extends unknown[]>(
  policies: Policies,
  options: LimitRequestsOptions<Request, unknown, Args>,
): void {
  checkOptions('options', options, [...FUNCTIONS, 'cost', 'limit', 'headers', 'enforce']);
  for (const name of FUNCTIONS) {
    if (options[name] !== undefined) checkFunction(name, options[name]);
  }
  const { cost, limit, headers = 'standard', enforce = true } = options;
  checkChoice<unknown>('headers', headers, ['standard', 'legacy', 'both', false]);
  checkChoice('enforce', enforce, [true, false]);
  if (typeof cost !== 'function') readTake(policies, '', { cost });
  if (typeof limit !== 'function') readTake(policies, '', { limit });
}
