import type { Decision, LimitRequestsOptions } from '@tallyring/limit';
import {
  type AnyLimiter,
  REFUSAL_STATUS,
  REFUSAL_TEXT,
  RequestLimiter,
  type Verdict,
} from '@tallyring/limit/internal';
import type { Context, MiddlewareHandler } from 'hono';
import { nodeBindings } from './bindings.ts';

/** To answer the request, it returns a `Response`. */
type OnRefused = (c: Context, decision: Decision) => unknown;

/**
 * Hono middleware that answers 429 to a client over its limit. The default key is the address of
 * the connection, so behind a proxy, give `key`.
 *
 * @example
 * app.use(limitRequests(limiter, { key: (c) => c.req.header('x-api-key') }));
 */
export function limitRequests(
  limiter: AnyLimiter,
  options: LimitRequestsOptions<Context, OnRefused> = {},
): MiddlewareHandler {
  const requests = new RequestLimiter(limiter, options, addressOf);
  const { onRefused } = options;

  async function refuse(c: Context, { decision, retryAfter }: Verdict): Promise<void> {
    c.status(REFUSAL_STATUS);
    if (retryAfter !== undefined) c.header('Retry-After', retryAfter);
    const answer = await onRefused?.(c, decision);
    if (isResponse(answer)) c.res = answer;
    else if (!c.finalized) c.res = c.text(REFUSAL_TEXT);
    // A `Response` that was not made through the context lacks the header.
    if (retryAfter !== undefined && !c.res.headers.has('Retry-After')) {
      c.header('Retry-After', retryAfter);
    }
  }

  return async function tallyringLimit(c, next) {
    const judged = requests.judge(c);
    if (judged === undefined) return next();
    const verdict = 'decision' in judged ? judged : await judged;
    await (verdict.decision.allowed ? next() : refuse(c, verdict));
    // Set afterwards, since a handler's own `Response` drops the headers that were set before it.
    c.header('RateLimit-Policy', verdict.policy, { append: true });
    c.header('RateLimit', verdict.state, { append: true });
  };
}

export function addressOf(c: Context): string | undefined {
  return nodeBindings(c)?.incoming.socket.remoteAddress;
}

/** Not `instanceof`, because `@hono/node-server` replaces the global class. */
function isResponse(value: unknown): value is Response {
  return typeof (value as Response | undefined)?.arrayBuffer === 'function';
}
