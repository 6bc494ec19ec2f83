import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Clock, Source } from '@tallyring/core';
import { checkOptions, checkSource, steadyClock } from '@tallyring/core/internal';
import { createGuard, type DashboardAuth } from './auth.ts';
import { html, policy } from './embedded.js';
import { Feed } from './feed.ts';
import { findResource, parseBasePath, type Resource, splitUrl } from './paths.ts';
import { createReply, type Reply, send, textReply } from './reply.ts';

export interface DashboardOptions<Request = IncomingMessage> {
  /** Who may see the page and its data. There is no default. */
  auth: DashboardAuth<Request>;
  /** Answer at this path only, as the server sees it. Default: wherever the handler is mounted. */
  basePath?: string | undefined;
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
const BAD_WINDOW = textReply(400, "window must be '1m' or '1h'.");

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
  checkOptions('options', options, ['auth', 'basePath', 'clock']);
  const basePath = parseBasePath(options.basePath);
  const clock = steadyClock(options.clock);
  const feeds = new Map<string, Feed>(
    (['1m', '1h'] as const).map((window) => [window, new Feed(source, window, clock)]),
  );
  const page = createReply(200, 'text/html', html, { 'content-security-policy': policy });

  function stats({ url, headers }: Request): Reply | Promise<Reply> {
    const feed = feeds.get(new URLSearchParams(splitUrl(url).query).get('window') ?? '1m');
    if (!feed) return BAD_WINDOW;
    // The page sends `max-age=1`, HTTP's way to say that an answer one second old will do.
    return /\bmax-age=[1-9]/.test(headers['cache-control'] ?? '') ? feed.recent() : feed.current();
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
