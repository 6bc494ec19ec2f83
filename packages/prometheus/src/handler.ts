import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Source } from '@tallyring/core';
import { checkOptions, checkSource } from '@tallyring/core/internal';
import { checkPrefix } from './families.ts';
import { type RegisterOptions, type Registry, registerTally } from './register.ts';
import { respond } from './respond.ts';
import { textExposition } from './text.ts';

export interface HandlerOptions extends RegisterOptions {
  /** Adds the metrics to this registry and serves all of it, in the registry's format. */
  registry?: Registry | undefined;
}

/**
 * A `(req, res)` handler that answers with the metrics.
 *
 * @example
 * app.get('/metrics', metricsHandler(tally));
 */
export function metricsHandler(
  source: Source,
  options: HandlerOptions = {},
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  checkSource(source);
  checkOptions('options', options, ['prefix', 'registry']);
  const { prefix = '', registry } = options;
  checkPrefix(prefix);
  if (registry !== undefined) registerTally(source, registry, { prefix });
  const exposition = registry ?? textExposition(source, prefix);
  return function tallyringMetrics(_request, response) {
    if (typeof response.writeHead !== 'function') {
      throw new TypeError('metricsHandler needs (req, res). In Koa and Fastify, use mountHandler');
    }
    return respond(exposition, response);
  };
}
