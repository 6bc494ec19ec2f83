import { once } from 'node:events';
import http2 from 'node:http2';
import https from 'node:https';
import { createRequire } from 'node:module';
import { connect as connectTcp } from 'node:net';
import { text } from 'node:stream/consumers';
import { connect as connectTls } from 'node:tls';
import { createAdaptorServer } from '@hono/node-server';
import fastify from 'fastify';
import { Hono } from 'hono';
import Koa from 'koa';
import { createTally, instrument } from 'tallyring';
import * as forFastify from 'tallyring/fastify';
import * as forHono from 'tallyring/hono';
import * as forKoa from 'tallyring/koa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { expectSeries, listen } from './support/client.js';
import { EVENTS, upstreamReset } from './support/endings.js';
import { clientTls, serverTls } from './support/tls.js';

const { NGHTTP2_CANCEL, NGHTTP2_INTERNAL_ERROR } = http2.constants;
/** Any file will do that is far larger than a client's window. */
const LARGE_FILE = createRequire(import.meta.url).resolve('axe-core');
const options = { route: (request) => request.url, key: (request) => request.socket.remoteAddress };

async function connect(server, tls) {
  const { port } = await listen(server);
  const socket = connectTcp(port, '127.0.0.1').on('error', () => {});
  const session = http2.connect(`${tls ? 'https' : 'http'}://127.0.0.1:${port}`, {
    createConnection: () => (tls ? connectTls({ socket, ALPNProtocols: ['h2'], ...tls }) : socket),
  });
  session.on('error', () => {});
  onTestFinished(() => session.destroy());
  const request = (path, method = 'GET') =>
    session.request({ ':path': path, ':method': method }).on('error', () => {});
  return { port, socket, session, request };
}

const HEADERS = {
  '/hello': { 'content-length': 5 },
  '/short': { 'Content-Length': 6 },
  '/events': EVENTS,
};

/** What each path does once it has been given a way to send its headers, and a body to write. */
function answer(path, sendHeaders, body) {
  if (path === '/silent') return;
  sendHeaders(HEADERS[path] ?? {});
  if (path === '/events' || path === '/part') body.write('data: 1\n\n');
  else if (path === '/big') body.end(Buffer.alloc(1 << 20));
  else if (!body.writableEnded) body.end('hello');
}
const handler = (req, res) => answer(req.url, (headers) => res.writeHead(201, headers), res);

const SERVERS = {
  TLS(tally) {
    const server = http2.createSecureServer(serverTls, handler);
    instrument(server, tally, options);
    return server;
  },
  'the request event'(tally) {
    const server = http2.createServer(handler);
    instrument(server, tally, options);
    return server;
  },
  'the stream event'(tally) {
    const server = http2.createServer();
    instrument(server, tally, options);
    return server.on('stream', (stream, { ':path': path }) => {
      stream.on('error', () => {});
      answer(path, (headers) => stream.respond({ ':status': 201, ...headers }), stream);
    });
  },
  Koa(tally) {
    const app = Object.assign(new Koa(), { silent: true });
    app.use(forKoa.countRequests(tally, options)).use(forKoa.mountHandler('/', handler));
    return http2.createServer(app.callback());
  },
  Hono(tally) {
    const app = new Hono().use(
      forHono.countRequests(tally, {
        route: (c) => c.req.path,
        key: (c) => options.key(c.env.incoming),
      }),
    );
    app.use(forHono.mountHandler('/', handler));
    return createAdaptorServer({ fetch: app.fetch, createServer: http2.createServer });
  },
  async 'Fastify, with instrument too'(tally) {
    const app = fastify({ http2: true }).register(forFastify.countRequests(tally, options));
    await app.register(forFastify.mountHandler('/', handler)).ready();
    instrument(app.server, tally);
    return app.server;
  },
};

