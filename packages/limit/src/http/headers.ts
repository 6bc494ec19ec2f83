// The fields of draft-ietf-httpapi-ratelimit-headers, as they are from its version 8, and the older
// X-RateLimit ones.
import { readLimits } from '../call.ts';
import type { Policies } from '../options.ts';
import type { Decision } from '../types.ts';

const seconds = (milliseconds: number) => Math.ceil(milliseconds / 1000);

/** One limiter's items of `RateLimit-Policy` and `RateLimit`. */
export class Items {
  /** What each policy is called in them. */
  readonly names: readonly string[];
  readonly #policies: Policies;
  /** Each of those names as a string of a structured field. */
  readonly #quoted: Map<string, string>;
  readonly #ownPolicy: string;

  /** A name in `taken`, which an earlier limiter of the request has used, gets a number. */
  constructor(policies: Policies, taken: readonly string[] = []) {
    const names: string[] = [];
    for (const { name } of policies) {
      let free = name;
      for (let n = 2; taken.includes(free) || names.includes(free); n++) free = `${name}-${n}`;
      names.push(free);
    }
    this.names = names;
    this.#policies = policies;
    // For printable ASCII, JSON escapes just what a structured field does.
    this.#quoted = new Map(policies.map(({ name }, at) => [name, JSON.stringify(names[at])]));
    this.#ownPolicy = this.#describe(undefined);
  }

  /** `RateLimit-Policy`, given the call's `limit` option. */
  policy(limit: unknown): string {
    if (limit === undefined) return this.#ownPolicy;
    try {
      return this.#describe(readLimits(this.#policies, limit));
    } catch {
      // The limiter has refused and counted the bad limit.
      return this.#ownPolicy;
    }
  }

  /** `RateLimit`. */
  state({ policy, remaining, resetMs }: Decision): string {
    return `${this.#quoted.get(policy)};r=${remaining};t=${seconds(resetMs)}`;
  }

  #describe(limits: readonly number[] | undefined): string {
    return this.#policies
      .flatMap(({ name, limit: own, windowMs }, index) => {
        const limit = limits?.[index] ?? own;
        if (limit === Infinity) return [];
        return `${this.#quoted.get(name)};q=${limit};w=${seconds(windowMs)}`;
      })
      .join(', ');
  }
}

/** `Retry-After`, which is never earlier than the `t` of `RateLimit`. */
export function retryAfter({ allowed, retryAfterMs, resetMs }: Decision): string | undefined {
  if (allowed || retryAfterMs === null) return undefined;
  return String(seconds(Math.max(retryAfterMs, resetMs)));
}

export function legacyHeaders({ limit, remaining, resetMs }: Decision): [string, string][] {
  return [
    ['X-RateLimit-Limit', String(limit)],
    ['X-RateLimit-Remaining', String(remaining)],
    ['X-RateLimit-Reset', String(seconds(Date.now() + resetMs))],
  ];
}
