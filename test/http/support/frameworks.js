// The same app in every framework. Each builder takes:
//   mountings  [tally, options] for each time that the counter is mounted
//   handle     the (req, res) handler of /orgs/:org/users/:id, for any method
//   before     an async (req, res) step above the counter
// and gives a server that is not yet listening. `/orgs/:org/users/:id/fail` rejects with a 503.
import { createServer } from 'node:http';
import Router from '@koa/router';
import express5 from 'express';
import express4 from 'express4';
import express4Oldest from 'express4-oldest';
import express5OldRouter from 'express5-old-router';
import fastify from 'fastify';
import Koa3 from 'koa';
import Koa2 from 'koa2';
import { instrument } from 'tallyring';
import * as forExpress from 'tallyring/express';
import * as forFastify from 'tallyring/fastify';
import * as forKoa from 'tallyring/koa';

export const ROUTE = '/orgs/:org/users/:id';

export const EXPRESSES = {
  'Express 4.18': express4Oldest,
  'Express 4': express4,
  'Express 5 on router 2.2': express5OldRouter,
  'Express 5': express5,
};
export const KOAS = { 'Koa 2': Koa2, 'Koa 3': Koa3 };

const failure = () => Object.assign(new Error('Planned'), { status: 503 });

function buildExpress(express, { mountings, handle, before }) {
  const app = express().set('env', 'test');
  if (before) app.use((req, res, next) => before(req, res).then(() => next()));
  for (const mounting of mountings) app.use(forExpress.countRequests(...mounting));
  const users = express.Router();
  users.all('/:id', (req, res) => handle(req, res));
  users.get('/:id/fail', (_req, _res, next) => Promise.reject(failure()).catch(next));
  return createServer(app.use('/orgs/:org', express.Router().use('/users', users)));
}

function buildKoa(Koa, { mountings, handle, before }) {
  const app = Object.assign(new Koa(), { silent: true });
  if (before) app.use((ctx, next) => before(ctx.req, ctx.res).then(next));
  for (const mounting of mountings) app.use(forKoa.countRequests(...mounting));
  const users = new Router();
  users.all('/:id', (ctx) => {
    Object.assign(ctx, { status: 200, respond: false });
    handle(ctx.req, ctx.res);
  });
  users.get('/:id/fail', () => Promise.reject(failure()));
  const orgs = new Router().use('/users', users.routes());
  return createServer(app.use(new Router().use('/orgs/:org', orgs.routes()).routes()).callback());
}

async function buildFastify({ mountings, handle, before }) {
  const app = fastify({ routerOptions: { caseSensitive: false, ignoreTrailingSlash: true } });
  if (before) app.addHook('onRequest', (request, reply) => before(request.raw, reply.raw));
  for (const mounting of mountings) app.register(forFastify.countRequests(...mounting));
  async function users(scope) {
    scope.all('/:id', (request, reply) => {
      handle(request.raw, reply.hijack().raw);
    });
    scope.get('/:id/fail', () => Promise.reject(failure()));
  }
  app.register(async (orgs) => orgs.register(users, { prefix: '/users' }), {
    prefix: '/orgs/:org',
  });
  await app.ready();
  return app.server;
}

function buildPlain({ mountings, handle }) {
  function routeOf({ url }) {
    const match = /^\/orgs\/[^/]+\/users\/[^/?]+(\/fail)?\/?(\?|$)/i.exec(url);
    return match ? ROUTE + (match[1] ?? '') : undefined;
  }
  const server = createServer((req, res) => {
    const route = routeOf(req);
    if (route === ROUTE) handle(req, res);
    else res.writeHead(route ? 503 : 404).end();
  });
  for (const [tally] of mountings) instrument(server, tally, { route: routeOf });
  return server;
}

const each = (versions, build) =>
  Object.entries(versions).map(([name, framework]) => [name, (app) => build(framework, app)]);

export const ADAPTERS = [
  ...each(EXPRESSES, buildExpress),
  ...each(KOAS, buildKoa),
  ['Fastify 5', buildFastify],
];
export const SERVERS = [...ADAPTERS, ['node:http', buildPlain]];
