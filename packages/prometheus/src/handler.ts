import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Source } from '@tallyring/core';
import { negotiatedExposition } from './exposition.ts';
import { type RegisterOptions, readOptions } from './options.ts';
import { type Registry, registerTally } from './register.ts';
import { type Exposition, respond } from './respond.ts';

export interface HandlerOptions extends RegisterOptions {
  /** Adds the metrics to this registry and serves all of it, in the registry's format. */
  registry?: Registry | undefined;
}

function expositionFor(source: Source, options: HandlerOptions): Exposition {
  const { naming, gatherer } = readOptions(source, options, ['registry']);
  const { registry, ...rest } = options;
  if (registry === undefined) return negotiatedExposition(gatherer, naming);
  registerTally(source, registry, rest);
  return async () => ({ contentType: registry.contentType, body: await registry.metrics() });
}

/**
 * A `(req, res)` handler that answers with the metrics: as Prometheus's text, OpenMetrics or
 * protobuf, whichever the scraper asks for.
 *
 * @example
 * app.get('/metrics', metricsHandler(tally, { labels: { version: '4.2' } }));
 */
export function metricsHandler(
  source: Source,
  options: HandlerOptions = {},
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const exposition = expositionFor(source, options);
  return function tallyringMetrics(request, response) {
    if (typeof response.writeHead !== 'function') {
      throw new TypeError('metricsHandler needs (req, res). In Koa and Fastify, use mountHandler');
    }
    return respond(exposition, request, response);
  };
}
