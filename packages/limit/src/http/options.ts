import { checkFunction, checkOptions, mustBe } from '@tallyring/core/internal';
import { readTake } from '../call.ts';
import type { Policies } from '../options.ts';
import type { Key, LimitOverride } from '../types.ts';

/** `false` is what `condition && value` gives. */
type Nothing = false | null | undefined;

/** Each function is given the framework's own request or context. Only `onRefused` may be async. */
export interface LimitRequestsOptions<Request, OnRefused> {
  /** Names the client. Default, and if it gives nothing or throws: the client's address. */
  key?: ((request: Request) => Key | readonly string[] | Nothing) | undefined;
  /** How much allowance a request uses. Default 1. If it throws, the request is refused. */
  cost?: number | string | ((request: Request) => number | string | Nothing) | undefined;
  /** Replaces the limiter's limit, as for a customer's plan, unless it gives nothing or throws. */
  limit?: LimitOverride | ((request: Request) => LimitOverride | Nothing) | undefined;
  /** A request for which it is truthy is neither counted nor limited. */
  ignore?: ((request: Request) => unknown) | undefined;
  /** With `false`, decisions are only counted: no request waits, is refused or gets a header. */
  enforce?: boolean | undefined;
  /**
   * Runs for a refused request, once its status and headers are set. It may answer the request, or
   * throw to the framework's error handler. If it does neither, the plain 429 is sent.
   */
  onRefused?: OnRefused | undefined;
}

export function checkLimitRequestsOptions<Request>(
  policies: Policies,
  options: LimitRequestsOptions<Request, unknown>,
): void {
  checkOptions('options', options, ['key', 'cost', 'limit', 'ignore', 'enforce', 'onRefused']);
  for (const name of ['key', 'ignore', 'onRefused'] as const) {
    if (options[name] !== undefined) checkFunction(name, options[name]);
  }
  const { cost, limit, enforce = true } = options;
  if (typeof enforce !== 'boolean') {
    throw new TypeError(mustBe('enforce', 'true or false', enforce));
  }
  if (typeof cost !== 'function') readTake(policies, '', { cost });
  if (typeof limit !== 'function') readTake(policies, '', { limit });
}
