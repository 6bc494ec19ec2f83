import { checkMount, type Handler, runHandler } from '@tallyring/core/internal/http';
import type { Context, Middleware } from 'koa';

/**
 * Serves `path` and everything under it with a plain `(req, res)` handler, and ends the chain there.
 *
 * @example
 * app.use(mountHandler('/metrics', metricsHandler(tally)));
 */
export function mountHandler(path: string, handler: Handler): Middleware {
  const base = checkMount(path, handler);
  const route = base || '/';
  const under = `${base}/`;

  async function serve(ctx: Context): Promise<void> {
    ctx._matchedRoute = route;
    // Koa starts every response as a 404, and a plain handler expects Node's 200.
    ctx.res.statusCode = 200;
    await runHandler(handler, ctx.req, ctx.res);
    // Only now, so that Koa still answers for a handler that throws.
    ctx.respond = false;
  }

  return function mounted(ctx, next) {
    const requested = ctx.path;
    return requested === base || requested.startsWith(under) ? serve(ctx) : next();
  };
}
