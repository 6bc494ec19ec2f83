// Fastify runs a route's own hooks after its instance's, and has no public way to come after those.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

export type Hook = (
  request: FastifyRequest,
  reply: FastifyReply,
  next: (error?: Error) => void,
) => void;

/** Each route has lists of its own, which are `null` if empty. */
type RouteHooks = Record<'preParsing' | 'preValidation' | 'preHandler', Hook[] | null> & {
  onRequest: Hook[];
};

let contextKey: symbol | undefined;

function hooksOf(request: FastifyRequest): RouteHooks | undefined {
  contextKey ??= Object.getOwnPropertySymbols(request).find(
    (symbol) => symbol.description === 'fastify.context',
  );
  return contextKey && (request as unknown as Record<symbol, RouteHooks>)[contextKey];
}

/**
 * Runs `hook` after every other hook that comes before the handler: so before the body is read, if
 * they are all `onRequest` hooks. A request that is answered sooner goes to `missed`, in `onSend`.
 */
export function afterOtherHooks(
  app: FastifyInstance,
  hook: Hook,
  missed: (args: [FastifyRequest, FastifyReply], payload: unknown) => Promise<unknown>,
): void {
  const extended = new WeakSet<RouteHooks>();
  const waiting = new WeakSet<FastifyRequest>();
  const last: Hook = (request, reply, next) => {
    if (waiting.delete(request)) hook(request, reply, next);
    else next();
  };

  app.addHook('onRequest', (request, reply, next) => {
    const hooks = hooksOf(request);
    if (hooks === undefined) return hook(request, reply, next);
    if (!extended.has(hooks)) {
      extended.add(hooks);
      const { onRequest, preParsing, preValidation, preHandler } = hooks;
      if (preParsing ?? preValidation ?? preHandler)
        hooks.preHandler = [...(preHandler ?? []), last];
      // In place, because this request is going through the list.
      else onRequest.push(last);
    }
    waiting.add(request);
    next();
  });

  app.addHook('onSend', (request, reply, payload, done) => {
    if (waiting.delete(request))
      missed([request, reply], payload).then((sent) => done(null, sent), done);
    else done(null, payload);
  });
}
