import type { RequestOptions, Tally } from '@tallyring/core';
import { RequestCounter } from '@tallyring/core/internal/http';
import type { Request, RequestHandler } from 'express';
import { captureRoute, type Place, type RouteCapture } from './capture.ts';
import { routeOf } from './route.ts';

/**
 * Express middleware that counts every request that reaches it, by its route's full pattern.
 *
 * @example
 * app.use(countRequests(tally, { ignore: (req) => req.path === '/health', key: (req) => req.ip }));
 */
export function countRequests(tally: Tally, options: RequestOptions<Request> = {}): RequestHandler {
  const counter = new RequestCounter<Request, RouteCapture>(tally, options, routeOf);
  return function tallyring(req, res, next) {
    counter.count(req, res, req, captureRoute(req as Place, res));
    next();
  };
}
