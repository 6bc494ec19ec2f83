// The same app in each framework: the given `[limiter, options]` pairs, then a handler of `/`.
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import express5 from 'express';
import express4 from 'express4';
import fastify from 'fastify';
import { Hono as Hono5 } from 'hono';
import { Hono as Hono4 } from 'hono4';
import Koa3 from 'koa';
import Koa2 from 'koa2';
import * as forExpress from 'tallyring/express';
import * as forFastify from 'tallyring/fastify';
import * as forHono from 'tallyring/hono';
import * as forKoa from 'tallyring/koa';

/** A handler gives a body or a status. */
const answerOf = (result) => (typeof result === 'number' ? [result, 'status'] : [200, result]);

/** A limit that is given twice is one middleware. */
function middlewareOf({ limitRequests }, limits) {
  const made = new Map(limits.map((limit) => [limit, limitRequests(...limit)]));
  return limits.map((limit) => made.get(limit));
}

const onExpress = (express) => ({
  ...forExpress,
  header: (req, name) => req.get(name),
  statusOf: (_req, res) => res.statusCode,
  answer: (_req, res, { policy }) => void res.status(503).send(policy),
  build(limits, handle, { trustProxy = false } = {}) {
    const app = express()
      .set('trust proxy', trustProxy === 'one' ? 1 : trustProxy)
      .set('env', 'test');
    for (const middleware of middlewareOf(forExpress, limits)) app.use(middleware);
    return createServer(
      app.get('/', async (req, res) => {
        const [status, body] = answerOf(await handle(req.rateLimit, req));
        res.status(status).send(body);
      }),
    );
  },
});

const onKoa = (Koa) => ({
  ...forKoa,
  header: (ctx, name) => ctx.get(name),
  statusOf: (ctx) => ctx.status,
  answer: (ctx, { policy }) => void Object.assign(ctx, { status: 503, body: policy }),
  build(limits, handle, { trustProxy = false } = {}) {
    const app = Object.assign(
      new Koa({ proxy: trustProxy, maxIpsCount: Number(trustProxy === 'one') }),
      { silent: true },
    );
    for (const middleware of middlewareOf(forKoa, limits)) app.use(middleware);
    app.use(async (ctx) => {
      [ctx.status, ctx.body] = answerOf(await handle(ctx.state.rateLimit, ctx));
    });
    return createServer(app.callback());
  },
});

const onHono = (Hono) => ({
  ...forHono,
  trustsNoProxy: true,
  header: (c, name) => c.req.header(name),
  statusOf: (c) => c.res.status,
  answer: (_c, { policy }) => new Response(policy, { status: 503 }),
  build(limits, handle) {
    const app = new Hono().onError((_error, c) => c.text('failed', 500));
    for (const middleware of middlewareOf(forHono, limits)) app.use(middleware);
    app.get('/', async (c) => {
      const [status, body] = answerOf(await handle(c.get('rateLimit'), c));
      return new Response(body, { status });
    });
    return createServer(getRequestListener(app.fetch));
  },
});

export const FRAMEWORKS = {
  'Express 5': onExpress(express5),
  'Express 4': onExpress(express4),
  'Koa 3': onKoa(Koa3),
  'Koa 2': onKoa(Koa2),
  'Hono 5': onHono(Hono5),
  'Hono 4': onHono(Hono4),
  Fastify: {
    ...forFastify,
    header: (request, name) => request.headers[name],
    statusOf: (_request, reply) => reply.statusCode,
    answer: (_request, reply, { policy }) => void reply.code(503).send(policy),
    async build(limits, handle, { trustProxy = false } = {}) {
      const app = fastify({ trustProxy: trustProxy === 'one' ? '127.0.0.1' : trustProxy });
      // As compression does, this keeps a reply unsent for a while after `send`.
      app.addHook('onSend', () => new Promise((resolve) => setImmediate(resolve)));
      for (const middleware of middlewareOf(forFastify, limits)) app.register(middleware);
      app.get('/', async (request, reply) => {
        const [status, body] = answerOf(await handle(request.rateLimit, request));
        reply.code(status);
        return body;
      });
      await app.ready();
      return app.server;
    },
  },
};
