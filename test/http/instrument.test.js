import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { connect as connectTls } from 'node:tls';
import express from 'express';
import { createTally, instrument } from 'tallyring';
import { describe, expect, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { expectSeries, listen, rawRequest } from './support/client.js';
import { BREAKS, EVENTS, upstreamReset } from './support/endings.js';
import { clientTls, serverTls } from './support/tls.js';

const hello = (_req, res) => res.end('hello');
const UPGRADE = rawRequest('/', { headers: ['Connection: Upgrade', 'Upgrade: websocket'] });
const CONNECT = rawRequest('localhost:1', { method: 'CONNECT' });

async function start(server = http.createServer(hello), options = undefined) {
  const tally = createTally();
  instrument(server, tally, options);
  return { tally, ...(await listen(server)) };
}

test('anything but a server is refused', () => {
  expect(() => instrument(express(), createTally())).toThrow(/^server must be a node:http/);
});

test('ignore, route and key are given the request', async () => {
  const { tally, send } = await start(undefined, {
    ignore: (req) => req.url === '/health',
    route: (req) => (req.url === '/known' ? req.url : undefined),
    key: (req) => req.socket.remoteAddress,
  });
  for (const path of ['/health', '/known', '/other']) await send(path);
  await expectSeries(tally, { 'GET /known 200': 1, 'GET (unmatched) 200': 1 });
  expect(tally.top('1m').keys).toMatchObject([{ key: '127.0.0.1', count: 2 }]);
});

test('it outlasts a library that replaces the listeners', async () => {
  const { tally, server, send } = await start();
  server.removeAllListeners('request').on('request', hello);
  await send('/');
  await expectSeries(tally, { 'GET (unmatched) 200': 1 });
});

test('without listeners, Node still answers upgrades, CONNECT and Expect its own way', async () => {
  const { tally, open } = await start();
  await expect.poll(open(UPGRADE).heard).toContain('hello');
  await expect.poll(open(rawRequest('/', { headers: ['Expect: x'] })).heard).toContain(' 417 ');
  await once(open(CONNECT), 'close');
  await expectSeries(tally, { 'GET (unmatched) 200': 1 });
});

test('checkContinue and checkExpectation listeners are counted, once', async () => {
  const { tally, server, open } = await start();
  server.on('checkContinue', (req, res) => server.emit('request', req, res));
  server.on('checkExpectation', (_req, res) => res.writeHead(400).end());
  open(rawRequest('/', { headers: ['Expect: 100-continue'] }));
  open(rawRequest('/', { headers: ['Expect: x'] }));
  await expectSeries(tally, { 'GET (unmatched) 200': 1, 'GET (unmatched) 400': 1 });
});

describe('a handshake ends at the answer', () => {
  test('of a WebSocket server that accepts or refuses', async () => {
    const { tally, server, port } = await start();
    const verifyClient = ({ req }, done) => setImmediate(done, req.url === '/open', 401);
    new WebSocketServer({ server, verifyClient }).on('connection', (socket) =>
      socket.on('message', (data) => socket.send(data)),
    );
    await once(new WebSocket(`ws://127.0.0.1:${port}/shut`), 'error');
    const client = new WebSocket(`ws://127.0.0.1:${port}/open`);
    await once(client, 'open');
    client.send('echo');
    expect(String((await once(client, 'message'))[0])).toBe('echo');
    await expectSeries(tally, { 'GET (unmatched) 101': 1, 'GET (unmatched) 401': 1 });
    client.terminate();
  });

  test('of a tunnel, whose socket then has its own write again', async () => {
    const { tally, server, open } = await start();
    const client = open(CONNECT);
    const [, socket] = await once(server, 'connect');
    socket.write(Buffer.from('HTTP/1.1 200 Connection Established\r\n\r\n'));
    await expect.poll(client.heard).toContain('Established');
    await expectSeries(tally, { 'CONNECT (unmatched) 200': 1 });
    expect(socket.write).toBe(Object.getPrototypeOf(socket).write);
  });

  test('on a connection that has served a request before', async () => {
    const { tally, server, open } = await start();
    server.on('upgrade', (_req, socket) =>
      setImmediate(() => socket.end('HTTP/1.1 401 No\r\n\r\n')),
    );
    const client = open(rawRequest('/'));
    await expect.poll(client.heard).toContain('hello');
    client.write(UPGRADE);
    await expectSeries(tally, { 'GET (unmatched) 200': 1, 'GET (unmatched) 401': 1 });
  });

  test.each([
    ['destroys', (socket) => socket.destroy()],
    ['ends', (socket) => socket.end()],
    ["passes an upstream's reset to", async (socket) => socket.destroy(await upstreamReset())],
  ])('or as 500 if the server %s the socket without one', async (_, breakOff) => {
    const { tally, server, open } = await start();
    server.on('upgrade', (_req, socket) => breakOff(socket.on('error', () => {})));
    open(UPGRADE);
    await expectSeries(tally, { 'GET (unmatched) 500': 1 });
  });

  test.each(['destroy', 'resetAndDestroy'])(
    'or as 499 if the client leaves by %s()',
    async (leave) => {
      const { tally, server, open } = await start();
      const client = open(UPGRADE);
      server.on('upgrade', (_req, socket) => {
        socket.on('error', () => {}).on('end', () => socket.destroy());
        client[leave]();
      });
      await expectSeries(tally, { 'GET (unmatched) 499': 1 });
    },
  );
});

describe('https', () => {
  async function startOne(headers) {
    const { tally, server, port } = await start(
      https.createServer(serverTls, (_req, res) => res.writeHead(200, headers).write('part')),
    );
    const socket = connect(port, '127.0.0.1');
    const client = connectTls({ socket, ...clientTls }).on('error', () => {});
    client.write(rawRequest('/'));
    const [[, res]] = await Promise.all([once(server, 'request'), once(client, 'data')]);
    return { tally, server, socket, client, res };
  }

  test.each(BREAKS)('an event stream broken off by %s is a 500', async (_, breakOff) => {
    const { tally, server, res } = await startOne(EVENTS);
    await breakOff(res, server);
    await expectSeries(tally, { 'GET (unmatched) 500': 1 });
  });

  describe.each([
    ['ends TLS', ({ client }) => client.end()],
    ['closes', ({ client }) => client.destroy()],
    ['resets', ({ socket }) => socket.resetAndDestroy()],
  ])('a client that %s', (_how, leave) => {
    test.each([
      ['an event stream', 200, EVENTS],
      ['another body', 499, {}],
    ])('during %s is a %i', async (_, status, headers) => {
      const started = await startOne(headers);
      leave(started);
      await expectSeries(started.tally, { [`GET (unmatched) ${status}`]: 1 });
    });
  });
});

test('https: statuses, plain-text bytes and hang-ups', async () => {
  const { tally, port } = await start(
    https.createServer(serverTls, (req, res) =>
      res.end(req.url === '/big' ? Buffer.alloc(32 << 20) : 'hello'),
    ),
  );
  const get = (path) =>
    once(https.get({ host: '127.0.0.1', port, path, agent: false, ...clientTls }), 'response');
  for (let request = 0; request < 20; request++) await once((await get('/'))[0].resume(), 'end');
  await expectSeries(tally, { 'GET (unmatched) 200': 20 });
  expect(tally.stats('1m').bytes).toBe(100);
  (await get('/big'))[0].destroy();
  await expectSeries(tally, { 'GET (unmatched) 200': 20, 'GET (unmatched) 499': 1 });
});
