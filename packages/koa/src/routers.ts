// The routes that would serve a request, found without running any of the app's code.
import { PatternIndex } from '@tallyring/core/internal/http';
import type { Context } from 'koa';

export type Path = string | RegExp;

/** A route of `@koa/router`, or with no methods a middleware given to `router.use`. */
export interface Layer {
  readonly path: Path;
  readonly methods: readonly string[];
  match(path: string): boolean;
}

interface Router {
  readonly stack: readonly Layer[];
  matchHost?(host: string): boolean;
  readonly opts?: { readonly host?: unknown };
}

/** An app that builds a router for each request must not fill the memory. */
const MAX_REMEMBERED = 256;

/** For each app: the routers seen behind each `koa-mount` prefix. A mount hides what it holds. */
const mounted = new WeakMap<object, Map<string, Set<Router>>>();

/** Called as the route `path` starts to run behind `prefix`. */
export function rememberRouter({ app, router }: Context, prefix: string, path: unknown): void {
  if (!Array.isArray(router?.stack)) return;
  const prefixes = mounted.get(app) ?? new Map<string, Set<Router>>();
  if (prefixes.get(prefix)?.has(router)) return;
  // A `mountHandler` names a route too, while `ctx.router` is still some earlier router.
  if (!router.stack.some((layer: Layer) => layer.path === path)) return;
  const routers = prefixes.get(prefix) ?? new Set();
  if (prefixes.size >= MAX_REMEMBERED || routers.size >= MAX_REMEMBERED) return;
  mounted.set(app, prefixes.set(prefix, routers.add(router)));
}

export function hasRouters({ app }: Context, prefix: string): boolean {
  return mounted.get(app)?.has(prefix) ?? false;
}

export function withPrefix(prefix: string, path: Path): string {
  return prefix !== '' && path === '/' ? prefix : prefix + String(path);
}

/** The patterns of the routes that match the whole `path`, in order. */
export function routesMatching(ctx: Context, path: string): string[] {
  const found: string[] = [];
  for (const middleware of ctx.app.middleware) {
    const { router } = middleware as { router?: Router };
    if (Array.isArray(router?.stack)) collect(found, router, '', path, ctx);
  }
  for (const [prefix, routers] of mounted.get(ctx.app) ?? []) {
    if (path !== prefix && !path.startsWith(`${prefix}/`)) continue;
    for (const router of routers) collect(found, router, prefix, path, ctx);
  }
  return found;
}

function collect(found: string[], router: Router, prefix: string, whole: string, ctx: Context) {
  if (router.opts?.host && !router.matchHost?.(ctx.host)) return;
  const path = whole.slice(prefix.length) || '/';
  for (const layer of indexOf(router).candidates(path)) {
    if (layer.methods.includes(ctx.req.method ?? '') && layer.match(path)) {
      found.push(withPrefix(prefix, layer.path));
    }
  }
}

const indexes = new WeakMap<Router, { index: PatternIndex<Layer>; length: number }>();

function indexOf(router: Router): PatternIndex<Layer> {
  const known = indexes.get(router);
  // Routes may be added at any time.
  if (known?.length === router.stack.length) return known.index;
  const index = new PatternIndex<Layer>();
  for (const layer of router.stack) if (layer.methods.length > 0) index.add(layer.path, layer);
  indexes.set(router, { index, length: router.stack.length });
  return index;
}
