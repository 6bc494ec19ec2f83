// The usual request reuses its connection's record. These are the ways in which that could show.
import { Agent, createServer, OutgoingMessage, ServerResponse } from 'node:http';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import express from 'express';
import { createTally, instrument } from 'tallyring';
import { countRequests } from 'tallyring/express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectSeries, listen } from './support/client.js';
import { ROUTE, SERVERS } from './support/frameworks.js';

const nodeWriteHead = ServerResponse.prototype.writeHead;
const PATH = '/orgs/acme/users/7';

function oneConnection() {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  return { agent };
}

test.each(SERVERS)('%s: nothing is added to a request or its response', async (_name, build) => {
  async function shapesWith(mountings) {
    const seen = [];
    const handle = (req, res) => {
      seen.push([req, res], res.listenerCount('finish'), res.listenerCount('close'));
      res.end('hello');
    };
    const { send } = await listen(await build({ mountings, handle }));
    const options = oneConnection();
    for (let sent = 0; sent < 2; sent++) await send(PATH, options);
    const keysOf = (object) => Reflect.ownKeys(object).map(String).sort();
    return seen.map((each) => each.map?.(keysOf) ?? each);
  }
  const tally = createTally();
  expect(await shapesWith([[tally]])).toEqual(await shapesWith([]));
  await expectSeries(tally, { [`GET ${ROUTE} 200`]: 2 });
});

test('a request that reaches a mounting after its connection has moved on counts once in each tally', async () => {
  const [first, second] = [createTally(), createTally()];
  const held = [];
  const app = express()
    .use(countRequests(first, { ignore: (req) => req.url === '/ignored' }))
    .use((_req, res, next) => held.push(next) && res.end())
    .use(countRequests(first), countRequests(second), () => {});
  const { send } = await listen(createServer(app));
  const options = oneConnection();
  for (const path of ['/a', '/ignored', '/b']) await send(path, options);
  await expectSeries(first, { 'GET (unmatched) 200': 2 });
  for (const next of held) next();
  for (const tally of [first, second]) await expectSeries(tally, { 'GET (unmatched) 200': 3 });
});

test('a request whose body was broken off counts once, though it has lost its socket', async () => {
  const tally = createTally();
  const passed = [];
  const app = express()
    .use(countRequests(tally))
    .use(async (req, res, next) => {
      for await (const _chunk of req) break;
      res.on('close', next).sendStatus(413);
    })
    .use(countRequests(tally), (req) => passed.push(req.socket));
  const { send } = await listen(createServer(app));
  await send('/', { method: 'POST', body: 'large' });
  await expect.poll(() => passed).toEqual([null]);
  await expectSeries(tally, { 'POST (unmatched) 413': 1 });
});

test("one request's answers do not pass to the next on its connection", async () => {
  const tally = createTally({ labels: ['tenant'] });
  const server = createServer((_req, res) => res.end());
  const ifFirst = (answer) => (req) => req.url === '/first' && answer;
  const answers = { route: '/first', status: 500, key: 'client', labels: { tenant: 'acme' } };
  const options = Object.entries(answers).map(([name, answer]) => [name, ifFirst(answer)]);
  instrument(server, tally, Object.fromEntries(options));
  const { send } = await listen(server);
  const connection = oneConnection();
  await send('/first', { ...connection, method: 'POST' });
  await send('/second', connection);
  await expectSeries(tally, { 'POST /first 500': 1, 'GET (unmatched) 200': 1 });
  expect(tally.top('1m').keys).toMatchObject([{ key: 'client', count: 1 }]);
  expect(tally.stats('1m', { labels: { tenant: 'acme' } }).count).toBe(1);
});

test('a route that replies and passes on keeps its name when its first byte comes later', async () => {
  const tally = createTally();
  const app = express()
    .use(countRequests(tally))
    .get('/orders/:id', (_req, res, next) => next(void res.writeHead(200)))
    .get('/*rest', (_req, res) => res.end());
  const { send } = await listen(createServer(app));
  const options = oneConnection();
  for (const path of ['/orders/1', '/orders/2', '/other']) await send(path, options);
  await expectSeries(tally, { 'GET /orders/:id 200': 2, 'GET /*rest 200': 1 });
});

test('a route keeps its name where writeHead is a copy from before the middleware', async () => {
  const tally = createTally();
  const app = express()
    .use(countRequests(tally))
    .get('/orders/:id', (_req, res, next) => next(void res.writeHead(200)))
    .get('/*rest', (_req, res) => res.end());
  app.response.writeHead = nodeWriteHead;
  const { send } = await listen(createServer(app));
  await send('/orders/1');
  await expectSeries(tally, { 'GET /orders/:id 200': 1 });
});

test('a later patch of the inherited _storeHeader is called', async () => {
  const app = express()
    .use(countRequests(createTally()))
    .use((_req, res) => res.end());
  const { send } = await listen(createServer(app));
  await send('/');
  const patch = vi.spyOn(OutgoingMessage.prototype, '_storeHeader');
  onTestFinished(() => patch.mockRestore());
  await send('/');
  expect(patch.mock.calls.map(([firstLine]) => firstLine)).toContain('HTTP/1.1 200 OK\r\n');
});

test('an idle connection does not keep its last request', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const tally = createTally();
  let last;
  const app = express()
    .use(countRequests(tally))
    .get('/', (req, res) => {
      last = new WeakRef(req);
      res.end();
    });
  const { send } = await listen(Object.assign(createServer(app), { keepAliveTimeout: 60_000 }));
  await send('/', oneConnection());
  await expectSeries(tally, { 'GET / 200': 1 });
  await expect.poll(() => collect() ?? last.deref() === undefined).toBe(true);
});
