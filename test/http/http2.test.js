import { once } from 'node:events';
import http2 from 'node:http2';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import fastify from 'fastify';
import Koa from 'koa';
import { createTally, instrument } from 'tallyring';
import * as forFastify from 'tallyring/fastify';
import * as forKoa from 'tallyring/koa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { expectSeries, listen } from './support/client.js';
import { clientTls, serverTls } from './support/tls.js';

const { NGHTTP2_CANCEL } = http2.constants;
const options = { route: (request) => request.url, key: (request) => request.socket.remoteAddress };

async function connect(server, tls) {
  const { port } = await listen(server);
  const session = http2.connect(`${tls ? 'https' : 'http'}://127.0.0.1:${port}`, tls);
  onTestFinished(() => session.destroy());
  const request = (path, method = 'GET') =>
    session.request({ ':path': path, ':method': method }).on('error', () => {});
  return { port, session, request };
}

/** What each path does once it has been given a way to send its headers, and a body to write. */
function answer(path, sendHeaders, body) {
  if (path === '/silent') return;
  sendHeaders(path === '/hello' ? { 'content-length': 5 } : {});
  if (path === '/events') body.write('data: 1\n\n');
  else if (path === '/big') body.end(Buffer.alloc(1 << 20));
  else if (!body.writableEnded) body.end('hello');
}
const handler = (req, res) => answer(req.url, (headers) => res.writeHead(201, headers), res);

const SERVERS = {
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
  async 'Fastify, with instrument too'(tally) {
    const app = fastify({ http2: true }).register(forFastify.countRequests(tally, options));
    await app.register(forFastify.mountHandler('/', handler)).ready();
    instrument(app.server, tally);
    return app.server;
  },
};

describe.each(Object.entries(SERVERS))('%s', (_name, build) => {
  test('each stream counts once, with its client and declared size', async () => {
    const tally = createTally();
    const { request } = await connect(await build(tally));
    await Promise.all(Array.from({ length: 50 }, () => text(request('/hello'))));
    await text(request('/hello', 'HEAD'));
    await text(request('/big'));
    await expectSeries(tally, { 'GET /hello 201': 50, 'HEAD /hello 201': 1, 'GET /big 201': 1 });
    expect(tally.stats('1m', { route: '/hello' }).bytes).toBe(250);
    expect(tally.top('1m').keys).toMatchObject([{ key: '127.0.0.1', count: 52 }]);
  });

  test('a client that closes its session after the answer has not left early', async () => {
    const tally = createTally();
    const { request, session } = await connect(await build(tally));
    await text(request('/hello'));
    session.destroy();
    await expectSeries(tally, { 'GET /hello 201': 1 });
  });

  test('an answer before the upload has ended keeps its status', async () => {
    const tally = createTally();
    const { request } = await connect(await build(tally));
    const stream = request('/hello', 'DELETE');
    const upload = request('/hello', 'OPTIONS');
    await Promise.all([stream, upload].map((each) => once(each.resume(), 'end')));
    upload.close(NGHTTP2_CANCEL);
    await expectSeries(tally, { 'DELETE /hello 201': 1, 'OPTIONS /hello 201': 1 });
  });

  describe.each([
    ['cancels the stream', (stream) => stream.close(NGHTTP2_CANCEL)],
    ['closes it without an error', (stream) => stream.destroy()],
    ['drops the session', (stream) => stream.session.destroy()],
  ])('a client that %s', (_how, leave) => {
    test.each(['/silent', '/events', '/big'])('on %s is one 499', async (path) => {
      const tally = createTally();
      const { request } = await connect(await build(tally));
      const stream = request(path);
      await expect.poll(() => tally.inFlight()).toBe(1);
      leave(stream);
      await expectSeries(tally, { [`GET ${path} 499`]: 1 });
      expect(tally.top('1m').keys).toMatchObject([{ key: '127.0.0.1' }]);
    });
  });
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
