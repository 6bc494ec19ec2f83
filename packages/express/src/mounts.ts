import { type App, type Layer, lengthTaken, type Route, stackOf, wrapsApp } from './internals.ts';
import { formatMount, HIDDEN_MOUNT, mountPattern } from './pattern.ts';

/** Whether a layer that hides what it calls may be the way into a sub-app. */
type Door = (layer: Layer, app: App, taken: string) => boolean;

/** Surest first. An app remembers only its last mount, and may be called by any middleware. */
const DOORS: readonly Door[] = [
  (layer, app, taken) =>
    wrapsApp(layer) && mountPattern(layer, taken) === formatMount(app.mountpath),
  wrapsApp,
  () => true,
];

/** Each costs a search, and under a wildcard mount the client chooses how many there are. */
const MAX_HIDDEN_SEGMENTS = 8;

/**
 * The patterns of the mounts above a route. `baseUrl` holds the client's own text, so it only chooses
 * among the mounts, which are read afresh: they may be added at any time.
 */
export function findMounts(route: Route, baseUrl: string, app?: App, entry?: App): string {
  const root = lineageOf(entry).pop();
  const stack = (root && stackOf(root)) ?? [];
  const subApps = app === root ? [] : lineageOf(app).filter((each) => each !== root);
  const found = searchByEachDoor(stack, baseUrl, route, subApps);
  if (found !== undefined) return found;
  const { pattern, left } = guess(stack, baseUrl, []);
  if (left === 0) return pattern;
  if (pattern !== '') return pattern + HIDDEN_MOUNT;

  // An app that does not know its parent: `baseUrl` begins with text that the parent took.
  let start = 0;
  for (let hidden = 0; hidden < MAX_HIDDEN_SEGMENTS; hidden++) {
    start = baseUrl.indexOf('/', start + 1);
    if (start < 0) break;
    const own = searchByEachDoor(stack, baseUrl.slice(start), route, subApps);
    if (own !== undefined) return HIDDEN_MOUNT + own;
  }
  return HIDDEN_MOUNT;
}

function searchByEachDoor(
  stack: readonly Layer[],
  path: string,
  route: Route,
  subApps: readonly App[],
): string | undefined {
  for (const door of DOORS) {
    const found = search(stack, path, { route, subApps, door, open: [] });
    if (found !== undefined || subApps.length === 0) return found;
  }
  return undefined;
}

function lineageOf(app: App | undefined): App[] {
  const lineage: App[] = [];
  for (let at = app; at !== undefined && !lineage.includes(at); at = at.parent) lineage.push(at);
  return lineage;
}

interface Search {
  readonly route: Route;
  readonly subApps: readonly App[];
  readonly door: Door;
  /** The stacks being searched, because a router can be mounted in itself. */
  readonly open: unknown[];
}

/** The first chain of mounts, in Express's own order, that takes all of `path` to the route. */
function search(stack: readonly Layer[], path: string, goal: Search): string | undefined {
  if (goal.open.includes(stack)) return undefined;
  goal.open.push(stack);
  let found: string | undefined;
  for (const layer of stack) {
    if (layer.route === undefined) found = searchBehind(layer, path, goal);
    else if (layer.route === goal.route && path === '') found = '';
    if (found !== undefined) break;
  }
  goal.open.pop();
  return found;
}

function searchBehind(layer: Layer, path: string, goal: Search): string | undefined {
  const visible = stackOf(layer.handle);
  if (visible === undefined && goal.subApps.length === 0) return undefined;
  const length = lengthTaken(layer, path);
  if (length < 0) return undefined;
  const taken = path.slice(0, length);
  const stacks = visible
    ? [visible]
    : goal.subApps.filter((app) => goal.door(layer, app, taken)).map((app) => stackOf(app) ?? []);
  for (const stack of stacks) {
    const below = search(stack, path.slice(length), goal);
    if (below !== undefined) return mountPattern(layer, taken) + below;
  }
  return undefined;
}

/** For a router that some function calls: the chain of mounts that leaves least of `path`. */
function guess(stack: readonly Layer[], path: string, open: readonly unknown[]) {
  let best = { pattern: '', left: path.length };
  if (open.includes(stack)) return best;
  for (const layer of stack) {
    if (best.left === 0) break;
    const length = layer.route === undefined ? lengthTaken(layer, path) : -1;
    if (length < 0) continue;
    const below = guess(stackOf(layer.handle) ?? [], path.slice(length), [...open, stack]);
    if (below.left >= best.left) continue;
    best = {
      pattern: mountPattern(layer, path.slice(0, length)) + below.pattern,
      left: below.left,
    };
  }
  return best;
}

/** Whether exactly one chain of mounts leads to a route that is in no sub-app. */
export function hasOneWay(route: Route, app: App | undefined): boolean {
  function ways(stack: readonly Layer[] = [], open: readonly unknown[] = []): number {
    if (open.includes(stack)) return Infinity;
    let count = 0;
    for (const layer of stack) {
      if (layer.route === undefined) count += ways(stackOf(layer.handle), [...open, stack]);
      else if (layer.route === route) count++;
    }
    return count;
  }
  return app !== undefined && app.parent === undefined && ways(stackOf(app)) === 1;
}
