// Express and Next.js leave a request's route on Node's own request.
import type { RouteFinder } from '@tallyring/core/internal/http';
import { captureAtHead, type Place, type RouteCapture, routeOf } from '@tallyring/express/internal';
import { withEntry } from './express.ts';
import { nextRouteOf } from './next.ts';

const isInExpress = (req: Place) => typeof req.app === 'function';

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
