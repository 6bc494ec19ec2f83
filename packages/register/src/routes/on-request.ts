// Express and Next.js leave a request's route on Node's own request, so nothing of theirs is patched.
import type { Server } from 'node:net';
import type { RouteFinder } from '@tallyring/core/internal/http';
import {
  type App,
  captureAtHead,
  type Place,
  type RouteCapture,
  routeOf,
} from '@tallyring/express/internal';
import { nextRouteOf } from './next.ts';

/** The Express app at which the server's requests enter, unless a function stands between them. */
export function entryOf(server: Server): RouteCapture {
  const entry = server.listeners('request').find((listener) => 'mountpath' in listener);
  return { entry: entry as App | undefined, seenAtRoot: true };
}

const isInExpress = (req: Place) => typeof req.app === 'function';

/** Behind a function, the app that the request is in has to stand for its entry. */
const withEntry = (req: Place, capture: RouteCapture): RouteCapture =>
  capture.entry === undefined ? { entry: req.app, seenAtRoot: true } : capture;

export const routesOnRequest: RouteFinder<object, RouteCapture> = {
  captureAtHead: (req, capture) =>
    isInExpress(req) ? captureAtHead(req, withEntry(req, capture)) : capture,
  routeOf(req: Place, capture, status) {
    // First, because Next.js may be a catch-all in an Express app.
    const route = nextRouteOf(req, status);
    if (route !== undefined || !isInExpress(req)) return route;
    return routeOf(req, withEntry(req, capture), status);
  },
};
