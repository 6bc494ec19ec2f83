import { createServer } from 'node:http';
import { createTally } from 'tallyring';
import * as forExpress from 'tallyring/express';
import * as forKoa from 'tallyring/koa';
import { underLoad } from './support/http-server.js';

export const title = 'what does a flood of 404s or early 401s cost, in an app of 100 routes?';

export const rounds = 5;
export const warmUps = 1;

/** The routes that the load asks for come last, and all share a start with a parameter in it. */
const RESOURCES = [...Array.from({ length: 97 }, (_, n) => `kind${n}`), 'users', 'teams', 'repos'];

/** Fastify and Hono match the route before any middleware runs, so a flood costs them no search. */
const APPS = {
  async Express(tally, refusing) {
    const { default: express } = await import('express');
    const app = express();
    if (tally) app.use(forExpress.countRequests(tally));
    app.use((_req, res, next) => (refusing ? res.sendStatus(401) : next()));
    for (const name of RESOURCES) app.get(`/orgs/:org/${name}/:id`, (_req, res) => res.end());
    return createServer(app);
  },
  async Koa(tally, refusing) {
    const { default: Koa } = await import('koa');
    const { default: Router } = await import('@koa/router');
    const [app, router] = [new Koa(), new Router()];
    if (tally) app.use(forKoa.countRequests(tally));
    app.use((ctx, next) => (refusing ? Object.assign(ctx, { status: 401 }) : next()));
    for (const name of RESOURCES) router.get(`/orgs/:org/${name}/:id`, () => {});
    return createServer(app.use(router.routes()).callback());
  },
};

async function flood(framework, status, tally) {
  function counted() {
    const misnamed = ({ route }) => (route === '(unmatched)') !== (status === 404);
    if (tally.series().some(misnamed)) throw new Error('The flood has the wrong routes');
    return tally.counts().total;
  }
  const server = await APPS[framework](tally, status === 401);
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
    [name, () => flood(framework, status, createTally())],
  ]),
);

/** Each pair takes turns on one core, so that its drift in speed falls on both. */
export const together = FLOODS.map(({ name }) => [`${name} bare`, name]);

export const rows = FLOODS.map(({ name, atMost }) => ({
  label: `${name}: CPU with the middleware ÷ without`,
  value: (round) => round[name] / round[`${name} bare`],
  atMost,
}));
