import type { RequestOptions, Tally } from '@tallyring/core';
import { RequestCounter } from '@tallyring/core/internal/http';
import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import { COUNTING, MOUNT } from './marks.ts';
import { unscoped } from './plugin.ts';
import { configOf, type RouteConfig, routeOf } from './route.ts';

/**
 * A Fastify plugin that counts the requests of the instance it is registered on, by route.
 *
 * @example
 * app.register(countRequests(tally, { key: (request) => request.ip }));
 */
export function countRequests(
  tally: Tally,
  options: RequestOptions<FastifyRequest> = {},
): FastifyPluginCallback {
  const counter = new RequestCounter<FastifyRequest, RouteConfig>(tally, options, { routeOf });
  return unscoped('tallyring', (app, _options, done) => {
    if (!app.hasDecorator(COUNTING)) app.decorate(COUNTING, true);
    app.addHook('onRequest', (request, reply, next) => {
      // Read on arrival, because `reply.callNotFound()` replaces it.
      const config = configOf(request);
      if (config[MOUNT]?.counted !== false) counter.count(request.raw, reply.raw, request, config);
      next();
    });
    done();
  });
}