describe.each(Object.entries(SERVERS))('%s', (name, build) => {
  const tls = name === 'TLS' ? clientTls : undefined;

  /** One request that the server has begun to handle. `own` is the server's side of its stream. */
  async function startOne(path) {
    const clock = { now: 1e12 };
    const tally = createTally({ clock: () => clock.now });
    const server = await build(tally);
    const client = await connect(server, tls);
    const stream = client.request(path);
    const [[ownSocket], [own]] = await Promise.all([
      once(server, 'connection'),
      once(server, 'stream'),
      path !== '/silent' && once(stream, 'response'),
    ]);
    await expect.poll(() => tally.inFlight(), { interval: 5 }).toBe(1);
    return { ...client, tally, clock, stream, own, ownSocket };
  }

  test('each stream counts once, with its client and declared size', async () => {
    const tally = createTally();
    const { request } = await connect(await build(tally), tls);
    await Promise.all(Array.from({ length: 50 }, () => text(request('/hello'))));
    await text(request('/hello', 'HEAD'));
    await text(request('/big'));
    await expectSeries(tally, { 'GET /hello 201': 50, 'HEAD /hello 201': 1, 'GET /big 201': 1 });
    expect(tally.stats('1m', { route: '/hello' }).bytes).toBe(250);
    expect(tally.top('1m').keys).toMatchObject([{ key: '127.0.0.1', count: 52 }]);
  });

  test('a client that closes its session after the answer has not left early', async () => {
    const tally = createTally();
    const { request, session } = await connect(await build(tally), tls);
    await text(request('/hello'));
    session.destroy();
    await expectSeries(tally, { 'GET /hello 201': 1 });
  });

  test('an answer before the upload has ended keeps its status', async () => {
    const tally = createTally();
    const { request } = await connect(await build(tally), tls);
    const stream = request('/hello', 'DELETE');
    const upload = request('/hello', 'OPTIONS');
    await Promise.all([stream, upload].map((each) => once(each.resume(), 'end')));
    upload.close(NGHTTP2_CANCEL);
    await expectSeries(tally, { 'DELETE /hello 201': 1, 'OPTIONS /hello 201': 1 });
  });

  describe.each([
    ['cancels the stream', ({ stream }) => stream.close(NGHTTP2_CANCEL)],
    ['resets it with an error', ({ stream }) => stream.close(NGHTTP2_INTERNAL_ERROR)],
    ['closes it without an error', ({ stream }) => stream.destroy()],
    ['drops the session', ({ session }) => session.destroy()],
    ['sends GOAWAY with an error', ({ session }) => session.goaway(NGHTTP2_INTERNAL_ERROR)],
    ['closes its socket', ({ socket }) => socket.destroy()],
    ['resets its socket', ({ socket }) => socket.resetAndDestroy()],
  ])('a client that %s', (_how, leave) => {
    test.each([
      ['/silent', 499],
      ['/part', 499],
      ['/big', 499],
      ['/events', 201],
    ])('on %s is one %i', async (path, status) => {
      const { tally, own, ...client } = await startOne(path);
      // As an app that cleans up would.
      own.on('aborted', () => process.nextTick(() => own.destroy()));
      leave(client);
      await expectSeries(tally, { [`GET ${path} ${status}`]: 1 });
      expect(tally.top('1m').keys).toMatchObject([{ key: '127.0.0.1' }]);
    });
  });

  describe.each([
    ['destroys the stream', ({ own }) => own.destroy()],
    ["passes on an upstream's reset", async ({ own }) => own.destroy(await upstreamReset())],
    ['cancels the stream', ({ own }) => own.close(NGHTTP2_CANCEL)],
    ['resets it with an error', ({ own }) => own.close(NGHTTP2_INTERNAL_ERROR)],
    ['destroys the session', ({ own }) => own.session.destroy()],
    ['destroys it with a code', ({ own }) => own.session.destroy(NGHTTP2_INTERNAL_ERROR)],
    ['destroys the socket', ({ ownSocket }) => ownSocket.destroy()],
  ])('a server that %s', (_how, breakOff) => {
    test.each(['/silent', '/part', '/big', '/events'])('on %s is one 500', async (path) => {
      const started = await startOne(path);
      await breakOff(started);
      await expectSeries(started.tally, { [`GET ${path} 500`]: 1 });
    });
  });

  test('a stream that the server closes in mid-body with no error code is a 500', async () => {
    const { tally, own, stream } = await startOne('/events');
    stream.resume();
    own.close();
    await expectSeries(tally, { 'GET /events 500': 1 });
  });

  test("a client's graceful GOAWAY does not excuse a server that then breaks off", async () => {
    const { tally, own, session } = await startOne('/part');
    session.goaway();
    await once(own.session, 'goaway');
    own.destroy();
    await expectSeries(tally, { 'GET /part 500': 1 });
  });

  test('a body that ends short of its length is a 500', async () => {
    const tally = createTally();
    const { request } = await connect(await build(tally), tls);
    for (const method of ['GET', 'HEAD', 'POST']) request('/short', method).resume();
    await expectSeries(tally, { 'GET /short 500': 1, 'HEAD /short 201': 1, 'POST /short 500': 1 });
  });

  test('an event stream is timed to its headers, and is then not pending', async () => {
    const { tally, clock, own, stream } = await startOne('/silent');
    clock.now += 1250;
    expect(tally.pending()).toMatchObject([{ count: 1 }]);
    own.respond({ 'Content-Type': 'Text/Event-Stream; charset=utf-8' });
    await once(stream, 'response');
    clock.now += 30_000;
    expect([tally.pending(), tally.inFlight()]).toEqual([[], 1]);
    stream.close(NGHTTP2_CANCEL);
    await expectSeries(tally, { 'GET /silent 200': 1 });
    expect(tally.series().find((row) => row.count > 0).durationSum).toBe(1.25);
  });
});

