import type { RequestOptions, Tally } from '@tallyring/core';
import { RequestCounter } from '@tallyring/core/internal/http';
import type { Context, Env, MiddlewareHandler, Next } from 'hono';
import { nodeBindings } from './bindings.ts';
import { captureRoute, type RouteCapture, routeOf } from './route.ts';

/**
 * Hono middleware that counts every request that reaches it, by its route's full pattern.
 *
 * @example
 * app.use(countRequests(tally, { ignore: (c) => c.req.path === '/health' }));
 */
// biome-ignore lint/suspicious/noExplicitAny: Hono's own default, under which `c.get` takes any name.
export function countRequests<E extends Env = any>(
  tally: Tally,
  options: RequestOptions<Context<E>> = {},
): MiddlewareHandler<E> {
  const counter = new RequestCounter<Context<E>, RouteCapture>(tally, options, { routeOf });

  /** Without Node's response to watch, a request ends when the app has made its `Response`. */
  async function countUntilResponse(c: Context<E>, next: Next): Promise<void> {
    const exchange = counter.begin(c.req, c, captureRoute(c));
    let status = 500;
    let bytes = 0;
    try {
      await next();
      // Hono answers 500 for an app that made no response.
      if (!c.finalized) return;
      status = c.res.status;
      if (c.req.method !== 'HEAD') bytes = Number(c.res.headers.get('content-length')) || 0;
    } finally {
      exchange?.end(status, bytes);
    }
  }

  return function tallyring(c, next) {
    const node = nodeBindings(c);
    if (node === undefined) return countUntilResponse(c, next);
    counter.count(node.incoming, node.outgoing, c, captureRoute(c));
    return next();
  };
}
