import type { RequestOptions, Tally } from '@tallyring/core';
import { RequestCounter } from '@tallyring/core/internal/http';
import type { Context, Middleware } from 'koa';
import { captureOf, type RouteCapture } from './capture.ts';
import { routeOf } from './route.ts';

/**
 * Koa middleware that counts every request that reaches it, by its `@koa/router` pattern.
 *
 * @example
 * app.use(countRequests(tally, { ignore: (ctx) => ctx.path === '/health', key: (ctx) => ctx.ip }));
 */
export function countRequests(tally: Tally, options: RequestOptions<Context> = {}): Middleware {
  const counter = new RequestCounter<Context, RouteCapture>(tally, options, { routeOf });
  return function tallyring(ctx, next) {
    counter.count(ctx.req, ctx.res, ctx, captureOf(ctx));
    return next();
  };
}
