import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createTally } from 'tallyring';
import * as forExpress from 'tallyring/express';
import * as forFastify from 'tallyring/fastify';
import * as forKoa from 'tallyring/koa';
import { expressServer, fastifyServer, koaServer } from './support/http-apps.js';

const WARM_UP = 10_000;
const REQUESTS = 2500;

export const title = 'how much CPU does the middleware add to a request?';

/** Many short rounds, so that a contender and its baseline meet the same machine. */
export const rounds = 25;

/** A round gives this process's microseconds of CPU, user and system, a request. */
async function underLoad(server, tally) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const load = fork(new URL('support/http-load.js', import.meta.url));
  load.on('exit', () => process.exit(1));
  process.on('exit', () => load.kill());
  let sent = 0;

  async function measure(amount) {
    const before = process.cpuUsage();
    load.send({ port: server.address().port, amount });
    const [served] = await once(load, 'message');
    const { user, system } = process.cpuUsage(before);
    sent += amount;
    if (served !== amount) throw new Error(`${served} of ${amount} requests were served`);
    if (tally && tally.counts().total !== sent) throw new Error('The tally missed requests');
    return (user + system) / amount;
  }
  await measure(WARM_UP);
  return () => measure(REQUESTS);
}

async function withTally(build) {
  const tally = createTally();
  return underLoad(await build(tally), tally);
}

export const contenders = {
  expressEmpty: async () => underLoad(await expressServer((_req, _res, next) => next())),
  express: () => withTally((tally) => expressServer(forExpress.countRequests(tally))),
  async promBundle() {
    const { default: promBundle } = await import('express-prom-bundle');
    return underLoad(await expressServer(promBundle({ includeMethod: true, includePath: true })));
  },
  koaEmpty: async () => underLoad(await koaServer((_ctx, next) => next())),
  koa: () => withTally((tally) => koaServer(forKoa.countRequests(tally))),
  async fastifyEmpty() {
    const hook = (_request, _reply, next) => next();
    return underLoad(await fastifyServer((app) => app.addHook('onRequest', hook)));
  },
  fastify: () =>
    withTally((tally) => fastifyServer((app) => app.register(forFastify.countRequests(tally)))),
};

const FRAMEWORKS = { express: 'Express', koa: 'Koa', fastify: 'Fastify' };

export const rows = [
  {
    label: 'CPU added to an Express request ÷ what express-prom-bundle adds',
    value: (round) =>
      (round.express - round.expressEmpty) / (round.promBundle - round.expressEmpty),
    atMost: 0.25,
    goal: 0.05,
  },
  ...Object.entries(FRAMEWORKS).flatMap(([name, label]) => [
    {
      label: `${label}: CPU a request with an empty middleware`,
      value: (round) => round[`${name}Empty`],
      unit: 'µs',
    },
    {
      label: `${label}: CPU a request with the middleware ÷ with an empty one`,
      value: (round) => round[name] / round[`${name}Empty`],
      atMost: 1.05,
      goal: 1.01,
    },
  ]),
];
