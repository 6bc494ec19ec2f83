import { hasWildcard, stemOf } from '@tallyring/core/internal/http';
import { Mount } from './mount.ts';
import { MountIndex } from './mount-index.ts';
import { formatPath, HIDDEN_MOUNT } from './pattern.ts';
import {
  type App,
  handlesMethod,
  isErrorHandler,
  isNotFoundRoute,
  isPathless,
  type Layer,
  lengthTaken,
  type Route,
  type Stack,
  stackOf,
} from './router-layers.ts';
import { subAppOf } from './sub-app.ts';

/** A route, by one of the chains of mounts that lead to it. */
export interface Endpoint {
  readonly mount: Mount;
  readonly layer: Layer;
  readonly route: Route;
  /** The route's own pattern. */
  readonly pattern: string;
  /** True of a route such as `app.all('/api/*', check)` that stands before the routes it covers. */
  guard: boolean;
}

/** Everything in an app that can answer a request, in Express's own order. */
export class RouteTable {
  readonly routes = new MountIndex<Endpoint>();
  /** Where a function is mounted at a path. It may answer, or call a router that cannot be seen. */
  readonly handlers = new MountIndex<Mount>();
  /** An empty list for a route that stands for "not found". */
  readonly byRoute = new Map<unknown, Endpoint[]>();
  readonly #endpoints: Endpoint[] = [];
  readonly #stacks: Stack[] = [];
  readonly #lengths: number[] = [];
  readonly #amongRoutes = new Map<string, boolean>();

  constructor(stack: Stack) {
    this.#read(stack, new Mount(), []);
    markGuards(this.#endpoints);
  }

  /** Routes and mounts may be added at any time. */
  isCurrent(): boolean {
    const stacks = this.#stacks;
    for (let index = 0; index < stacks.length; index++) {
      if ((stacks[index] as Stack).length !== this.#lengths[index]) return false;
    }
    return true;
  }

  /** Whether routes are declared under a mount that takes `path`. Taken to be so if it is hidden. */
  hasRoutesUnder(mount: Mount, path: string): boolean {
    const stem = stemOf(mount.pattern(path));
    const known = stem.endsWith(HIDDEN_MOUNT) || this.#amongRoutes.get(stem);
    if (known !== undefined) return known;
    const found = this.#endpoints.some(({ mount: above, pattern }) => {
      const mounts = above.declared ?? (above.take(path) < 0 ? HIDDEN_MOUNT : above.pattern(path));
      return (
        mounts.startsWith(stem) ||
        (stem.startsWith(mounts) && pattern.startsWith(`${stem.slice(mounts.length)}/`))
      );
    });
    this.#amongRoutes.set(stem, found);
    return found;
  }

  /** `open` holds the stacks being read, because a router can be mounted in itself. */
  #read(stack: Stack, mount: Mount, open: readonly Stack[]): void {
    this.#stacks.push(stack);
    this.#lengths.push(stack.length);
    const within = [...open, stack];
    for (const layer of stack) {
      if (layer.route === undefined) this.#readMiddleware(layer, mount, within);
      else if (isNotFoundRoute(layer.route, stack)) this.byRoute.set(layer.route, []);
      else this.#addEndpoint(mount, layer, layer.route);
    }
  }

  #readMiddleware(layer: Layer, above: Mount, open: readonly Stack[]): void {
    const mount = isPathless(layer) ? above : new Mount(above, layer);
    const stack = stackOf(subAppOf(layer) ?? layer.handle);
    if (stack !== undefined && !open.includes(stack)) this.#read(stack, mount, open);
    else if (stemOf(mount.declared ?? HIDDEN_MOUNT) !== '' && !isErrorHandler(layer))
      this.handlers.add(mount, '', mount);
  }

  #addEndpoint(mount: Mount, layer: Layer, route: Route): void {
    const pattern = formatPath(route.path);
    const endpoint = { mount, layer, route, pattern, guard: false };
    this.#endpoints.push(endpoint);
    this.routes.add(mount, typeof route.path === 'string' ? pattern : '', endpoint);
    this.byRoute.set(route, [...(this.byRoute.get(route) ?? []), endpoint]);
  }
}

function markGuards(endpoints: readonly Endpoint[]): void {
  const patterns = endpoints.map(
    ({ mount, pattern }) => (mount.declared ?? HIDDEN_MOUNT) + pattern,
  );
  for (const [index, endpoint] of endpoints.entries()) {
    // `app.all` declares each method in turn, and nothing else declares this one.
    if (!hasWildcard(endpoint.pattern) || !handlesMethod(endpoint.route, 'trace')) continue;
    const stem = `${stemOf(patterns[index] as string)}/`;
    endpoint.guard = patterns
      .slice(index)
      .some((each) => each.startsWith(stem) && !hasWildcard(each));
  }
}

/** Whether the endpoint's mounts and route take all of a path. */
export function matches({ mount, layer }: Endpoint, path: string): boolean {
  const start = mount.take(path);
  return start >= 0 && lengthTaken(layer, path.slice(start)) >= 0;
}

const tables = new WeakMap<App, RouteTable>();

export function tableOf(app: App): RouteTable {
  let table = tables.get(app);
  if (!table?.isCurrent()) {
    table = new RouteTable(stackOf(app) ?? []);
    tables.set(app, table);
  }
  return table;
}

/** An app that builds a router for each request would otherwise be read at each one. */
const MAX_FRUITLESS_READS = 64;
const sought = new WeakSet<Route>();
let fruitlessReads = 0;

/**
 * Reads the app again, once, for a route that its table lacks, and says whether it is there now.
 * A router may have been swapped for another, which no length shows.
 */
export function discover(app: App, route: Route): boolean {
  if (sought.has(route) || fruitlessReads >= MAX_FRUITLESS_READS) return false;
  sought.add(route);
  tables.delete(app);
  const found = tableOf(app).byRoute.has(route);
  if (!found) fruitlessReads++;
  return found;
}
