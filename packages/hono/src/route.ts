import { hasWildcard, routeOrMount, stemOf } from '@tallyring/core/internal/http';
import type { Context } from 'hono';

/** Registered, so that all tallies and all copies of the package share one accessor. */
const CAPTURE = Symbol.for('tallyring.hono.capture.1');

/** In a capture: the path of the `mountHandler` that took the request. */
export const MOUNT_PATH = Symbol.for('tallyring.hono.mountPath');

export interface RouteCapture {
  readonly context: Context;
  /** What `c.req.routeIndex` holds. Hono 5 winds it back as each middleware resumes. */
  index: number;
  /** The last handler that was entered before the request had a response. */
  reached: number;
  [MOUNT_PATH]?: string;
}

interface Route {
  readonly path: string;
  readonly method: string;
  readonly handler: Handler;
}

interface Handler {
  readonly length: number;
  /** What Hono wrapped, for a sub-app with an error handler of its own. */
  readonly __COMPOSED_HANDLER?: Handler;
}

interface Captured {
  [CAPTURE]: RouteCapture;
}

const indexAccessor = {
  configurable: true,
  enumerable: true,
  get(this: Captured): number {
    return this[CAPTURE].index;
  },
  set(this: Captured, index: number): void {
    const capture = this[CAPTURE];
    capture.index = index;
    if (index > capture.reached && !capture.context.finalized) capture.reached = index;
  },
};

/** Follows this request from handler to handler, through an accessor on the request alone. */
export function captureRoute(c: Context): RouteCapture {
  const request = c.req as Context['req'] & Partial<Captured>;
  if (request[CAPTURE] === undefined) {
    request[CAPTURE] = { context: c, index: request.routeIndex, reached: request.routeIndex };
    Object.defineProperty(request, 'routeIndex', indexAccessor);
  }
  return request[CAPTURE];
}

export function routeOf(c: Context, capture: RouteCapture, status: number | undefined) {
  if (capture[MOUNT_PATH] !== undefined) return capture[MOUNT_PATH];
  const matches = matchesOf(c.req);
  const last = matches[capture.reached]?.[0][1];
  if (last === undefined) return undefined;
  if (!isMiddleware(last)) return last.path;

  const routes = matches.map(([[, route]]) => route);
  const ahead = routes.slice(capture.reached + 1).filter((route) => !isMiddleware(route));
  // The last middleware may have passed the request on to the app's `notFound`.
  if (status === 404 && ahead.length === 0) {
    return routes.findLast((route) => !isMiddleware(route))?.path;
  }
  const patterns = ahead.map((route) => route.path);
  return routeOrMount(patterns, last.path, status);
}

/** Hono keeps both in one list. Middleware takes `next`, and is for every method or many paths. */
function isMiddleware({ handler, method, path }: Route): boolean {
  let own = handler;
  while (own.__COMPOSED_HANDLER) own = own.__COMPOSED_HANDLER;
  return own.length > 1 && (method === 'ALL' || hasWildcard(path));
}

type Matches = readonly (readonly [readonly [Handler, Route], unknown])[];

let matchKey: symbol | undefined;

/**
 * The handlers that match the request, in order. `hono/route` reads them through a symbol of its own
 * copy of Hono, which need not be the app's, so the symbol is taken from the request.
 */
function matchesOf(request: object): Matches {
  const read = (key: symbol) => (request as Record<symbol, [Matches] | undefined>)[key]?.[0];
  if (matchKey === undefined || !(matchKey in request)) {
    const keys = Object.getOwnPropertySymbols(Object.getPrototypeOf(request));
    matchKey = keys.find((key) => Array.isArray(read(key)));
  }
  return (matchKey && read(matchKey)) ?? [];
}

/** The declared path of the running middleware, without its wildcard: `/ops` for `/ops/*`. */
export function currentMount(c: Context): string {
  return stemOf(matchesOf(c.req)[c.req.routeIndex]?.[0][1].path ?? '');
}
