import type { Decision, LimitRequestsOptions } from '@tallyring/limit';
import {
  type AnyLimiter,
  REFUSAL_STATUS,
  REFUSAL_TEXT,
  REFUSAL_TYPE,
  RequestLimiter,
  toError,
  type Verdict,
} from '@tallyring/limit/internal';
import type { NextFunction, Request, RequestHandler, Response } from 'express';

type OnRefused = (req: Request, res: Response, decision: Decision) => unknown;

/**
 * Express middleware that answers 429 to a client over its limit. The default key is `req.ip`, so
 * behind a proxy, set Express's `trust proxy`.
 *
 * @example
 * app.use(limitRequests(limiter, { key: (req) => req.get('x-api-key') }));
 */
export function limitRequests(
  limiter: AnyLimiter,
  options: LimitRequestsOptions<Request, OnRefused> = {},
): RequestHandler {
  const requests = new RequestLimiter(limiter, options, addressOf);
  const { onRefused } = options;

  async function refuse(req: Request, res: Response, { decision, retryAfter }: Verdict) {
    res.statusCode = REFUSAL_STATUS;
    if (retryAfter !== undefined) res.setHeader('Retry-After', retryAfter);
    if (onRefused && (await answersLater(res, () => onRefused(req, res, decision)))) return;
    if (res.headersSent) return;
    res.setHeader('Content-Type', REFUSAL_TYPE);
    res.end(REFUSAL_TEXT);
  }

  function apply(req: Request, res: Response, next: NextFunction, verdict: Verdict): void {
    // Something else, such as a timeout, may have answered while Redis decided.
    if (res.headersSent) {
      if (verdict.decision.allowed) next();
      return;
    }
    // Appended, because the request may have passed another limiter.
    res.appendHeader('RateLimit-Policy', verdict.policy);
    res.appendHeader('RateLimit', verdict.state);
    if (verdict.decision.allowed) next();
    else refuse(req, res, verdict).catch((error) => next(toError(error)));
  }

  return function tallyringLimit(req, res, next) {
    const verdict = requests.judge(req);
    if (verdict === undefined) next();
    else if ('decision' in verdict) apply(req, res, next, verdict);
    else verdict.then((settled) => apply(req, res, next, settled)).catch(next);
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

export function addressOf(req: Request): string | undefined {
  return req.ip ?? req.socket.remoteAddress;
}
