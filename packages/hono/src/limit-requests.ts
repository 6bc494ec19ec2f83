import type { Decision, LimitRequestsOptions } from '@tallyring/limit';
import {
  type AnyLimiter,
  type Framework,
  REFUSAL_STATUS,
  REFUSAL_TEXT,
  RequestLimiter,
  type Verdict,
} from '@tallyring/limit/internal';
import type { Context, MiddlewareHandler } from 'hono';
import { nodeBindings } from './bindings.ts';

/** To answer the request, it returns a `Response`. */
type OnRefused = (c: Context, decision: Decision) => unknown;

declare module 'hono' {
  interface ContextVariableMap {
    /** The decision of the latest `limitRequests` that the request has passed. */
    rateLimit: Decision;
  }
}

/** Off Node's server, what is to run when each request has been answered. */
const afterHandlers = new WeakMap<Context, (() => void)[]>();

const HONO: Framework<[Context]> = {
  name: 'Hono',
  addressOf,
  rawOf([c]) {
    const bindings = nodeBindings(c);
    return bindings && { req: bindings.incoming, res: bindings.outgoing };
  },
  expose: (c, decision) => c.set('rateLimit', decision),
  setStatus(status, [c]) {
    // A `Response` cannot have the 101 of an upgrade.
    if (status >= 200) c.res = new Response(null, { status });
  },
  afterHandler: (callback, [c]) =>
    afterHandlers.set(c, [...(afterHandlers.get(c) ?? []), callback]),
  setHeader: (name, value, [c]) => c.header(name, value),
  appendItems(policy, state, [c]) {
    c.header('RateLimit-Policy', policy, { append: true });
    c.header('RateLimit', state, { append: true });
  },
};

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
  const requests = new RequestLimiter(limiter, options, HONO);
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
    const judged = requests.judge([c]);
    const verdict = judged === undefined || 'decision' in judged ? judged : await judged;
    await (verdict?.decision.allowed === false ? refuse(c, verdict) : next());
    // Set afterwards, since a handler's own `Response` drops the headers that were set before it.
    if (verdict) requests.setHeaders([c], verdict);
    for (const callback of afterHandlers.get(c)?.splice(0) ?? []) callback();
  };
}

export function addressOf(c: Context): string | undefined {
  return nodeBindings(c)?.incoming.socket.remoteAddress;
}

/** Not `instanceof`, because `@hono/node-server` replaces the global class. */
function isResponse(value: unknown): value is Response {
  return typeof (value as Response | undefined)?.arrayBuffer === 'function';
}
