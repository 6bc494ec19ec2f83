// The process of a server whose routes can serve about 200 requests a second, behind one guard.
// Usage: guarded-server.js <Express | Fastify> <guard>
import './steady-ticks.js';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { tallyState } from '@tallyring/core/internal';
import { createTally } from 'tallyring';

const [framework, guard] = process.argv.slice(2);
const tally = createTally();
const key = (request) => request.headers['x-tenant'];

function burn(ms) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

const pool = { free: 10, waiting: [] };
async function query(ms) {
  if (pool.free > 0) pool.free--;
  else await new Promise((resolve) => pool.waiting.push(resolve));
  await sleep(ms);
  if (pool.waiting.length > 0) pool.waiting.shift()();
  else pool.free++;
}

/** Each is given the path's number. */
const ROUTES = {
  before: (ms) => burn(ms),
  after: (ms) => sleep(1).then(() => burn(ms)),
  later: (ms) => sleep(10).then(() => burn(ms)),
  pool: query,
  wait: sleep,
  async awaits(count) {
    for (let each = 0; each < count; each++) await undefined;
  },
};

function stream(res) {
  res.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 0\n\n');
  const timer = setInterval(() => res.write('data: 1\n\n'), 1000);
  res.on('close', () => clearInterval(timer));
}

function cpuTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

const BLOCK = 25;
/** The CPU of each block of requests: without the middleware at even places, and with it at odd ones. */
const blocks = [];

/** Leaves the middleware out of every other block, so that one process is its own baseline. */
function byTurns(middleware) {
  let [requests, since] = [0, cpuTime()];
  return (req, res, next) => {
    if (blocks.length % 2 === 1) middleware(req, res, next);
    else next();
    if (++requests % BLOCK > 0) return;
    const now = cpuTime();
    blocks.push(now - since);
    since = now;
  };
}

const SERVERS = {
  async Express() {
    const { countRequests, shedLoad } = await import('tallyring/express');
    const app = (await import('express')).default().use(countRequests(tally));
    if (guard === 'shedLoad') app.use(shedLoad(tally, { key }));
    if (guard === 'shedLoad by turns') app.use(byTurns(shedLoad(tally, { key })));
    if (guard.startsWith('no ')) app.use((_req, _res, next) => next());
    if (guard === 'toobusy-js') {
      const { default: toobusy } = await import('toobusy-js');
      app.use((_req, res, next) => (toobusy() ? res.status(503).end() : next()));
    }
    if (guard === 'overload-protection') {
      app.use((await import('overload-protection')).default('express'));
    }
    for (const [name, work] of Object.entries(ROUTES)) {
      app.get(`/${name}/:ms`, async (req, res) => {
        const done = work(Number(req.params.ms));
        if (done) await done;
        res.end('ok');
      });
    }
    return createServer(app.get('/stream', (_req, res) => stream(res)));
  },

  async Fastify() {
    const { countRequests, shedLoad } = await import('tallyring/fastify');
    const app = (await import('fastify')).default().register(countRequests(tally));
    if (guard === 'shedLoad') app.register(shedLoad(tally, { key }));
    if (guard === '@fastify/under-pressure') {
      // It has no default threshold. This one is `maxWait`'s default.
      app.register(import('@fastify/under-pressure'), { maxEventLoopDelay: 100 });
    }
    await app;
    for (const [name, work] of Object.entries(ROUTES)) {
      app.get(`/${name}/:ms`, async ({ params }) => {
        await work(Number(params.ms));
        return 'ok';
      });
    }
    await app.get('/stream', (_request, reply) => stream(reply.hijack().raw)).ready();
    return app.server;
  },
};

const server = Object.assign(await SERVERS[framework](), { keepAliveTimeout: 0 });
await once(server.listen({ port: 0, host: '127.0.0.1' }), 'listening');
process.on('disconnect', () => process.exit());
// They have no off switch, and begin with the first request.
if (guard === 'no loop figures') server.once('request', () => tallyState(tally).monitor().stop());

const QUESTIONS = {
  cpu: cpuTime,
  /** The median, because a full garbage collection falls on one block and outweighs hundreds. */
  turns() {
    const pairs = blocks.splice(0, blocks.length - (blocks.length % 2));
    const ratios = pairs.flatMap((cpu, at) => (at % 2 === 1 ? [cpu / pairs[at - 1]] : []));
    return ratios.sort((a, b) => a - b)[ratios.length >> 1];
  },
  heap: () => globalThis.gc() ?? process.memoryUsage().heapUsed,
};
process.on('message', (question) => process.send(QUESTIONS[question]()));
process.send(server.address().port);
