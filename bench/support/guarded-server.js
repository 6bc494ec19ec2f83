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

let blockSize = 100;
/** The CPU of each block of requests: with a feature off at even places, and on at odd ones. */
let blocks = [];

/** Has a feature on for every other block, so that one process is its own baseline. */
function byTurns({ middleware, turn }) {
  let [requests, since, isOn] = [0, cpuTime(), true];
  return (req, res, next) => {
    if (isOn && middleware) middleware(req, res, next);
    else next();
    if (isOn !== (blocks.length % 2 === 1)) {
      isOn = !isOn;
      turn?.(isOn);
    }
    if (++requests < blockSize) return;
    const now = cpuTime();
    blocks.push((now - since) / requests);
    [requests, since] = [0, now];
  };
}

/** They have no off switch of their own. */
function turnLoopFigures(on) {
  const monitor = tallyState(tally).monitor();
  if (on) monitor.start();
  else monitor.stop();
}

const SERVERS = {
  async Express() {
    const { countRequests, shedLoad } = await import('tallyring/express');
    const app = (await import('express')).default().use(countRequests(tally));
    if (guard === 'shedLoad') app.use(shedLoad(tally, { key }));
    if (guard === 'shedLoad by turns') app.use(byTurns({ middleware: shedLoad(tally, { key }) }));
    if (guard === 'loop figures by turns') app.use(byTurns({ turn: turnLoopFigures }));
    if (guard === 'nothing by turns') app.use(byTurns({}));
    if (guard === 'no guard') app.use((_req, _res, next) => next());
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

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const QUESTIONS = {
  begin(size) {
    [blockSize, blocks] = [size, []];
    return true;
  },
  /** `median` suits a steady cost: a full collection outweighs hundreds of blocks. `total` has bursts too. */
  turns() {
    // The first pair began before the load did.
    const pairs = blocks.slice(2, blocks.length - (blocks.length % 2));
    const [off, on] = [0, 1].map((side) => pairs.filter((_, at) => at % 2 === side));
    const ratios = on.map((cpu, at) => cpu / off[at]).sort((a, b) => a - b);
    return {
      median: ratios[ratios.length >> 1],
      total: sum(on) / sum(off),
      cpu: sum(off) / off.length,
    };
  },
  heap: () => globalThis.gc() ?? process.memoryUsage().heapUsed,
};
process.on('message', ([question, ...args]) => process.send(QUESTIONS[question](...args)));
process.send(server.address().port);
