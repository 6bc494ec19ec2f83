// The same small API in each framework: as one route, or as three routers nested under /orgs/:org.
import { createServer } from 'node:http';

const ROUTE = '/orgs/:org/:resource/:id';
const RESOURCES = ['/users', '/teams', '/repos'];

export async function expressServer(middleware, { nested = true } = {}) {
  const { default: express } = await import('express');
  const app = express().use(middleware);
  const handle = (req, res) => res.json({ id: req.params.id });
  if (!nested) return createServer(app.get(ROUTE, handle));
  const orgs = express.Router();
  for (const resource of RESOURCES) orgs.use(resource, express.Router().get('/:id', handle));
  return createServer(app.use('/orgs/:org', orgs));
}

export async function koaServer(middleware, { nested }) {
  const { default: Koa } = await import('koa');
  const { default: Router } = await import('@koa/router');
  const handle = (ctx) => {
    ctx.body = { id: ctx.params.id };
  };
  const router = nested ? new Router({ prefix: '/orgs/:org' }) : new Router().get(ROUTE, handle);
  for (const resource of nested ? RESOURCES : []) {
    router.use(resource, new Router().get('/:id', handle).routes());
  }
  return createServer(new Koa().use(middleware).use(router.routes()).callback());
}

export async function fastifyServer(plugin, { nested }) {
  const { default: fastify } = await import('fastify');
  const app = fastify().register(plugin);
  const handle = async ({ params }) => ({ id: params.id });
  if (!nested) app.get(ROUTE, handle);
  for (const resource of nested ? RESOURCES : []) {
    app.register(async (scope) => scope.get('/:id', handle), { prefix: `/orgs/:org${resource}` });
  }
  await app.ready();
  return app.server;
}
