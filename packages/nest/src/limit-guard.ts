import { warn } from '@tallyring/core/internal';
import { limitRequests as onExpress } from '@tallyring/express';
import { limitRequests as onFastify } from '@tallyring/fastify';
import type { Decision, LimitRequestsOptions } from '@tallyring/limit';
import type { AnyLimiter } from '@tallyring/limit/internal';

/** Nest's `ExecutionContext`, as far as it is used here. */
interface ExecutionContext {
  getType(): string;
  getArgs(): unknown[];
}

interface Guard {
  canActivate(context: ExecutionContext): Promise<boolean>;
}

type Middleware = (request: unknown, response: unknown, next: (error?: unknown) => void) => void;

/**
 * A guard that answers 429 to a client over its limit, on Express or Fastify. List it after the
 * guards that authenticate. The options are given the platform's request and response.
 *
 * @example
 * app.useGlobalGuards(new AuthGuard(), limitGuard(limiter, { key: (req) => req.user?.id }));
 */
// biome-ignore lint/suspicious/noExplicitAny: as in Nest, the platform's types are the user's to name.
export function limitGuard<Request = any, Response = any>(
  limiter: AnyLimiter,
  options: LimitRequestsOptions<
    Request,
    (request: Request, response: Response, decision: Decision) => unknown,
    [Request, Response]
  > = {},
): Guard {
  const express = onExpress(limiter, options as never) as Middleware;
  const fastify = onFastify(limiter, options as never) as unknown as Middleware;
  let hasWarned = false;
  return {
    canActivate(context) {
      if (context.getType() !== 'http') {
        if (!hasWarned)
          warn(`limitGuard limits HTTP routes, and admits a ${context.getType()} call`);
        hasWarned = true;
        return Promise.resolve(true);
      }
      const [request, response] = context.getArgs();
      const middleware = 'raw' in Object(response) ? fastify : express;
      // A refusal is answered as by middleware, and never settles: to `false`, Nest would add a 403.
      return new Promise((resolve, reject) => {
        middleware(request, response, (error) => (error ? reject(error) : resolve(true)));
      });
    },
  };
}
