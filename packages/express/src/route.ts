// Names a request by looking up, in its app's route table, the place at which it was answered.
// The client's text only ever chooses among declared patterns.
import {
  hasWildcard,
  interned,
  isFailure,
  isRefusal,
  routeOrMount,
  stemOf,
} from '@tallyring/core/internal/http';
import type { Place, RouteCapture } from './capture.ts';
import { rememberLabel } from './known-labels.ts';
import type { Mount } from './mount.ts';
import { formatPath, HIDDEN_MOUNT, joinPatterns, shapeOf } from './pattern.ts';
import { discover, type Endpoint, matches, type RouteTable, tableOf } from './route-table.ts';
import { type App, handlesMethod, type Route } from './router-layers.ts';

/** Each costs a search, and under a wildcard mount the client chooses how many there are. */
const MAX_HIDDEN_SEGMENTS = 8;
/** An app can be mounted in itself. */
const MAX_PARENTS = 16;

interface Request extends Place {
  readonly originalUrl?: string | undefined;
}

interface Lookup {
  readonly table: RouteTable;
  /** The whole path, after any rewriting. */
  readonly path: string;
  /** How much of it the mounts had taken when the request was answered. */
  readonly base: number;
  /** In lower case. */
  readonly method: string;
  readonly status: number | undefined;
}

export function routeOf(
  req: Request,
  capture: RouteCapture,
  status: number | undefined,
): string | undefined {
  if (capture.label !== undefined) return capture.label;
  const { entry, place = req } = capture;
  if (entry === undefined) return undefined;
  const root = rootOf(entry);
  const table = tableOf(root);
  const baseUrl = place.baseUrl ?? '';
  const endpoints = table.byRoute.get(place.route);
  const path = pathOf(place, req);
  const method = req.method?.toLowerCase() ?? '';
  const lookup = { table, path, base: baseUrl.length, method, status };
  const route = place.route as Route | undefined;
  // Express offers a HEAD request to every route on its path, whatever their methods.
  if (!route?.methods || !handlesMethod(route, method)) return nameWithoutRoute(lookup);
  if (endpoints === undefined && discover(root, route)) return routeOf(req, capture, status);
  if (endpoints?.length === 0) return undefined;

  const endpoint = endpoints && endpointReached(endpoints, lookup, capture.seenAtRoot === true);
  if (endpoint === undefined) return nameHiddenRoute(lookup, route, place, root);
  const label = labelOf(endpoint, path);
  const length = endpoint.mount.take(path);
  // The route passed the request on, and a function under a longer mount answered.
  if (length < lookup.base) return handlerAtBase(lookup) ? nameWithoutRoute(lookup) : label;
  if (endpoint.guard) return nameGuard(lookup, label);
  if (length === lookup.base && endpoints?.length === 1) {
    rememberLabel(route, {
      entry,
      // So that the tally finds it by comparing references.
      label: interned(label),
      baseUrl,
      shape: shapeOf(endpoint.mount.pattern(path)),
      table,
    });
  }
  return label;
}

/** Of the chains of mounts that lead to a route and match the path, prefers the one at `baseUrl`. */
function endpointReached(endpoints: readonly Endpoint[], lookup: Lookup, seenAtRoot: boolean) {
  const { path, base } = lookup;
  const fitting = endpoints.filter((endpoint) => matches(endpoint, path));
  const atBase = ({ mount }: Endpoint) => mount.take(path) === base;
  if (fitting.length > 0) return fitting.find(atBase) ?? fitting[0];
  // The handler has rewritten the URL, or the route was reached by a way that cannot be seen.
  if (base > 0) return endpoints.find(atBase);
  return seenAtRoot ? endpoints.find(({ mount }) => mount.take(path) >= 0) : undefined;
}

/** Labels `app.all('/api/*')` like `app.use('/api')`. */
function nameGuard(lookup: Lookup, label: string): string | undefined {
  const { status = 0 } = lookup;
  const route = routesMatching(lookup).find((pattern) => !hasWildcard(pattern));
  const turnedAway = stemOf(label) === '' && status >= 300 && status < 500;
  return route ?? (status === 404 || turnedAway ? undefined : label);
}

