import type { Tally } from '@tallyring/core';
import type { ShedLoadOptions } from '@tallyring/limit';
import {
  REFUSAL_TYPE,
  RequestShedder,
  SHED_RETRY_AFTER,
  SHED_STATUS,
  SHED_TEXT,
} from '@tallyring/limit/internal';
import type { FastifyPluginCallback, FastifyReply, FastifyRequest } from 'fastify';
import { unscoped } from './plugin.ts';

/**
 * A Fastify plugin that keeps the server answering under overload. It serves clients in turn, and
 * answers 503 to what has waited too long. Register it after `countRequests`.
 *
 * @example
 * app.register(shedLoad(tally, { key: (request) => request.headers['x-api-key'] }));
 */
export function shedLoad(
  tally: Tally,
  options: ShedLoadOptions<FastifyRequest> = {},
): FastifyPluginCallback {
  const shedder = new RequestShedder(tally, options, (request) => request.ip);
  return unscoped('tallyring-shed', (app, _options, done) => {
    app.addHook('onRequest', (request, reply, next) => {
      if (shedder.passes(request, reply.raw)) next();
      else shedder.wait(request, reply.raw, next, () => refuse(reply));
    });
    done();
  });
}

function refuse(reply: FastifyReply): void {
  if (reply.sent) return;
  reply
    .code(SHED_STATUS)
    .header('retry-after', SHED_RETRY_AFTER)
    .type(REFUSAL_TYPE)
    .send(SHED_TEXT);
}
