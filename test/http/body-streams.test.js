// Each framework's own way to stream a body. The contract suite writes to Node's response.
import { once } from 'node:events';
import { createServer } from 'node:http';
import http2 from 'node:http2';
import { PassThrough, Readable } from 'node:stream';
import { createAdaptorServer } from '@hono/node-server';
import fastify from 'fastify';
import { streamSSE as streamSSE5 } from 'hono/streaming';
import { streamSSE as streamSSE4 } from 'hono4/streaming';
import mount from 'koa-mount';
import { from, map } from 'rxjs';
import { createTally } from 'tallyring';
import * as forExpress from 'tallyring/express';
import * as forFastify from 'tallyring/fastify';
import * as forHono from 'tallyring/hono';
import * as forKoa from 'tallyring/koa';
import * as forNest from 'tallyring/nest';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { expectSeries, listen, rawRequest } from './support/client.js';
import { EXPRESSES, HONOS, KOAS } from './support/frameworks.js';
import { createNestApp, NESTS, serverOfNest } from './support/nest.js';

const EVENT_STREAM = 'text/event-stream';

// Hono's server prints the error of a body that fails.
beforeEach(() => {
  const printing = vi.spyOn(console, 'error').mockImplementation(() => {});
  return () => printing.mockRestore();
});

// Each builder serves `body()`, a Node stream, at `/feed`. Express and Koa do so from a mount with
// no route, whose name depends on the status.
const onExpress = (express) => (tally, type, body) => {
  const app = express().set('env', 'test').use(forExpress.countRequests(tally));
  app.use('/feed', (_req, res, next) => body().on('error', next).pipe(res.type(type)));
  return createServer(app);
};

const onKoa =
  (Koa, serve = createServer) =>
  (tally, type, body) => {
    const app = Object.assign(new Koa(), { silent: true }).use(forKoa.countRequests(tally));
    app.use(mount('/feed', (ctx) => Object.assign(ctx, { type, body: body() })));
    return serve(app.callback());
  };

const onFastify = (options) => async (tally, type, body) => {
  const app = fastify(options).register(forFastify.countRequests(tally));
  await app.get('/feed', (_request, reply) => reply.type(type).send(body())).ready();
  return app.server;
};

function serveHono({ Hono, serverOf }, tally, handler) {
  return serverOf(new Hono().use(forHono.countRequests(tally)).get('/feed', handler));
}

const onHono = (hono) => (tally, type, body) =>
  serveHono(hono, tally, (c) => c.body(Readable.toWeb(body()), 200, { 'Content-Type': type }));

const withStreamSSE = (hono, streamSSE) => (tally, _type, body) =>
  serveHono(hono, tally, (c) =>
    streamSSE(c, async (stream) => {
      for await (const data of body()) await stream.writeSSE({ data: String(data) });
    }),
  );

const withSse = (platform) => async (tally, _type, body) => {
  const events = () => from(body()).pipe(map((data) => ({ data: String(data) })));
  const app = await createNestApp(platform, { routes: [['Sse', '/feed', events]] });
  forNest.countRequests(app, tally);
  return serverOfNest(app);
};

const each = (versions, build) =>
  Object.entries(versions).map(([name, version]) => [name, build(version)]);

const BODIES = [
  ...each(EXPRESSES, onExpress),
  ...each(KOAS, onKoa),
  ...each(HONOS, onHono),
  ['Fastify', onFastify()],
];
const HELPERS = [
  ["Hono 4's streamSSE", withStreamSSE(HONOS['Hono 4'], streamSSE4)],
  ["Hono 5's streamSSE", withStreamSSE(HONOS['Hono 5'], streamSSE5)],
  ...each(NESTS, withSse),
];

