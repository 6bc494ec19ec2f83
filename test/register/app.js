// Usage: node app.js <kind>. Each kind serves /orgs/:org/users/:id, and knows nothing of tallyring.
import cluster from 'node:cluster';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import * as http2 from 'node:http2';
import * as net from 'node:net';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

const load = async (name) => (await import(name)).default;

async function expressApp(name = 'express') {
  const express = await load(name);
  const users = express.Router().get('/:id', (req, res, next) => {
    if (req.query.fail) return next(Object.assign(new Error('Planned'), { status: 503 }));
    res.send(`${process.pid}`);
    next();
  });
  const app = express().set('env', 'test');
  app.use((req, res, next) => (req.query.refuse ? res.sendStatus(401) : next()));
  app.use('/orgs/:org', express().use('/users', users));
  app.get('/exit', (_req, res) => res.on('close', () => process.exit()).end());
  app.get('/block', (req) => {
    console.log('blocked');
    while (!existsSync(req.query.until));
    req.res.end();
  });
  return app.get(/^\/orgs\//, () => {});
}

async function koaApp(name) {
  const [Koa, Router] = [await load(name), await load('@koa/router')];
  const router = new Router({ prefix: '/orgs/:org' }).get('/users/:id', (ctx) => {
    ctx.assert(!ctx.query.fail, 503);
    ctx.body = 'ok';
  });
  return Object.assign(new Koa(), { silent: true })
    .use((ctx, next) => (ctx.query.refuse ? ctx.throw(401) : next()))
    .use(router.routes());
}

async function fastifyServer() {
  const app = (await load('fastify'))();
  app.addHook('onRequest', async ({ query }, reply) => query.refuse && reply.code(401).send());
  app.get('/orgs/:org/users/:id', ({ query }, reply) => reply.code(query.fail ? 503 : 200).send());
  await app.inject('/orgs/not/users/served');
  return app.server;
}

async function nestServer(name) {
  const { ServiceUnavailableException } = await import('@nestjs/common');
  const { createNestApp, NESTS } = await import('../http/support/nest.js');
  const answer = (req, res) =>
    req.query.fail ? Promise.reject(new ServiceUnavailableException()) : res.send('ok');
  const app = await createNestApp(NESTS[name], {
    middleware: (req, res, next) =>
      req.originalUrl.includes('refuse') ? res.writeHead(401).end() : next(),
    routes: [['Get', '/orgs/:org/users/:id', answer]],
  });
  await app.init();
  await app.getHttpAdapter().getInstance().ready?.();
  return app.getHttpServer();
}

const hello = (_req, res) => res.end('hello');
const handTo = (server) => net.createServer((socket) => server.emit('connection', socket));

const SERVERS = {
  'Express 5': async () => createServer(await expressApp()),
  'Express 4': async () => createServer(await expressApp('express4')),
  async 'Express behind a function'() {
    const app = await expressApp();
    return createServer((req, res) => app(req, res));
  },
  async 'Express with a sub-app on a router, behind a function'() {
    const express = await load('express');
    const users = express().get('/users/:id', ({ query, res }) =>
      res.sendStatus(query.fail ? 503 : 200),
    );
    const app = express()
      .use((req, res, next) => (req.query.refuse ? res.sendStatus(401) : next()))
      .use(express.Router().use('/orgs/:org', users));
    return createServer((req, res) => app(req, res));
  },
  async 'Express after another app'() {
    const first = (await load('express'))().use('/orgs', (_req, _res, next) => next());
    const app = await expressApp();
    return createServer((req, res) => first(req, res, () => app(req, res)));
  },
  async 'Koa after an Express app'() {
    const first = (await load('express'))().use('/orgs', (_req, _res, next) => next());
    const app = await koaApp('koa');
    app.middleware.unshift((ctx, next) =>
      new Promise((done) => first(ctx.req, ctx.res, done)).then(next),
    );
    return createServer(app.callback());
  },
  async 'a page in Koa'() {
    const router = new (await load('@koa/router'))().all('/*rest', (ctx) => {
      ctx.req[Symbol.for('NextInternalRequestMeta')] = { invokeOutput: '/orgs/[org]' };
      ctx.body = 'page';
    });
    return createServer(new (await load('koa'))().use(router.routes()).callback());
  },
  'Koa 3': async () => createServer((await koaApp('koa')).callback()),
  'Koa 2': async () => createServer((await koaApp('koa2')).callback()),
  Fastify: fastifyServer,
  'NestJS on Express': () => nestServer('NestJS on Express'),
  'NestJS on Fastify': () => nestServer('NestJS on Fastify'),
  plain: () => createServer(hello),
  http2: () => http2.createServer(hello),
  sticky: () => handTo(createServer(hello)),
  'sticky http2': () => handTo(http2.createServer(hello)),
  async adapter() {
    const { tally } = await import('tallyring/register');
    const { countRequests } = await import('tallyring/express');
    const app = (await load('express'))().use(countRequests(tally, { key: () => 'acme' }));
    app.get('/top', (_req, res) => res.json(tally.top('1m').keys));
    return createServer(app.use(await expressApp()));
  },
};

async function serve(kind) {
  const server = await SERVERS[kind]();
  if (process.env.IMPORT_LATE) await import('tallyring/register');
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** Listens on tallyring's port, once that serves. */
async function takePort() {
  const port = Number(process.env.TALLYRING_PORT);
  while (!(await fetch(`http://127.0.0.1:${port}/metrics`).catch(() => {})));
  await once(createServer(hello).listen(port, '127.0.0.1'), 'listening');
}

const RUNS = {
  async cluster() {
    if (cluster.isWorker) return void (await serve('Express 5'));
    const listening = await Promise.all([1, 2, 3].map(() => once(cluster.fork(), 'listening')));
    return listening[0][0].port;
  },
  async 'cluster with a serving primary'() {
    if (cluster.isWorker) return void (await fetch(`http://127.0.0.1:${await serve('plain')}`));
    const port = await serve('Express 5');
    cluster.fork();
    return port;
  },
  async threads() {
    if (workerData === 'serves') return serve('Express 5');
    if (!isMainThread) return void setInterval(() => {}, 1000);
    const start = (job) => new Worker(import.meta.filename, { workerData: job, argv: ['threads'] });
    await Promise.all(Array.from({ length: 4 }, () => once(start('idles'), 'online')));
    start('serves');
  },
  async 'an eval thread'() {
    const code = `const server = require('node:http').createServer((_req, res) => res.end());
      server.listen(0, '127.0.0.1', () => console.log('listening on ' + server.address().port));`;
    await once(new Worker(code, { eval: true, execArgv: [] }), 'online');
  },
  async 'an app'() {
    const port = await serve('plain');
    await takePort();
    return port;
  },
  async 'a worker thread'() {
    if (!isMainThread) return takePort().then(() => workerData);
    new Worker(import.meta.filename, {
      workerData: await serve('plain'),
      argv: process.argv.slice(2),
    });
  },
  async "a cluster's primary"() {
    if (cluster.isWorker) return void (await serve('plain'));
    const [{ port }] = await once(cluster.fork(), 'listening');
    await takePort();
    return port;
  },
};

const [kind] = process.argv.slice(2);
const port = await (RUNS[kind] ?? serve)(kind);
if (port) console.log(`listening on ${port}`);
