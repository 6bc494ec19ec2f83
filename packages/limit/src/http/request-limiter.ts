// All of `limitRequests` that does not depend on the framework.
import { isPromise } from 'node:util/types';
import { mustBe, warn } from '@tallyring/core/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import { readKey } from '../call.ts';
import { causeOf } from '../cause.ts';
import type { Policies } from '../options.ts';
import type { AnyLimiter, Decision, TakeOptions } from '../types.ts';
import { addressKey } from './address.ts';
import { HeaderValues } from './headers.ts';
import { checkLimitRequestsOptions, type LimitRequestsOptions } from './options.ts';

export const REFUSAL_STATUS = 429;
export const REFUSAL_TYPE = 'text/plain; charset=utf-8';
export const REFUSAL_TEXT = 'Too Many Requests';

/** Marks an address that stands in for `key`, so that no client can name another's as its key. */
const STAND_IN = 'address:';

/** What follows when one of the user's functions fails. */
const CONSEQUENCES = {
  key: "the client's address is the key",
  cost: 'the request is refused',
  limit: "the limiter's own limit applies",
  ignore: 'the request is limited',
};

/** A decision, and the values of its response's headers. */
export interface Verdict {
  readonly decision: Decision;
  /** `RateLimit-Policy`. */
  readonly policy: string;
  /** `RateLimit`. */
  readonly state: string;
  /** `Retry-After`, if waiting helps. */
  readonly retryAfter: string | undefined;
}

export class RequestLimiter<Request> {
  readonly #limiter: AnyLimiter;
  readonly #options: LimitRequestsOptions<Request, unknown>;
  readonly #addressOf: (request: Request) => string | undefined;
  readonly #headers: HeaderValues;
  readonly #warned = new Set<string>();

  constructor(
    limiter: AnyLimiter,
    options: LimitRequestsOptions<Request, unknown>,
    addressOf: (request: Request) => string | undefined,
  ) {
    if (limiter?.[COLLECTOR]?.kind !== 'limiter') {
      const allowed = 'the result of createLimiter(), attachLimiter() or redisLimiter()';
      throw new TypeError(mustBe('limiter', allowed, limiter));
    }
    const policies = limiter[COLLECTOR].read().policies as unknown as Policies;
    checkLimitRequestsOptions(policies, options);
    this.#limiter = limiter;
    this.#options = { ...options };
    this.#addressOf = addressOf;
    this.#headers = new HeaderValues(policies);
  }

  /** Never throws or rejects. Gives nothing if the request is to pass untouched. */
  judge(request: Request): Verdict | Promise<Verdict> | undefined {
    const { ignore, cost, limit, enforce } = this.#options;
    if (ignore !== undefined && this.#ask('ignore', request)) return undefined;
    let call: TakeOptions | undefined;
    if (cost !== undefined || limit !== undefined) {
      // `take` checks both.
      call = {
        cost: this.#ask('cost', request, Number.NaN),
        limit: this.#ask('limit', request),
      } as TakeOptions;
    }
    const decision = this.#limiter.take(this.#keyOf(request), call);
    if (enforce === false) return undefined;
    if ('allowed' in decision) return this.#verdict(decision, call);
    return decision.then((settled) => this.#verdict(settled, call));
  }

  #verdict(decision: Decision, call: TakeOptions | undefined): Verdict {
    const headers = this.#headers;
    return {
      decision,
      policy: headers.policy(call?.limit),
      state: headers.state(decision),
      retryAfter: headers.retryAfter(decision),
    };
  }

  #keyOf(request: Request): string {
    if (this.#options.key === undefined) return this.#address(request);
    const given = this.#ask('key', request) ?? '';
    try {
      const key = Array.isArray(given) ? given.map(readKey).join(', ') : readKey(given);
      if (key.trim() !== '' && !key.startsWith(STAND_IN)) return key;
    } catch (error) {
      this.#warnOfFailure('key', error);
    }
    return STAND_IN + this.#address(request);
  }

  #address(request: Request): string {
    let address: string | undefined;
    try {
      address = addressKey(this.#addressOf(request));
    } catch {
      // A framework runs the user's own function to tell which proxies it trusts.
    }
    if (typeof address === 'string' && address !== '') return address;
    this.#warnOnce(
      'address',
      'limitRequests found no client address, as on a Unix socket or a closed connection. ' +
        'Such requests share one allowance, unless the key option names their clients',
    );
    return 'unknown';
  }

  /** An option's value for this request: `undefined` for nothing, and `onFailure` if it throws. */
  #ask(name: keyof typeof CONSEQUENCES, request: Request, onFailure?: number): unknown {
    const option = this.#options[name];
    try {
      const value = typeof option === 'function' ? option(request) : option;
      if (typeof value === 'object' && isPromise(value)) {
        value.catch(() => {});
        throw new TypeError('it must not be async');
      }
      return value === false || value === null ? undefined : value;
    } catch (error) {
      this.#warnOfFailure(name, error);
      return onFailure;
    }
  }

  #warnOfFailure(name: keyof typeof CONSEQUENCES, error: unknown): void {
    const failure = `The ${name} option of limitRequests failed: ${causeOf(error)}`;
    this.#warnOnce(name, `${failure}. Whenever it does, ${CONSEQUENCES[name]}`);
  }

  #warnOnce(topic: string, message: string): void {
    if (!this.#warned.has(topic)) warn(message);
    this.#warned.add(topic);
  }
}

/** A framework may take a thrown `undefined` or `'route'` for no error, and go on or never answer. */
export function toError(thrown: unknown): Error {
  if (typeof thrown === 'object' && thrown !== null) return thrown as Error;
  return new Error(`onRefused threw ${String(thrown)}`);
}