test('res.destroy() is a 500', async () => {
  const tally = createTally();
  const server = http2.createServer((_req, res) => res.write('part', () => res.destroy()));
  instrument(server, tally);
  (await connect(server)).request('/');
  await expectSeries(tally, { 'GET (unmatched) 500': 1 });
});

test.each([
  ['client', 499],
  ['server', 500],
])('a file that the %s gives up with no error code is a %i', async (side, status) => {
  const tally = createTally();
  const server = http2.createServer();
  server.on('stream', (stream) => stream.on('error', () => {}).respondWithFile(LARGE_FILE));
  instrument(server, tally);
  const client = (await connect(server)).request('/');
  const [[own]] = await Promise.all([once(server, 'stream'), once(client, 'readable')]);
  (side === 'client' ? client : own).destroy();
  await expectSeries(tally, { [`GET (unmatched) ${status}`]: 1 });
});

test('respondWithFile is counted with its status', async () => {
  const tally = createTally();
  const server = http2.createServer();
  server.on('stream', (stream) => stream.respondWithFile(import.meta.filename));
  instrument(server, tally);
  const body = await text((await connect(server)).request('/'));
  await expectSeries(tally, { 'GET (unmatched) 200': 1 });
  expect(tally.stats('1m').bytes).toBe(Buffer.byteLength(body));
  expect(server.listenerCount('request')).toBe(0);
});

test('allowHTTP1 counts both protocols', async () => {
  const tally = createTally();
  const server = http2.createSecureServer({ ...serverTls, allowHTTP1: true }, handler);
  instrument(server, tally, { route: (req) => `HTTP/${req.httpVersionMajor}` });
  const { port, request } = await connect(server, clientTls);
  await text(request('/hello'));
  const outgoing = https.get({ host: '127.0.0.1', port, agent: false, ...clientTls });
  await text((await once(outgoing, 'response'))[0]);
  await expectSeries(tally, { 'GET HTTP/2 201': 1, 'GET HTTP/1 201': 1 });
});
