import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Clock, Source } from '@tallyring/core';
import { checkOptions, checkSource, steadyClock } from '@tallyring/core/internal';
import { createGuard, type DashboardAuth } from './auth.ts';
import { collectorsReader } from './collectors.ts';
import { html, policy } from './embedded.js';
import { Feeds } from './feeds.ts';
import { findResource, parseBasePath, type Resource, splitUrl } from './paths.ts';
import { type Query, queryFromUrl } from './query.ts';
import { badRequest, createReply, type Reply, send, textReply } from './reply.ts';

export interface DashboardOptions<Request = IncomingMessage> {
  /** Who may see the page and its data. There is no default. */
  auth: DashboardAuth<Request>;
  /** Answer at this path only, as the server sees it. Default: wherever the handler is mounted. */
  basePath?: string | undefined;
  /** Limiters to show, by name: `{ api: limiter }`. */
  limiters?: Readonly<Record<string, object>> | undefined;
  /** Meters, collections and running means to show, by name: `{ tokens: collection }`. */
  aggregates?: Readonly<Record<string, object>> | undefined;
  /** Epoch milliseconds, for tests. It decides only when shared figures are too old. */
  clock?: Clock | undefined;
}

/** Never rejects for a real response. `next`, if given, gets the paths that are not the dashboard's. */
export type DashboardHandler<Request = IncomingMessage> = (
  request: Request,
  response: ServerResponse,
  next?: () => void,
) => Promise<void>;

const NOT_FOUND = textReply(404, 'The dashboard has only its page and stats.json.');
const BAD_METHOD = textReply(405, 'The dashboard answers GET and HEAD.', { allow: 'GET, HEAD' });

/**
 * A handler that serves a live page at the path it is mounted on, and its data at `stats.json`.
 *
 * @example
 * app.use('/dashboard', dashboard(tally, { auth: { username: 'ops', password } }));
 */
export function dashboard<Request extends IncomingMessage = IncomingMessage>(
  source: Source,
  options: DashboardOptions<Request>,
): DashboardHandler<Request> {
  checkSource(source);
  // First, so that leaving the options out names the one that is needed.
  const guard = createGuard(options?.auth);
  checkOptions('options', options, ['auth', 'basePath', 'limiters', 'aggregates', 'clock']);
  const basePath = parseBasePath(options.basePath);
  const feeds = new Feeds(source, collectorsReader(source, options), steadyClock(options.clock));
  const page = createReply(200, 'text/html', html, { 'content-security-policy': policy });

  function stats({ url, headers }: Request): Reply | Promise<Reply> {
    let query: Query;
    try {
      query = queryFromUrl(splitUrl(url).query);
    } catch (error) {
      return badRequest(error);
    }
    // The page sends `max-age=1`, HTTP's way to say that an answer one second old will do.
    const polls = /\bmax-age=[1-9]/.test(headers['cache-control'] ?? '');
    return feeds.answer(query, polls ? 'recent' : 'current');
  }

  async function answer(request: Request, resource: Resource | undefined): Promise<Reply> {
    const refused = await guard(request);
    if (refused) return refused;
    if (!resource) return NOT_FOUND;
    if (request.method !== 'GET' && request.method !== 'HEAD') return BAD_METHOD;
    return resource === 'page' ? page : stats(request);
  }

  return async function serveDashboard(request, response, next) {
    if (typeof response.writeHead !== 'function') {
      throw new TypeError('dashboard needs (req, res). In Koa and Fastify, use mountHandler');
    }
    const isMiddleware = typeof next === 'function';
    const resource = findResource(request, basePath, isMiddleware);
    if (!resource && isMiddleware) return next();
    const reply = await answer(request, resource);
    try {
      send(request, response, reply);
    } catch {
      // Other middleware hooks `writeHead`. Its fault must not become an unhandled rejection.
      response.destroy();
    }
  };
}
