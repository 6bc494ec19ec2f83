import type { Context } from 'koa';

/** A route of `@koa/router`, or with no methods a middleware given to `router.use`. */
interface Layer {
  readonly path: string | RegExp;
  readonly methods: readonly string[];
  match(path: string): boolean;
}

interface Routed {
  /** The path of the last layer that ran. */
  _matchedRoute?: string | RegExp;
  /** Every layer whose path matched, in order. */
  matched?: readonly Layer[];
  /** From `koa-mount`, which leaves it set when the request passes on. */
  mountPath?: string;
}

export function routeOf(ctx: Context): string | undefined {
  const { _matchedRoute: last, matched, mountPath } = ctx as Routed;
  if (last === undefined) return undefined;
  const layer = matched && handlingLayer(matched, last, ctx.req.method ?? '');
  if (!layer) return String(last);
  if (mountPath === undefined || layer.match(ctx.path)) return String(layer.path);
  return mountPath.replace(/\/$/, '') + (layer.path === '/' ? '' : layer.path);
}

/** The route that ran last. If a router's middleware ran last: the route it guards, or followed. */
function handlingLayer(layers: readonly Layer[], last: Layer['path'], method: string) {
  let before: Layer | undefined;
  let after: Layer | undefined;
  let passed = false;
  for (const layer of layers) {
    if (layer.methods.length === 0) passed ||= layer.path === last;
    else if (!layer.methods.includes(method)) continue;
    else if (layer.path === last) return layer;
    else if (passed) after ??= layer;
    else before = layer;
  }
  return passed ? (after ?? before) : undefined;
}
