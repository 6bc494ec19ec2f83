import type { App, Route } from './internals.ts';
import { fullPattern } from './route.ts';

/** Registered, so that all tallies and all copies of the package share one accessor. */
const TRAIL = Symbol.for('tallyring.express.trail.1');

/**
 * Express changes each request's prototype, after which V8 before 13 (Node 20 and 22) copies the
 * request's whole shape for every property added, at microseconds each. Turning a value into an
 * accessor makes the request a plain dictionary, which is faster there, and slower on later ones.
 */
const COPIES_SHAPES = Number.parseInt(process.versions.v8, 10) < 13;

/** Where a request was when its route matched. Express has undone that by the time of an error. */
interface Trail {
  /** What `req.route` holds. */
  value: unknown;
  route: Route | undefined;
  baseUrl: string;
  app: App | undefined;
  /** The app in which the middleware saw the request. */
  readonly entry: App | undefined;
}

interface Followed {
  [TRAIL]?: Trail;
  route?: unknown;
  method?: string;
  baseUrl?: string;
  app?: App;
}

const routeAccessor = {
  configurable: true,
  enumerable: true,
  get(this: Followed): unknown {
    return this[TRAIL]?.value;
  },
  set(this: Followed, value: unknown): void {
    const trail = this[TRAIL];
    if (trail !== undefined) note(trail, this, value);
  },
};

/** Notes each route that Express gives this request, through an accessor on the request alone. */
export function followRoute(req: Followed): void {
  if (req[TRAIL] !== undefined) return;
  const trail = { value: undefined, route: undefined, baseUrl: '', app: undefined, entry: req.app };
  note(trail, req, req.route);
  if (COPIES_SHAPES) Reflect.set(req, 'route', trail.value);
  Reflect.defineProperty(req, 'route', routeAccessor);
  req[TRAIL] = trail;
}

export function routeOf(req: Followed): string | undefined {
  const trail = req[TRAIL];
  if (trail?.route === undefined) return undefined;
  return fullPattern(trail.route, trail.baseUrl, trail.app, trail.entry);
}

function note(trail: Trail, req: Followed, value: unknown): void {
  // Express sets each route twice: on matching it and on running it.
  if (value === trail.value) return;
  trail.value = value;
  const route = value as Route | undefined;
  if (!route?.methods) return;
  // Express offers a HEAD request to every route on its path, whatever their methods.
  const { get, head, _all } = route.methods;
  if (!(get || head || _all) && req.method === 'HEAD') return;
  trail.route = route;
  trail.baseUrl = req.baseUrl ?? '';
  trail.app = req.app;
}