/** Opens `count` requests, each of which gets its first part 250 ms after it came. */
async function start(build, type, count = 1) {
  const clock = { now: 1e12 };
  const tally = createTally({ clock: () => clock.now });
  onTestFinished(() => tally.close());
  const bodies = [];
  function body() {
    clock.now += 250;
    bodies.push(new PassThrough());
    bodies.at(-1).write('first');
    return bodies.at(-1);
  }
  const { open } = await listen(await build(tally, type, body));
  const clients = Array.from({ length: count }, () => open(rawRequest('/feed')));
  await expect
    .poll(() => clients.every((client) => client.heard().includes('first')), { interval: 5 })
    .toBe(true);
  return { tally, clock, bodies, clients };
}

test.each([...BODIES, ...HELPERS])(
  '%s: an event stream ends well when its client leaves',
  async (_, build) => {
    const { tally, clock, clients } = await start(build, EVENT_STREAM);
    clock.now += 5000;
    expect([tally.pending(), tally.inFlight()]).toEqual([[], 1]);
    clients[0].destroy();
    await expectSeries(tally, { 'GET /feed 200': 1 });
    expect(tally.series().find((row) => row.count > 0).durationSum).toBe(0.25);
  },
);

describe.each(BODIES)('%s', (_name, build) => {
  test.each(['destroy', 'resetAndDestroy'])('a download left by %s() is a 499', async (leave) => {
    const { tally, clients } = await start(build, 'text/plain');
    clients[0][leave]();
    await expectSeries(tally, { 'GET /feed 499': 1 });
  });

  test.each([EVENT_STREAM, 'text/plain'])('each %s body that fails is an error', async (type) => {
    const { tally, bodies } = await start(build, type, 40);
    for (const body of bodies) body.destroy(new Error('Planned'));
    await expectSeries(tally, { 'GET /feed 500': 40 });
    expect(tally.stats('1m').errors).toBe(40);
  });
});

test('an errorRate watch hears of bodies that fail', async () => {
  const { tally, bodies } = await start(onFastify(), EVENT_STREAM, 40);
  const listener = vi.fn();
  tally.watch({ metric: 'errorRate', window: '1m', above: 0.5, minCount: 40 }, listener);
  for (const body of bodies) body.destroy(new Error('Planned'));
  await expect
    .poll(() => listener.mock.calls, { timeout: 5000 })
    .toEqual([[{ state: 'above', value: 1, count: 40 }]]);
});

const overHttp2 = ({ fetch }) => createAdaptorServer({ fetch, createServer: http2.createServer });

describe.each([
  ...each(KOAS, (Koa) => onKoa(Koa, http2.createServer)),
  ['Fastify', onFastify({ http2: true })],
  ['Hono', onHono({ ...HONOS['Hono 5'], serverOf: overHttp2 })],
])('%s over HTTP/2', (_name, build) => {
  test.each([
    [EVENT_STREAM, 'client', 200],
    ['text/plain', 'client', 499],
    [EVENT_STREAM, 'body', 500],
    ['text/plain', 'body', 500],
  ])('%s that its %s gives up is a %i', async (type, side, status) => {
    const [tally, body] = [createTally(), new PassThrough()];
    const { url } = await listen(await build(tally, type, () => body));
    const session = http2.connect(url).on('error', () => {});
    onTestFinished(() => session.destroy());
    const stream = session.request({ ':path': '/feed' }).on('error', () => {});
    body.write('first');
    await once(stream, 'data');
    if (side === 'client') stream.close(http2.constants.NGHTTP2_CANCEL);
    else body.destroy(new Error('Planned'));
    await expectSeries(tally, { [`GET /feed ${status}`]: 1 });
  });
});

test("Koa 2: a body that fails keeps its status if the app's listener then ends it", async () => {
  const build = (tally, type, body) => {
    const app = new KOAS['Koa 2']().use(forKoa.countRequests(tally));
    app.on('error', (_error, ctx) => ctx.res.end('event: error\n\n'));
    return createServer(app.use((ctx) => Object.assign(ctx, { type, body: body() })).callback());
  };
  const { tally, bodies } = await start(build, EVENT_STREAM);
  bodies[0].destroy(new Error('Planned'));
  await expectSeries(tally, { 'GET (unmatched) 200': 1 });
});
