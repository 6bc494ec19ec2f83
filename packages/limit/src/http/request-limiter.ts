// All of `limitRequests` that does not depend on the framework.
import { mustBe } from '@tallyring/core/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import { watchEnd } from '@tallyring/core/internal/http';
import { stricter } from '../decision.ts';
import type { Policies } from '../options.ts';
import type { AnyLimiter, Decision, TakeOptions } from '../types.ts';
import type { Framework } from './framework.ts';
import { Items, legacyHeaders, retryAfter } from './headers.ts';
import { isPending, OptionReader } from './option-reader.ts';
import { checkLimitRequestsOptions, type LimitRequestsOptions } from './options.ts';

export const REFUSAL_STATUS = 429;
export const REFUSAL_TYPE = 'text/plain; charset=utf-8';
export const REFUSAL_TEXT = 'Too Many Requests';

/** What one middleware has decided of a request. */
export interface Verdict {
  readonly decision: Decision;
  /** `Retry-After`, if it is to be sent. */
  readonly retryAfter: string | undefined;
  readonly by: object;
  readonly limit: unknown;
  readonly items: Items | undefined;
  /** Of the limiter that the request passed before. */
  readonly earlier: Verdict | undefined;
}

type Judged = Verdict | undefined | Promise<Verdict | undefined>;

/** A request's latest verdict. A `WeakMap` would cost as much as all the rest. */
const LATEST = Symbol('tallyring.verdict');

type Holder = { [LATEST]?: Verdict };

export class RequestLimiter<Args extends [object, ...unknown[]]> {
  readonly #limiter: AnyLimiter;
  readonly #framework: Framework<Args>;
  readonly #options: LimitRequestsOptions<Args[0], unknown, Args>;
  readonly #reader: OptionReader<Args>;
  readonly #policies: Policies;
  /** Nothing if the standard headers are not sent. */
  readonly #items: Items | undefined;

  constructor(
    limiter: AnyLimiter,
    options: LimitRequestsOptions<Args[0], unknown, Args>,
    framework: Framework<Args>,
  ) {
    if (limiter?.[COLLECTOR]?.kind !== 'limiter') {
      const allowed = 'the result of createLimiter(), attachLimiter() or redisLimiter()';
      throw new TypeError(mustBe('limiter', allowed, limiter));
    }
    this.#policies = limiter[COLLECTOR].read().policies as unknown as Policies;
    checkLimitRequestsOptions(this.#policies, options);
    const { headers = 'standard', enforce } = options;
    this.#limiter = limiter;
    this.#framework = framework;
    this.#options = { ...options };
    this.#reader = new OptionReader(this.#options, framework, limiter[COLLECTOR].noteProxyFault);
    const sendsItems = enforce !== false && (headers === 'standard' || headers === 'both');
    this.#items = sendsItems ? new Items(this.#policies) : undefined;
  }

  /** Never throws or rejects. Gives nothing if the request is to pass untouched. */
  judge(args: Args): Judged {
    // One middleware may be on both an app and its router.
    const holder = this.#holderOf(args);
    for (let at = holder[LATEST]; at !== undefined; at = at.earlier) {
      if (at.by === this) return undefined;
    }
    const judged = this.#unlessIgnored(args, holder);
    return this.#options.enforce === false ? undefined : judged;
  }

  #holderOf(args: Args): Holder {
    return this.#framework.holderOf?.(args) ?? args[0];
  }

  #unlessIgnored(args: Args, holder: Holder): Judged {
    const ignored = this.#reader.ignores(args);
    if (!isPending(ignored)) return ignored ? undefined : this.#ask(args, holder);
    const address = this.#reader.addressOf(args);
    return ignored.then((settled) => (settled ? undefined : this.#ask(args, holder, address)));
  }

  #ask(args: Args, holder: Holder, address?: string): Judged {
    const call = this.#reader.call(args, address);
    if (isPending(call))
      return call.then(({ key, options }) => this.#take(args, holder, key, options));
    return this.#take(args, holder, call.key, call.options);
  }

  #take(args: Args, holder: Holder, key: string, options: TakeOptions | undefined): Judged {
    const decision = this.#limiter.take(key, options);
    if ('allowed' in decision) return this.#note(args, holder, key, options, decision);
    return decision.then((settled) => this.#note(args, holder, key, options, settled));
  }

  #note(
    args: Args,
    holder: Holder,
    key: string,
    options: TakeOptions | undefined,
    decision: Decision,
  ): Verdict {
    const earlier = holder[LATEST];
    const verdict = {
      decision,
      retryAfter: this.#options.headers === false ? undefined : retryAfter(decision),
      by: this,
      limit: options?.limit,
      items: decision.limit === Infinity ? undefined : this.#itemsAfter(earlier),
      earlier,
    };
    holder[LATEST] = verdict;
    try {
      this.#framework.expose(args[0], decision);
    } catch {
      // The app has made that property its own.
    }
    if (this.#options.settle && decision.allowed) this.#settleAtEnd(args, key, decision);
    return verdict;
  }

  #itemsAfter(earlier: Verdict | undefined): Items | undefined {
    if (earlier === undefined || this.#items === undefined) return this.#items;
    const taken: string[] = [];
    for (let at: Verdict | undefined = earlier; at; at = at.earlier) {
      taken.push(...(at.items?.names ?? []));
    }
    const clashes = this.#items.names.some((name) => taken.includes(name));
    return clashes ? new Items(this.#policies, taken) : this.#items;
  }

  /** Sets the headers that go on admitted and refused requests alike. */
  setHeaders(args: Args, { decision, limit, items }: Verdict): void {
    const framework = this.#framework;
    if (items !== undefined) {
      framework.appendItems(items.policy(limit), items.state(decision), args);
    }
    if (!this.#sendsLegacy()) return;
    // These hold one limit, so it is the strictest.
    let strictest = decision;
    for (let at = this.#holderOf(args)[LATEST]; at !== undefined; at = at.earlier) {
      if (at.by instanceof RequestLimiter && at.by.#sendsLegacy()) {
        strictest = stricter(strictest, at.decision);
      }
    }
    if (strictest.limit === Infinity) return;
    for (const [name, value] of legacyHeaders(strictest)) framework.setHeader(name, value, args);
  }

  #sendsLegacy(): boolean {
    const { headers, enforce } = this.#options;
    return enforce !== false && (headers === 'legacy' || headers === 'both');
  }

  #settleAtEnd(args: Args, key: string, decision: Decision): void {
    const raw = this.#framework.rawOf(args);
    let ended = false;
    const end = async (status?: number) => {
      if (ended) return;
      ended = true;
      if (status && !raw?.res?.headersSent) this.#framework.setStatus(status, args);
      const cost = this.#reader.trueCost(args);
      this.#limiter.settle(key, decision, (isPending(cost) ? await cost : cost) as number);
    };
    const ending = { end: (status?: number) => void end(status).catch(() => {}) };
    try {
      if (raw) watchEnd(ending, raw.req, raw.res);
      else this.#framework.afterHandler?.(ending.end, args);
    } catch {
      // A mock request has no connection to watch, and so keeps its cost.
    }
  }
}

/** A framework may take a thrown `undefined` or `'route'` for no error, and go on or never answer. */
export function toError(thrown: unknown): Error {
  if (typeof thrown === 'object' && thrown !== null) return thrown as Error;
  return new Error(`onRefused threw ${String(thrown)}`);
}
