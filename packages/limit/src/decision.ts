import type { Call } from './call.ts';
import type { Policies } from './options.ts';
import type { Decision, Usage } from './types.ts';

/**
 * A window is cut into this many slices. Cost counts in its own slice and the next 30, so it comes
 * back no sooner than a window later, and at most one slice after that.
 */
export const SLICES = 30;

/** What a key is taken to have used stops here, twice the largest limit, so that it fits 31 bits. */
export const MAX_USED = 2e9;

/** With `whenFull: 'share'`, the keys that have no room use this many allowances between them. */
export const SHARED_ALLOWANCES = 4096;

/** Nobody knows when a store will work again. This is the shortest wait that `Retry-After` can say. */
export const RETRY_MS = 1000;

/** Node's timers can fire up to a millisecond early, so a wait on a real clock is that much longer. */
export const TIMER_SLACK_MS = 1;

/** What one policy says of a call. `waitMs` matters only if the cost does not fit now. */
export function decisionOf(
  policy: string,
  limit: number,
  { cost, spend }: Call,
  used: number,
  resetMs: number,
  waitMs: number,
): Decision {
  const allowed = used + cost <= limit;
  const remaining = allowed ? limit - used - spend : Math.max(0, limit - used);
  const retryAfterMs = allowed ? 0 : cost > limit ? null : waitMs;
  return { allowed, policy, limit, remaining, resetMs, retryAfterMs };
}

/** Of two policies' decisions, the one that the caller is told. */
export function stricter(first: Decision, second: Decision): Decision {
  if (first.allowed !== second.allowed) return first.allowed ? second : first;
  if (!first.allowed) {
    return (second.retryAfterMs ?? Infinity) > (first.retryAfterMs ?? Infinity) ? second : first;
  }
  if (first.remaining === second.remaining) return second.resetMs > first.resetMs ? second : first;
  return second.remaining < first.remaining ? second : first;
}

export function fuller(first: Usage, second: Usage): Usage {
  return second.remaining < first.remaining || second.count > first.count ? second : first;
}

/** The admission of a call that has no finite limit. Such a call is not stored, so it needs no room. */
export function unlimited([{ name }]: Policies, call: Call): Decision | undefined {
  if (!call.limits?.every((limit) => limit === Infinity)) return undefined;
  return decisionOf(name, Infinity, call, 0, 0, 0);
}

/** Turns an admission into a refusal that `whenFull` or `fallback` chose. */
export function refusedFor(decision: Decision, waitMs: number): Decision {
  return { ...decision, allowed: false, remaining: 0, resetMs: waitMs, retryAfterMs: waitMs };
}