function nameWithoutRoute(lookup: Lookup): string | undefined {
  const { table, path, status } = lookup;
  const routes = routesMatching(lookup);
  const atBase = handlerAtBase(lookup);
  // An error has left its mount by the time that a handler further up answers for it.
  const mount = atBase ?? (isFailure(status) ? deepestHandler(lookup) : undefined);
  if (mount === undefined) return routeOrMount(routes, '', status);
  // Under a mount that also holds routes, a 404 or an earlier refusal is of a URL that none serves.
  const unserved = atBase ? status === 404 : isRefusal(status);
  if (unserved && routes.length === 0 && table.hasRoutesUnder(mount, path)) return undefined;
  return routeOrMount(routes, mount.pattern(path), status);
}

function routesMatching({ table, path, method }: Lookup): string[] {
  const labels: string[] = [];
  for (const endpoint of table.routes.candidates(path)) {
    if (!matches(endpoint, path) || !handlesMethod(endpoint.route, method)) continue;
    if (!endpoint.guard) labels.push(labelOf(endpoint, path));
  }
  return labels;
}

function handlerAtBase({ table, path, base }: Lookup): Mount | undefined {
  if (base === 0) return undefined;
  for (const mount of table.handlers.candidates(path)) if (mount.take(path) === base) return mount;
  return undefined;
}

function deepestHandler({ table, path }: Lookup): Mount | undefined {
  let deepest: Mount | undefined;
  for (const mount of table.handlers.candidates(path)) {
    if (mount.take(path) > (deepest?.take(path) ?? 0)) deepest = mount;
  }
  return deepest;
}

/** For a route that no visible chain of mounts leads to: some function called its router or app. */
function nameHiddenRoute(lookup: Lookup, route: Route, place: Place, root: App): string {
  const { path, base } = lookup;
  const mount = deepestHandler(lookup);
  const mounts = mount?.pattern(path) ?? '';
  const start = mount?.take(path) ?? 0;
  const table = tableOf(rootOf(place.app ?? root));
  // An app that does not know its parent: the path begins with text that the parent took.
  for (let from = start, skipped = 0; from >= 0 && skipped <= MAX_HIDDEN_SEGMENTS; skipped++) {
    const rest = path.slice(from);
    const found = table.byRoute.get(route)?.find((each) => matches(each, rest));
    if (found)
      return joinPatterns(mounts + (skipped > 0 ? HIDDEN_MOUNT : ''), labelOf(found, rest));
    from = path.indexOf('/', from + 1);
  }
  const own = formatPath(route.path);
  // After an error, `baseUrl` no longer says whether the hidden router has mounts of its own.
  const hasMounts =
    base > start || (base < start && isPlain(own) && depthOf(path.slice(start)) > depthOf(own));
  return joinPatterns(mounts + (hasMounts ? HIDDEN_MOUNT : ''), own);
}

/** Whether all paths of the pattern have the same number of segments. */
const isPlain = (pattern: string) => /^[\w/:.-]*$/.test(pattern);

function labelOf({ mount, pattern }: Endpoint, path: string): string {
  return joinPatterns(mount.pattern(path), pattern);
}

function rootOf(app: App): App {
  let root = app;
  for (let step = 0; step < MAX_PARENTS && root.parent !== undefined; step++) root = root.parent;
  return root;
}

/** The number of segments in a path. */
const depthOf = (path: string) => path.split('/').filter(Boolean).length;

function pathOf({ baseUrl = '', url = '/' }: Place, { originalUrl = '' }: Request): string {
  const rest = pathnameOf(url);
  // Express adds a slash to a URL that a mount has taken whole.
  const added = rest === '/' && baseUrl !== '' && !pathnameOf(originalUrl).endsWith('/');
  return added ? baseUrl : baseUrl + rest;
}

function pathnameOf(url: string): string {
  const query = url.indexOf('?');
  const path = query < 0 ? url : url.slice(0, query);
  // A request may name the scheme and the host, as one to a proxy does.
  return path.startsWith('/') ? path : path.replace(/^\w+:\/\/[^/]*/, '');
}
