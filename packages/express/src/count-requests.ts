import type { RequestOptions, Tally } from '@tallyring/core';
import { RequestCounter, type RouteFinder } from '@tallyring/core/internal/http';
import type { Request, RequestHandler } from 'express';
import { captureAtHead, captureRoute, type Place, type RouteCapture } from './capture.ts';
import { routeOf } from './route.ts';

/**
 * Express middleware that counts every request that reaches it, by its route's full pattern.
 *
 * @example
 * app.use(countRequests(tally, { ignore: (req) => req.path === '/health', key: (req) => req.ip }));
 */
export function countRequests(tally: Tally, options: RequestOptions<Request> = {}): RequestHandler {
  const finder = { routeOf, captureAtHead } as RouteFinder<Request, RouteCapture>;
  const counter = new RequestCounter(tally, options, finder);
  let capture: RouteCapture | undefined;
  return function tallyring(req, res, next) {
    capture = captureRoute(req as Place, res, capture);
    counter.count(req, res, req, capture);
    next();
  };
}
