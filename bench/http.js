import './support/steady-ticks.js';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createTally } from 'tallyring';
import * as forExpress from 'tallyring/express';
import * as forFastify from 'tallyring/fastify';
import * as forKoa from 'tallyring/koa';
import { pinApart } from './support/cores.js';
import { expressServer, fastifyServer, koaServer } from './support/http-apps.js';

const REQUESTS = 20_000;

export const title = 'how much CPU does the middleware add to a request?';

export const rounds = 5;

/**
 * A core's speed drifts by more than the middleware costs, and so does one process from the next.
 * So the servers take turns on one core, at the scheduler's pace, and are new in each round.
 */
export const together = [
  ['expressEmpty', 'express', 'promBundle'],
  ['koaEmpty', 'koa'],
  ['fastifyEmpty', 'fastify', 'fastifyEmptyAgain'],
];

/** A round gives this process's microseconds of CPU, user and system, a request. */
async function underLoad(server, tally) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const load = fork(new URL('support/http-load.js', import.meta.url));
  load.on('exit', () => process.exit(1));
  process.on('exit', () => load.kill());
  pinApart(process.pid, load.pid);
  let sent = 0;

  return async () => {
    const before = process.cpuUsage();
    load.send({ port: server.address().port, amount: REQUESTS });
    const [served] = await once(load, 'message');
    const { user, system } = process.cpuUsage(before);
    sent += REQUESTS;
    if (served !== REQUESTS) throw new Error(`${served} of ${REQUESTS} requests were served`);
    if (tally && tally.counts().total !== sent) throw new Error('The tally missed requests');
    return (user + system) / REQUESTS;
  };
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
  fastifyEmptyAgain: () => contenders.fastifyEmpty(),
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
  {
    label: 'the noise: Fastify with an empty hook ÷ the same in another process',
    value: (round) => round.fastifyEmptyAgain / round.fastifyEmpty,
  },
];
