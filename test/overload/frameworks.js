// The same app in each framework. `handle(name)` serves `/<name>`, for any method, after a JSON body parser.
// With `shed`, those options' `shedLoad` comes between the counter and the parser.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { getRequestListener } from '@hono/node-server';
import Router from '@koa/router';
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

const NAMES = ['burn', 'slow', 'health'];

export function burn(ms) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

const middlewareOf = ({ countRequests, shedLoad }, { tally, shed }) => [
  countRequests(tally),
  ...(shed ? [shedLoad(tally, shed)] : []),
];

const onExpress = (express) => ({
  ...forExpress,
  header: (req, name) => req.get(name),
  build({ handle, ...options }) {
    const app = express().use(middlewareOf(forExpress, options), express.json());
    for (const name of NAMES)
      app.all(`/${name}`, async (_req, res) => res.send(await handle(name)));
    return createServer(app);
  },
});

const onKoa = (Koa) => ({
  ...forKoa,
  header: (ctx, name) => ctx.get(name),
  build({ handle, ...options }) {
    const [app, router] = [Object.assign(new Koa(), { silent: true }), new Router()];
    for (const each of middlewareOf(forKoa, options)) app.use(each);
    app.use((ctx, next) => (ctx.method === 'POST' ? json(ctx.req).then(next) : next()));
    for (const name of NAMES)
      router.all(`/${name}`, async (ctx) => Object.assign(ctx, { body: await handle(name) }));
    return createServer(app.use(router.routes()).callback());
  },
});

const onHono = (Hono) => ({
  ...forHono,
  header: (c, name) => c.req.header(name),
  build({ handle, ...options }) {
    const app = new Hono().use(...middlewareOf(forHono, options));
    app.use((c, next) => (c.req.method === 'POST' ? c.req.json().then(next) : next()));
    for (const name of NAMES) app.all(`/${name}`, async () => new Response(await handle(name)));
    return createServer(getRequestListener(app.fetch));
  },
});

export const FRAMEWORKS = Object.entries({
  'Express 5': onExpress(express5),
  'Express 4': onExpress(express4),
  'Koa 3': onKoa(Koa3),
  'Koa 2': onKoa(Koa2),
  'Hono 5': onHono(Hono5),
  'Hono 4': onHono(Hono4),
  Fastify: {
    ...forFastify,
    header: (request, name) => request.headers[name],
    async build({ handle, ...options }) {
      const app = fastify();
      for (const each of middlewareOf(forFastify, options)) app.register(each);
      await app.after();
      for (const name of NAMES) app.all(`/${name}`, async () => handle(name));
      await app.ready();
      return app.server;
    },
  },
});
