// The same small API in each framework: three routers nested under /orgs/:org.
import { createServer } from 'node:http';

const RESOURCES = ['/users', '/teams', '/repos'];

export async function expressServer(middleware) {
  const { default: express } = await import('express');
  const orgs = express.Router();
  for (const resource of RESOURCES) {
    const router = express.Router().get('/:id', (req, res) => res.json({ id: req.params.id }));
    orgs.use(resource, router);
  }
  return createServer(express().use(middleware).use('/orgs/:org', orgs));
}

export async function koaServer(middleware) {
  const { default: Koa } = await import('koa');
  const { default: Router } = await import('@koa/router');
  const orgs = new Router({ prefix: '/orgs/:org' });
  for (const resource of RESOURCES) {
    const router = new Router().get('/:id', (ctx) => {
      ctx.body = { id: ctx.params.id };
    });
    orgs.use(resource, router.routes());
  }
  return createServer(new Koa().use(middleware).use(orgs.routes()).callback());
}

/** `install` adds the plugin or hook under test. */
export async function fastifyServer(install) {
  const { default: fastify } = await import('fastify');
  const app = fastify();
  install(app);
  for (const resource of RESOURCES) {
    app.register(async (scope) => scope.get('/:id', async ({ params }) => ({ id: params.id })), {
      prefix: `/orgs/:org${resource}`,
    });
  }
  await app.ready();
  return app.server;
}
