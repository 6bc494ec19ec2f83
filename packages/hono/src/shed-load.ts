import type { Tally } from '@tallyring/core';
import type { ShedLoadOptions } from '@tallyring/limit';
import {
  RequestShedder,
  SHED_RETRY_AFTER,
  SHED_STATUS,
  SHED_TEXT,
} from '@tallyring/limit/internal';
import type { Context, MiddlewareHandler } from 'hono';
import { nodeBindings } from './bindings.ts';
import { addressOf } from './limit-requests.ts';

/**
 * Hono middleware that keeps a Node server answering under overload. It serves clients in turn, and
 * answers 503 to what has waited too long. Mount it after `countRequests`.
 *
 * @example
 * app.use(shedLoad(tally, { key: (c) => c.req.header('x-api-key'), ignore: (c) => c.req.path === '/health' }));
 */
export function shedLoad(tally: Tally, options: ShedLoadOptions<Context> = {}): MiddlewareHandler {
  const shedder = new RequestShedder(tally, options, addressOf);
  return function tallyringShed(c, next) {
    const response = nodeBindings(c)?.outgoing;
    if (shedder.passes(c, response)) return next();
    return new Promise<void>((resolve) => {
      // `next` is called at once, so that the shedder sees how long it takes.
      shedder.wait(
        c,
        response,
        () => resolve(next()),
        () => resolve(refuse(c)),
      );
    });
  };
}

async function refuse(c: Context): Promise<void> {
  c.res = c.text(SHED_TEXT, SHED_STATUS, { 'Retry-After': SHED_RETRY_AFTER });
}
