import type { Readable } from 'node:stream';
import type { Decision, LimitRequestsOptions } from '@tallyring/limit';
import {
  type AnyLimiter,
  type Framework,
  REFUSAL_STATUS,
  REFUSAL_TEXT,
  REFUSAL_TYPE,
  RequestLimiter,
  toError,
  type Verdict,
} from '@tallyring/limit/internal';
import type { FastifyInstance, FastifyPluginCallback, FastifyReply, FastifyRequest } from 'fastify';
import { afterOtherHooks, type Hook } from './last-hook.ts';
import { unscoped } from './plugin.ts';

type OnRefused = (request: FastifyRequest, reply: FastifyReply, decision: Decision) => unknown;
type Args = [request: FastifyRequest, reply: FastifyReply];
type Next = Parameters<Hook>[2];

declare module 'fastify' {
  interface FastifyRequest {
    /** The decision of the latest `limitRequests` that the request has passed. */
    rateLimit?: Decision;
  }
}

const FASTIFY: Framework<Args> = {
  name: 'Fastify',
  addressOf: (request) => request.ip,
  addressWith: (request, headers) =>
    Object.create(request, { raw: { value: { headers, socket: request.raw.socket } } }).ip,
  rawOf: ([request, reply]) => ({ req: request.raw, res: reply.raw }),
  expose(request, decision) {
    request.rateLimit = decision;
  },
  setStatus(status, [, reply]) {
    reply.raw.statusCode = status;
  },
  setHeader: (name, value, [, reply]) => reply.header(name, value),
  appendItems(policy, state, [, reply]) {
    append(reply, 'ratelimit-policy', policy);
    append(reply, 'ratelimit', state);
  },
};

function append(reply: FastifyReply, name: string, value: string): void {
  const earlier = reply.getHeader(name);
  reply.header(name, earlier === undefined ? value : `${earlier}, ${value}`);
}

/**
 * Answers 429 to a client over its limit. It is a plugin, for the routes of the instance that it is
 * registered on, and also a hook for one route. The default key is `request.ip`, so behind a proxy,
 * set `trustProxy`.
 *
 * @example
 * app.register(limitRequests(limiter, { key: (request) => request.user?.id }));
 * app.post('/login', { onRequest: limitRequests(logins) }, login);
 */
export function limitRequests(
  limiter: AnyLimiter,
  options: LimitRequestsOptions<FastifyRequest, OnRefused, Args> = {},
): FastifyPluginCallback & Hook {
  const requests = new RequestLimiter(limiter, options, FASTIFY);
  const { key, cost, limit, ignore, onRefused } = options;

  function markRefused(reply: FastifyReply, { retryAfter }: Verdict): void {
    reply.code(REFUSAL_STATUS);
    if (retryAfter !== undefined) reply.header('retry-after', retryAfter);
  }

  async function refuse(reply: FastifyReply, verdict: Verdict) {
    markRefused(reply, verdict);
    if (onRefused && (await answers(onRefused, reply, verdict.decision))) return;
    if (!reply.sent) reply.type(REFUSAL_TYPE).send(REFUSAL_TEXT);
  }

  function apply(args: Args, next: Next, verdict: Verdict | undefined): void {
    if (verdict) requests.setHeaders(args, verdict);
    if (verdict?.decision.allowed !== false) next();
    else refuse(args[1], verdict).catch((error) => next(toError(error)));
  }

  const hook: Hook = (request, reply, next) => {
    const args: Args = [request, reply];
    const verdict = requests.judge(args);
    if (verdict === undefined || 'decision' in verdict) apply(args, next, verdict);
    else verdict.then((settled) => apply(args, next, settled)).catch(next);
  };

  /** For a request that an earlier hook has answered, as with a 401. Gives the payload to send. */
  async function judgeAnswered(args: Args, payload: unknown): Promise<unknown> {
    const verdict = await requests.judge(args);
    if (verdict) requests.setHeaders(args, verdict);
    if (verdict?.decision.allowed !== false) return payload;
    (payload as Partial<Readable> | null)?.destroy?.();
    const [, reply] = args;
    markRefused(reply, verdict);
    reply.type(REFUSAL_TYPE).removeHeader('content-length').removeHeader('content-encoding');
    return REFUSAL_TEXT;
  }

  function install(app: FastifyInstance): void {
    // A function may read what any hook sets, such as the user.
    const waits = [key, cost, limit, ignore].some((option) => typeof option === 'function');
    if (waits) afterOtherHooks(app, hook, judgeAnswered);
    else app.addHook('onRequest', hook);
  }

  const either = (first: FastifyInstance | FastifyRequest, second: unknown, done: Next) => {
    if (!('addHook' in first)) return hook(first, second as FastifyReply, done);
    install(first);
    done();
  };
  return unscoped('tallyring-limit', either) as typeof either;
}

/** Watches `send`, because `reply.sent` stays false while an async `onSend` hook runs. */
async function answers(onRefused: OnRefused, reply: FastifyReply, decision: Decision) {
  const { send } = reply;
  let answered = false;
  reply.send = (...payload) => {
    answered = true;
    return send.apply(reply, payload);
  };
  const result = onRefused(reply.request, reply, decision);
  // A reply is a thenable that waits for its own end, and `reply.code(503)` returns it unsent.
  if (result !== reply) await result;
  return answered;
}
