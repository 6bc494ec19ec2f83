import type { Context } from 'koa';
import { isInside, lastPrefix, withPrefix } from './koa-mount.ts';

/** A route of `@koa/router`, or with no methods a middleware given to `router.use`. */
interface Layer {
  readonly path: string | RegExp;
  readonly methods: readonly string[];
  match(path: string): boolean;
  captures(path: string): readonly unknown[];
}

interface Routed {
  /** The path of the last layer that ran. */
  _matchedRoute?: string | RegExp;
  /** Every layer whose path matched, in order. */
  matched?: readonly Layer[];
  /** What the last layer that ran took from its path. */
  captures?: readonly unknown[];
}

export function routeOf(ctx: Context): string | undefined {
  const { _matchedRoute: last, matched } = ctx as Routed;
  if (last === undefined) return undefined;
  const layer = matched && handlingLayer(matched, last, ctx.req.method ?? '');
  if (!layer) return String(last);
  const prefix = lastPrefix(ctx);
  const mounted = prefix !== undefined && ranBehind(prefix, layer, ctx);
  return mounted ? withPrefix(prefix, layer.path) : String(layer.path);
}

function ranBehind(prefix: string, layer: Layer, ctx: Context): boolean {
  // As when the client leaves, or the handler ends the response itself.
  if (isInside(ctx, prefix)) return layer.match(ctx.path);
  if (!layer.match(ctx.path)) return true;
  // A wildcard matches the whole path too, but takes more from it than it did when it ran.
  const { _matchedRoute: last, captures } = ctx as Routed;
  if (last !== layer.path || captures === undefined) return false;
  return layer.captures(ctx.path).some((text, index) => text !== captures[index]);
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
