import type { Decision, LimitRequestsOptions } from '@tallyring/limit';
import {
  type AnyLimiter,
  type Framework,
  REFUSAL_STATUS,
  REFUSAL_TEXT,
  REFUSAL_TYPE,
  RequestLimiter,
  toError,
  type Verdict,
} from '@tallyring/limit/internal';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { addressOf } from './address.ts';

type OnRefused = (req: Request, res: Response, decision: Decision) => unknown;
type Args = [req: Request, res: Response];

declare global {
  namespace Express {
    interface Request {
      /** The decision of the latest `limitRequests` that the request has passed. */
      rateLimit?: Decision;
    }
  }
}

const EXPRESS: Framework<Args> = {
  name: 'Express',
  addressOf,
  addressWith: (req, headers) => Object.create(req, { headers: { value: headers } }).ip,
  rawOf: ([req, res]) => ({ req, res }),
  // A new property of Express's request or response costs a microsecond.
  holderOf: ([, res]) => res.locals,
  expose(req, decision) {
    req.rateLimit = decision;
  },
  setStatus(status, [, res]) {
    res.statusCode = status;
  },
  setHeader: (name, value, [, res]) => res.setHeader(name, value),
  appendItems(policy, state, [, res]) {
    // Setting costs half as much.
    const add = res.hasHeader('ratelimit') ? res.appendHeader : res.setHeader;
    add.call(res, 'RateLimit-Policy', policy);
    add.call(res, 'RateLimit', state);
  },
};

/**
 * Express middleware that answers 429 to a client over its limit. The default key is `req.ip`, so
 * behind a proxy, set Express's `trust proxy`.
 *
 * @example
 * app.use(limitRequests(limiter, { key: (req) => req.get('x-api-key') }));
 */
export function limitRequests(
  limiter: AnyLimiter,
  options: LimitRequestsOptions<Request, OnRefused, Args> = {},
): RequestHandler {
  const requests = new RequestLimiter(limiter, options, EXPRESS);
  const { onRefused } = options;

  async function refuse(req: Request, res: Response, { decision, retryAfter }: Verdict) {
    res.statusCode = REFUSAL_STATUS;
    if (retryAfter !== undefined) res.setHeader('Retry-After', retryAfter);
    if (onRefused && (await answersLater(res, () => onRefused(req, res, decision)))) return;
    if (res.headersSent) return;
    res.setHeader('Content-Type', REFUSAL_TYPE);
    res.end(REFUSAL_TEXT);
  }

  function apply(args: Args, next: NextFunction, verdict: Verdict | undefined): void {
    const [req, res] = args;
    try {
      if (verdict) requests.setHeaders(args, verdict);
    } catch {
      // Something else, such as a timeout, has answered while Redis decided.
    }
    if (verdict?.decision.allowed !== false) next();
    else if (!res.headersSent) refuse(req, res, verdict).catch((error) => next(toError(error)));
  }

  return function tallyringLimit(req, res, next) {
    const args: Args = [req, res];
    const verdict = requests.judge(args);
    if (verdict === undefined || 'decision' in verdict) apply(args, next, verdict);
    else verdict.then((settled) => apply(args, next, settled)).catch(next);
  };
}

/**
 * Whether `run` has begun an answer that Express sends later, with no promise to wait for. A view
 * that is rendered after the plain refusal would throw where nothing catches it.
 */
async function answersLater(res: Response, run: () => unknown): Promise<boolean> {
  let begun = false;
  res.once('pipe', () => {
    begun = true;
  });
  for (const name of ['render', 'sendFile'] as const) {
    const method = res[name];
    res[name] = (...args: unknown[]) => {
      begun = true;
      return Reflect.apply(method, res, args);
    };
  }
  await run();
  return begun;
}
