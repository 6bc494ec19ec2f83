import type { Tally } from '@tallyring/core';
import type { ShedLoadOptions } from '@tallyring/limit';
import {
  REFUSAL_TYPE,
  RequestShedder,
  SHED_RETRY_AFTER,
  SHED_STATUS,
  SHED_TEXT,
} from '@tallyring/limit/internal';
import type { Request, RequestHandler, Response } from 'express';
import { addressOf } from './address.ts';

/**
 * Express middleware that keeps the server answering under overload. It serves clients in turn, and
 * answers 503 to what has waited too long. Mount it after `countRequests`.
 *
 * @example
 * app.use(shedLoad(tally, { key: (req) => req.get('x-api-key'), ignore: (req) => req.path === '/health' }));
 */
export function shedLoad(tally: Tally, options: ShedLoadOptions<Request> = {}): RequestHandler {
  const shedder = new RequestShedder(tally, options, addressOf);
  return function tallyringShed(req, res, next) {
    if (shedder.passes(req, res)) next();
    else shedder.wait(req, res, next, () => refuse(res));
  };
}

function refuse(res: Response): void {
  if (res.headersSent) return;
  res.statusCode = SHED_STATUS;
  res.setHeader('Retry-After', SHED_RETRY_AFTER);
  res.setHeader('Content-Type', REFUSAL_TYPE);
  res.end(SHED_TEXT);
}
