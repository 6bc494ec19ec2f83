import { createServer } from 'node:http';
import { baseline } from './support/baseline.js';
import { underLoad } from './support/http-server.js';

export const title = 'what does a flood of 404s or early 401s cost, in an app of 100 routes?';

export const rounds = 5;
export const warmUps = 1;

/** The routes that the load asks for come last, and all share a start with a parameter in it. */
const RESOURCES = [...Array.from({ length: 97 }, (_, n) => `kind${n}`), 'users', 'teams', 'repos'];

/** Fastify and Hono match the route before any middleware runs, so a flood costs them no search. */
const APPS = {
  async Express(middleware, refusing) {
    const { default: express } = await import('express');
    const app = express();
    if (middleware) app.use(middleware);
    app.use((_req, res, next) => (refusing ? res.sendStatus(401) : next()));
    for (const name of RESOURCES) app.get(`/orgs/:org/${name}/:id`, (_req, res) => res.end());
    return createServer(app);
  },
  async Koa(middleware, refusing) {
    const { default: Koa } = await import('koa');
    const { default: Router } = await import('@koa/router');
    const [app, router] = [new Koa(), new Router()];
    if (middleware) app.use(middleware);
    app.use((ctx, next) => (refusing ? Object.assign(ctx, { status: 401 }) : next()));
    for (const name of RESOURCES) router.get(`/orgs/:org/${name}/:id`, () => {});
    return createServer(app.use(router.routes()).callback());
  },
};

const current = (name) => import(name ? `tallyring/${name}` : 'tallyring');

/** `load` imports core, or the package that it is given. Without it, nothing counts. */
async function flood(framework, status, load) {
  const tally = (await load?.())?.createTally();
  if (load && !tally) return undefined;
  const middleware = tally && (await load(framework.toLowerCase())).countRequests(tally);
  function counted() {
    const misnamed = ({ route }) => (route === '(unmatched)') !== (status === 404);
    if (tally.series().some(misnamed)) throw new Error('The flood has the wrong routes');
    return tally.counts().total;
  }
  const server = await APPS[framework](middleware, status === 401);
  const prefix = status === 404 ? '/orgs/scan' : '';
  return underLoad(server, { counted: tally && counted, status, prefix, seconds: 2 });
}

const FLOODS = [
  { framework: 'Express', status: 404, atMost: 1.21 },
  { framework: 'Express', status: 401, atMost: 1.18 },
  { framework: 'Koa', status: 404, atMost: 1.15 },
  { framework: 'Koa', status: 401, atMost: 1.11 },
].map((each) => ({ ...each, name: `${each.framework} ${each.status}` }));

export const contenders = Object.fromEntries(
  FLOODS.flatMap(({ name, framework, status }) => [
    [`${name} bare`, () => flood(framework, status)],
    [name, () => flood(framework, status, current)],
    [`${name} baseline`, () => flood(framework, status, baseline)],
  ]),
);

/** They take turns on one core, so that its drift in speed falls on all alike. */
export const together = FLOODS.map(({ name }) => [`${name} bare`, name, `${name} baseline`]);

export const rows = FLOODS.flatMap(({ name, atMost }) => [
  {
    label: `${name}: CPU with the middleware ÷ without`,
    value: (round) => round[name] / round[`${name} bare`],
    atMost,
  },
  {
    label: `${name}: the same for the baseline`,
    value: (round) => round[`${name} baseline`] / round[`${name} bare`],
  },
]);
