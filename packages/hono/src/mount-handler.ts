import { checkMount, type Handler, runHandler } from '@tallyring/core/internal/http';
import type { Context, MiddlewareHandler } from 'hono';
import { nodeBindings } from './bindings.ts';
import { captureRoute, currentMount, MOUNT_PATH } from './route.ts';

/** Tells `@hono/node-server` that the response has been written without it. */
function alreadySent(): Response {
  const response = new Response(null, { headers: { 'x-hono-already-sent': 'true' } });
  // Until its body is read, the server's own `Response` takes a short cut that skips this header.
  void response.body;
  return response;
}

/**
 * Serves `path` and everything under it with a plain `(req, res)` handler, and ends the chain there.
 * It needs `@hono/node-server`.
 *
 * @example
 * app.use(mountHandler('/metrics', metricsHandler(tally)));
 */
export function mountHandler(path: string, handler: Handler): MiddlewareHandler {
  const base = checkMount(path, handler);
  const under = `${base}/`;

  async function serve(c: Context, route: string): Promise<Response> {
    const node = nodeBindings(c);
    if (node?.outgoing === undefined) {
      throw new Error("mountHandler needs Node's request: serve the app with @hono/node-server");
    }
    const { incoming, outgoing } = node;
    captureRoute(c)[MOUNT_PATH] = route || '/';
    // What earlier middleware has set, such as CORS headers.
    for (const [name, value] of c.newResponse(null).headers) outgoing.appendHeader(name, value);
    await runHandler(handler, incoming, outgoing);
    return alreadySent();
  }

  const takes = (requested: string) => requested === base || requested.startsWith(under);

  return function mounted(c, next) {
    const requested = c.req.path;
    if (!requested.includes(base)) return next();
    // In a sub-app or behind a base path, Hono still gives the whole path.
    const prefix = currentMount(c);
    const depth = prefix.split('/').length;
    const rest = requested.slice(requested.split('/', depth).join('/').length);
    if (takes(rest)) return serve(c, prefix + base);
    return takes(requested) ? serve(c, base) : next();
  };
}
