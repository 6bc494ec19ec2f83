import type { App, Route } from './internals.ts';
import { findMounts, hasOneWay } from './mounts.ts';
import { formatPath } from './pattern.ts';

/** A route's latest label, and the requests that it is good for. */
interface Known {
  readonly pattern: string;
  readonly entry: App | undefined;
  readonly baseUrl: string;
  /** Any `baseUrl` of this shape too, so that a new tenant needs no search. */
  readonly shape: RegExp | undefined;
  readonly oneWay: boolean;
}

/** One entry a route, whatever the traffic. */
const latest = new WeakMap<Route, Known>();

/** Mounts made of literal segments and whole-segment parameters. */
const PLAIN_MOUNTS = /^(?:\/(?::\w+|[\w.-]+))+$/;

/** The declared patterns of a route and of the mounts above it, joined. */
export function fullPattern(
  route: Route,
  baseUrl: string,
  app: App | undefined,
  entry: App | undefined,
): string {
  const known = latest.get(route);
  if (known !== undefined && known.entry === entry) {
    if (known.baseUrl === baseUrl || known.shape?.test(baseUrl)) return known.pattern;
  }
  const mounts = findMounts(route, baseUrl, app, entry);
  const own = formatPath(route.path);
  const pattern = (mounts !== '' && own === '/' ? mounts : mounts + own) || '/';
  // Mounts are only ever added, so a route with several ways need not be looked at again.
  const oneWay =
    known?.oneWay !== false && app === entry && PLAIN_MOUNTS.test(mounts) && hasOneWay(route, app);
  const shape = oneWay ? shapeOf(mounts) : undefined;
  latest.set(route, { pattern, entry, baseUrl, shape, oneWay });
  return pattern;
}

function shapeOf(mounts: string): RegExp {
  return new RegExp(`^${mounts.replaceAll('.', '\\.').replace(/:\w+/g, '[^/]+')}$`, 'i');
}
