// Asks the user's functions about a request. Whatever they do, it neither throws nor rejects.
import { warn } from '@tallyring/core/internal';
import { readRequestKey } from '../call.ts';
import { causeOf } from '../cause.ts';
import type { TakeOptions } from '../types.ts';
import { addressKey, STAND_IN } from './address.ts';
import type { Framework } from './framework.ts';
import type { LimitRequestsOptions } from './options.ts';
import { forwardedFor, proxyWarning, trustsEveryProxy, trustsNoProxy } from './proxy.ts';

/** What follows when one of the user's functions fails. */
const CONSEQUENCES = {
  key: "the client's address is the key",
  cost: 'the request is refused',
  limit: "the limiter's own limit applies",
  ignore: 'the request is limited',
  settle: 'the request keeps its cost',
};

/** Looking at the forwarding headers costs a microsecond, so after the first requests only some are. */
const CHECK_FIRST = 1000;
const CHECK_EVERY = 31;

type Option = keyof typeof CONSEQUENCES;

interface Arguments {
  readonly key: string;
  readonly options: TakeOptions | undefined;
}

/** Also true of a database's query, which has `then` and is no `Promise`. */
export function isPending<Value>(value: Value | Promise<Value>): value is Promise<Value> {
  return typeof (value as Promise<Value> | undefined)?.then === 'function';
}

const orNothing = (value: unknown) => (value === false || value === null ? undefined : value);

export class OptionReader<Args extends [object, ...unknown[]]> {
  readonly #options: LimitRequestsOptions<Args[0], unknown, Args>;
  readonly #framework: Framework<Args>;
  readonly #onProxyFault: (warning: string) => void;
  readonly #warned = new Set<string>();
  /** How many requests have been keyed by their address; negative once a fault has been found. */
  #keyed = 0;
  #hasProbed = false;

  constructor(
    options: LimitRequestsOptions<Args[0], unknown, Args>,
    framework: Framework<Args>,
    onProxyFault: (warning: string) => void,
  ) {
    // With every name present, since reading a missing one by a variable name is slow.
    const { key, cost, limit, ignore, settle } = options;
    this.#options = { key, cost, limit, ignore, settle };
    this.#framework = framework;
    this.#onProxyFault = onProxyFault;
  }

  ignores(args: Args): unknown {
    return this.#ask('ignore', args);
  }

  trueCost(args: Args): unknown {
    return this.#ask('settle', args);
  }

  /** The arguments of `take`, which checks the cost and the limit. */
  call(args: Args, address?: string): Arguments | Promise<Arguments> {
    const key = this.#ask('key', args);
    const cost = this.#ask('cost', args, Number.NaN);
    const limit = this.#ask('limit', args);
    if (isPending(key) || isPending(cost) || isPending(limit)) {
      address ??= this.addressOf(args);
      return Promise.all([key, cost, limit]).then((all) => this.#callOf(args, ...all, address));
    }
    return this.#callOf(args, key, cost, limit, address);
  }

  #callOf(args: Args, key: unknown, cost: unknown, limit: unknown, address?: string): Arguments {
    const options = cost === undefined && limit === undefined ? undefined : { cost, limit };
    return { key: this.#keyOf(args, key, address), options: options as TakeOptions | undefined };
  }

  #keyOf(args: Args, given: unknown = '', address?: string): string {
    if (this.#options.key === undefined) return this.#addressKey(args, address);
    try {
      const key = readRequestKey(given);
      if (key.trim() !== '' && !key.startsWith(STAND_IN)) return key;
    } catch (error) {
      this.#warnOfFailure('key', error);
    }
    return STAND_IN + this.#addressKey(args, address);
  }

  /** Read it before any wait, because a connection that closes forgets its address. */
  addressOf(args: Args): string | undefined {
    try {
      return addressKey(this.#framework.addressOf(args[0]));
    } catch {
      // A framework runs the user's own function to tell which proxies it trusts.
      return undefined;
    }
  }

  #addressKey(args: Args, address = this.addressOf(args)): string {
    const keyed = this.#keyed++;
    if (keyed >= 0 && (keyed < CHECK_FIRST || keyed % CHECK_EVERY === 0)) {
      this.#checkProxies(args, address || undefined);
    }
    if (typeof address === 'string' && address !== '') return address;
    this.#warnOnce(
      'address',
      'limitRequests found no client address, as on a Unix socket or a closed connection. ' +
        'Such requests share one allowance, unless the key option names their clients',
    );
    return 'unknown';
  }

  #checkProxies(args: Args, address: string | undefined): void {
    const { name, rawOf, addressWith } = this.#framework;
    let fault: 'none' | 'all' | undefined;
    try {
      const raw = rawOf(args)?.req;
      if (raw === undefined || !forwardedFor(raw)) return;
      if (!this.#hasProbed && trustsEveryProxy((headers) => addressWith?.(args[0], headers))) {
        fault = 'all';
      } else if (trustsNoProxy(raw, address)) {
        fault = 'none';
      }
    } catch {
      // A mock request, or a trust function that throws, shows nothing.
    }
    this.#hasProbed = true;
    if (fault === undefined) return;
    this.#keyed = -Infinity;
    this.#onProxyFault(proxyWarning(name, fault));
  }

  /** An option's value, or a promise of it: `undefined` for nothing, and `onFailure` if it fails. */
  #ask(name: Option, args: Args, onFailure?: number): unknown {
    const option = this.#options[name] as unknown;
    if (typeof option !== 'function') return orNothing(option);
    const fail = (error: unknown) => {
      this.#warnOfFailure(name, error);
      return onFailure;
    };
    try {
      const value = name === 'settle' ? option(...args) : option(args[0]);
      return isPending(value) ? Promise.resolve(value).then(orNothing, fail) : orNothing(value);
    } catch (error) {
      return fail(error);
    }
  }

  #warnOfFailure(name: Option, error: unknown): void {
    const failure = `The ${name} option of limitRequests failed: ${causeOf(error)}`;
    this.#warnOnce(name, `${failure}. Whenever it does, ${CONSEQUENCES[name]}`);
  }

  #warnOnce(topic: string, message: string): void {
    if (!this.#warned.has(topic)) warn(message);
    this.#warned.add(topic);
  }
}
