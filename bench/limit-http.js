import { rateLimit } from 'express-rate-limit';
import { limitRequests } from 'tallyring/express';
import { createLimiter } from 'tallyring/limit';
import { expressServer } from './support/http-apps.js';
import { underLoad } from './support/http-server.js';

const LIMIT = 1e9;

export const title = 'how much CPU does limiting add to an Express request?';
export const rounds = 5;
export const warmUps = 1;
export const together = [['empty', 'ours', 'peer']];

const serve = async (middleware) => underLoad(await expressServer(middleware));

/** Both send the same two headers. The client is plain IPv4, which is the peer's cheapest case. */
export const contenders = {
  empty: () => serve((_req, _res, next) => next()),
  ours: () => serve(limitRequests(createLimiter({ limit: LIMIT, window: '1m' }))),
  peer: () =>
    serve(
      rateLimit({
        limit: LIMIT,
        windowMs: 60_000,
        standardHeaders: 'draft-8',
        legacyHeaders: false,
      }),
    ),
};

export const rows = [
  { label: 'CPU a request with an empty middleware', value: (round) => round.empty, unit: 'µs' },
  { label: 'added by limitRequests', value: (round) => round.ours - round.empty, unit: 'µs' },
  {
    label: '÷ what express-rate-limit adds',
    value: (round) => (round.ours - round.empty) / (round.peer - round.empty),
    atMost: 0.4,
  },
];
