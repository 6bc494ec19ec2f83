import { hasWildcard, isFailure, isRefusal, routeOrMount } from '@tallyring/core/internal/http';
import type { Context } from 'koa';
import type { RouteCapture } from './capture.ts';
import { hasRouters, type Layer, type Path, routesMatching, withPrefix } from './routers.ts';

export function routeOf(ctx: Context, capture: RouteCapture, status: number | undefined) {
  const place = capture.answerer(ctx) ?? capture.route;
  if (place?.path !== undefined) {
    const { prefix, path } = place;
    const label = withPrefix(prefix, handlingPath(ctx.matched, path, ctx.req.method ?? ''));
    if (!isRefusal(status) || !hasWildcard(label)) return label;
    // A route such as `router.all('/api/*rest', check)` is middleware in all but name.
    const routes = routesMatching(ctx, capture.prefix + ctx.request.path);
    return routes.find((route) => !hasWildcard(route)) ?? label;
  }
  // Other middleware may keep the route in an accessor of its own, which hides ours.
  if (place === undefined && ctx._matchedRoute !== undefined) return String(ctx._matchedRoute);

  // An error has left its mount by the time that anything answers for it.
  const mount = place ?? capture.mount ?? (isFailure(status) ? capture.entered : undefined);
  const routes = routesMatching(ctx, capture.prefix + ctx.request.path);
  const prefix = mount?.prefix ?? '';
  // Among routes, a 404 says that none matched.
  if (status === 404 && routes.length === 0 && hasRouters(ctx, prefix)) return undefined;
  return routeOrMount(routes, prefix, status);
}

/**
 * The path of the route that ran. If it was a router's middleware: of the route that it guards, or
 * followed. `layers` are all those whose path matched, in order.
 */
function handlingPath(layers: readonly Layer[] | undefined, ran: Path, method: string): Path {
  if (!Array.isArray(layers) || layers.length === 1) return ran;
  let before: Layer | undefined;
  let after: Layer | undefined;
  let passed = false;
  for (const layer of layers as readonly Layer[]) {
    if (layer.methods.length === 0) passed ||= layer.path === ran;
    else if (!layer.methods.includes(method)) continue;
    else if (layer.path === ran) return ran;
    else if (passed) after ??= layer;
    else before = layer;
  }
  return (passed ? (after ?? before)?.path : undefined) ?? ran;
}
