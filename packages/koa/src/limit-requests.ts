import type { Decision, LimitRequestsOptions } from '@tallyring/limit';
import {
  type AnyLimiter,
  type Framework,
  REFUSAL_STATUS,
  RequestLimiter,
  toError,
  type Verdict,
} from '@tallyring/limit/internal';
import type { Context, Middleware, Next } from 'koa';

type OnRefused = (ctx: Context, decision: Decision) => unknown;

const LIMIT_HEADER = /^(x-)?ratelimit\b|^retry-after$/;

const KOA: Framework<[Context]> = {
  name: 'Koa',
  addressOf: (ctx) => ctx.ip,
  // `ips`, because Koa keeps the `ip` that it has found.
  addressWith: (ctx, headers) => Object.create(ctx.request, { req: { value: { headers } } }).ips[0],
  rawOf: ([ctx]) => ctx,
  expose(ctx, decision) {
    ctx.state.rateLimit = decision;
  },
  setStatus(status, [ctx]) {
    ctx.res.statusCode = status;
  },
  setHeader: (name, value, [ctx]) => ctx.set(name, value),
  appendItems(policy, state, [ctx]) {
    ctx.append('RateLimit-Policy', policy);
    ctx.append('RateLimit', state);
  },
};

/**
 * Koa middleware that answers 429 to a client over its limit. The default key is `ctx.ip`, so
 * behind a proxy, set Koa's `proxy` and `maxIpsCount`.
 *
 * @example
 * app.use(limitRequests(limiter, { key: (ctx) => ctx.get('x-api-key') }));
 */
export function limitRequests(
  limiter: AnyLimiter,
  options: LimitRequestsOptions<Context, OnRefused> = {},
): Middleware {
  const requests = new RequestLimiter(limiter, options, KOA);
  const { onRefused } = options;

  async function refuse(ctx: Context, { decision, retryAfter }: Verdict): Promise<void> {
    // Without a body, Koa sends the status's own text.
    ctx.status = REFUSAL_STATUS;
    if (retryAfter !== undefined) ctx.set('Retry-After', retryAfter);
    try {
      await onRefused?.(ctx, decision);
    } catch (error) {
      throw toError(error);
    }
  }

  async function apply(ctx: Context, next: Next, verdict: Verdict) {
    requests.setHeaders([ctx], verdict);
    try {
      await (verdict.decision.allowed ? next() : refuse(ctx, verdict));
    } catch (error) {
      keepHeaders(ctx);
      throw error;
    }
  }

  return function tallyringLimit(ctx, next) {
    const verdict = requests.judge([ctx]);
    if (verdict === undefined) return next();
    if ('decision' in verdict) return apply(ctx, next, verdict);
    return verdict.then((settled) => (settled ? apply(ctx, next, settled) : next()));
  };
}

/**
 * Koa's error handler drops every header, so ours are set again as it ends the response. The error's
 * own `headers` would not do: an app may throw one error for many clients.
 */
function keepHeaders(ctx: Context): void {
  const { res, onerror } = ctx;
  ctx.onerror = (error) => {
    const { end } = res;
    const kept = Object.entries(res.getHeaders()).filter(([name]) => LIMIT_HEADER.test(name));
    res.end = (...args: unknown[]) => {
      if (!res.headersSent) for (const [name, value] of kept) res.setHeader(name, value ?? '');
      return Reflect.apply(end, res, args);
    };
    return onerror.call(ctx, error);
  };
}
