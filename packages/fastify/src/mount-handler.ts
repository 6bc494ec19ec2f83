import { checkMount, type Handler, runHandler } from '@tallyring/core/internal/http';
import type { FastifyPluginCallback, RouteHandlerMethod } from 'fastify';
import { COUNTING, MOUNT } from './marks.ts';

/**
 * A plugin that serves `path` and everything under it with a plain `(req, res)` handler.
 *
 * @example
 * app.register(mountHandler('/metrics', metricsHandler(tally)));
 */
export function mountHandler(path: string, handler: Handler): FastifyPluginCallback {
  const base = checkMount(path, handler);

  const serve: RouteHandlerMethod = async (request, reply) => {
    await runHandler(handler, request.raw, reply.raw);
    // Only now, so that Fastify still answers for a handler that throws.
    reply.hijack();
  };

  return function mounted(app, _options, done) {
    // The body is the handler's to read. This holds in the plugin's own scope alone.
    app.removeAllContentTypeParsers();
    app.addContentTypeParser('*', (_request, _body, parsed) => parsed(null));
    const route = app.prefix.replace(/\/$/, '') + base || '/';
    const config = { [MOUNT]: { route, counted: app.hasDecorator(COUNTING) } };
    app.all(base || '/', { config }, serve);
    app.all(`${base}/*`, { config }, serve);
    done();
  };
}
