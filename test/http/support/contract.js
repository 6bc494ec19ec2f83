// What every adapter, on every supported major version, must do alike.
import { once } from 'node:events';
import { Agent, createServer, STATUS_CODES } from 'node:http';
import { pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import { createTally, instrument } from 'tallyring';
import { metricsHandler } from 'tallyring/prometheus';
import { describe, expect, test } from 'vitest';
import { expectSeries, listen, rawRequest } from './client.js';
import { BREAKS, EVENTS, upstreamReset } from './endings.js';
import { ADAPTERS, ROUTE, SERVERS } from './frameworks.js';

const PATH = '/orgs/acme/users/7';
const OK = `GET ${ROUTE} 200`;
const LEFT = `GET ${ROUTE} 499`;
const BROKEN = `GET ${ROUTE} 500`;
const LARGE = Buffer.alloc(50_000_000);
/** More than the kernel holds of one loopback connection. */
const SOCKET_BUFFERS = 16_000_000;
const hello = (_req, res) => res.end('hello');

/** With `handle: null` responses are left open, in `held`. */
async function start(
  build,
  { tally = createTally(), options, handle = hello, settings, ...app } = {},
) {
  const held = [];
  const server = await build({
    mountings: [[tally, options]],
    handle: handle ?? ((_req, res) => held.push(res)),
    ...app,
  });
  const holding = (count) => expect.poll(() => held.length, { interval: 10 }).toBe(count);
  return { tally, held, holding, ...(await listen(Object.assign(server, settings))) };
}

/** Declares the suite for each stack whose name `wanted` accepts. */
export function describeContract(wanted) {
  const among = (stacks) => stacks.filter(([name]) => wanted(name));
  describe.each(among(SERVERS))('%s', (_name, build) => everyServer(build));
  describe.each(among(SERVERS))('%s: an event stream', (_name, build) => eventStreams(build));
  describe.each(among(SERVERS))('%s: a response cut short', (_name, build) => breaks(build));
  describe.each(among(ADAPTERS))('%s', (_name, build) => everyAdapter(build));
}

function everyServer(build) {
  test('every spelling of a nested route has one label', async () => {
    const { tally, send } = await start(build);
    const paths = [
      `${PATH}?x=1`,
      '/orgs/users/users/7',
      '/orgs/orgs/users/users',
      '/ORGS/Acme/Users/7',
      `${PATH}/`,
      '/orgs/a%2Fb%20c/users/%E2%9C%93',
      '/orgs/:org/users/:x',
    ];
    for (const path of paths) expect((await send(path)).body).toBe('hello');
    await expectSeries(tally, { [OK]: paths.length });
  });

  test('a failing handler keeps its route, with the status sent', async () => {
    const { tally, send } = await start(build);
    expect((await send(`${PATH}/fail`)).status).toBe(503);
    await expectSeries(tally, { [`GET ${ROUTE}/fail 503`]: 1 });
  });

  test('unknown URLs share one series', async () => {
    const { tally, send } = await start(build);
    for (const path of ['/', '/.env', '/orgs/acme', `${PATH}/x/y`]) await send(path);
    await expectSeries(tally, { 'GET (unmatched) 404': 4 });
  });

  test('HEAD and OPTIONS count under their own methods, odd ones as _OTHER', async () => {
    const { tally, send } = await start(build);
    for (const method of ['HEAD', 'OPTIONS']) await send(PATH, { method });
    await send('/nowhere', { method: 'PURGE' });
    await expectSeries(tally, {
      [`HEAD ${ROUTE} 200`]: 1,
      [`OPTIONS ${ROUTE} 200`]: 1,
      '_OTHER (unmatched) 404': 1,
    });
    expect(tally.stats('1m', { method: 'HEAD' }).bytes).toBe(0);
  });

  test('Expect: 100-continue is one request, with its final status', async () => {
    const { tally, open } = await start(build, {
      handle: (_req, res) => res.writeHead(201, { 'content-length': 2 }).end('ok'),
    });
    const headers = ['Expect: 100-continue', 'Content-Type: text/plain', 'Content-Length: 1'];
    const client = open(rawRequest(PATH, { method: 'POST', headers }));
    await expect.poll(client.heard).toContain('100 Continue');
    client.write('x');
    await expectSeries(tally, { [`POST ${ROUTE} 201`]: 1 });
    expect(tally.stats('1m').bytes).toBe(2);
  });

  test('a stream is in flight, and timed, until its last byte', async () => {
    let now = 1e12;
    const tally = createTally({ clock: () => now });
    const { send, held, holding } = await start(build, { tally, handle: null });
    const answer = send(PATH);
    await holding(1);
    held[0].write('data: 1\n\n');
    now += 1500;
    expect(tally.inFlight()).toBe(1);
    held[0].end();
    await answer;
    await expectSeries(tally, { [OK]: 1 });
    expect(tally.series().find((row) => row.count > 0).durationSum).toBeCloseTo(1.5);
    expect(tally.stats('1m').bytes).toBe('9\r\ndata: 1\n\n\r\n0\r\n\r\n'.length);
  });

  test('hung requests are pending under their route, until they end', async () => {
    let now = 1e12;
    const tally = createTally({ clock: () => now });
    const { open, held, holding } = await start(build, { tally, handle: null });
    const clients = Array.from({ length: 3 }, () => open(rawRequest(PATH)));
    await holding(3);
    expect(tally.pending()).toEqual([]);
    now += 5000;
    expect(tally.pending()).toEqual([{ method: 'GET', route: ROUTE, count: 3, oldestMs: 5000 }]);
    held[0].end();
    await expect.poll(clients[0].heard, { interval: 10 }).toContain('200 OK');
    for (const client of clients) client.destroy();
    await expectSeries(tally, { [OK]: 1, [LEFT]: 2 });
    expect(tally.pending()).toEqual([]);
  });

  describe.each(['destroy', 'resetAndDestroy'])('a client that leaves by %s()', (leave) => {
    test.each([
      ['before the response', () => {}],
      ['during a body of no declared length', (res) => res.write('data: 1\n\n')],
      ['during a body that end() was given whole', (res) => res.end(Buffer.alloc(32 << 20))],
    ])('%s is one 499', async (_when, respond) => {
      const { tally, open, held, holding } = await start(build, { handle: null });
      const client = open(rawRequest(PATH)).pause();
      await holding(1);
      respond(held[0]);
      client[leave]();
      await expectSeries(tally, { [LEFT]: 1 });
      held[0].end();
      await new Promise(setImmediate);
      await expectSeries(tally, { [LEFT]: 1 });
    });

    test('with pipelined requests waiting is a 499 for each', async () => {
      const { tally, open, held, holding } = await start(build, { handle: null });
      const client = open(rawRequest(PATH).repeat(20));
      await holding(20);
      held[0].end('first');
      held[5].end('never sent');
      await expect.poll(client.heard).toContain('first');
      client[leave]();
      await expectSeries(tally, { [OK]: 1, [LEFT]: 19 });
      expect(tally.stats('1m').bytes).toBe('first'.length);
    });
  });

  test('a client that has the whole declared body has not left early', async () => {
    const { tally, open } = await start(build, {
      handle: (_req, res) => res.setHeader('content-length', 5).write('hello'),
    });
    const client = open(rawRequest(PATH));
    await expect.poll(client.heard).toContain('hello');
    client.destroy();
    await expectSeries(tally, { [OK]: 1 });
  });

  test('nor has one whose length was given to writeHead alone', async () => {
    const { tally, open } = await start(build, {
      handle: (_req, res) => res.writeHead(200, { 'Content-Length': 5 }).write('hello'),
    });
    const client = open(rawRequest(PATH));
    await expect.poll(client.heard, { interval: 10 }).toContain('hello');
    client.destroy();
    await expectSeries(tally, { [OK]: 1 });
    expect(tally.stats('1m').bytes).toBe(5);
  });

  test('the status is the one that was sent, whatever is set afterwards', async () => {
    const { tally, send } = await start(build, {
      handle(_req, res) {
        res.statusCode = 400;
        res.end('no');
        res.statusCode = 500;
      },
    });
    expect((await send(PATH)).status).toBe(400);
    await expectSeries(tally, { [`GET ${ROUTE} 400`]: 1 });
  });

  test('a client that leaves a large body early is charged what left the process', async () => {
    const { tally, open } = await start(build, { handle: (_req, res) => res.end(LARGE) });
    const client = open(rawRequest(PATH));
    client.on('data', () => client.bytesRead >= 64_000 && client.destroy());
    await expectSeries(tally, { [LEFT]: 1 });
    expect(tally.stats('1m').bytes).toBeGreaterThan(60_000);
    expect(tally.stats('1m').bytes).toBeLessThan(SOCKET_BUFFERS);
  });

  test("a body that the server's socket timeout breaks off is a 500", async () => {
    const { tally, open } = await start(build, {
      handle: (req, res) => res.end(LARGE) && req.socket.setTimeout(20),
    });
    open(rawRequest(PATH)).pause();
    await expectSeries(tally, { [BROKEN]: 1 });
    expect(tally.stats('1m').bytes).toBeLessThan(SOCKET_BUFFERS);
  });

  test.each([
    ['late', 'Content-Length: 9', '', 408],
    ['malformed', 'Transfer-Encoding: chunked', 'zz\r\n', 400],
  ])('a %s request body has the status that Node answers', async (_, header, body, status) => {
    const { tally, open } = await start(build, {
      handle: null,
      settings: { requestTimeout: 150, headersTimeout: 150, connectionsCheckingInterval: 20 },
    });
    const headers = ['Content-Type: text/plain', header];
    const client = open(rawRequest(PATH, { method: 'POST', headers }) + body);
    await expect.poll(client.heard, { interval: 10 }).toContain(`HTTP/1.1 ${status}`);
    await expectSeries(tally, { [`POST ${ROUTE} ${status}`]: 1 });
    expect(tally.stats('1m').bytes).toBe(0);
  });

  test('a client that leaves in mid-upload is a 499', async () => {
    const { tally, open } = await start(build, { handle: null });
    const headers = ['Content-Type: text/plain', 'Content-Length: 9'];
    const client = open(rawRequest(PATH, { method: 'POST', headers }));
    await expect.poll(() => tally.inFlight(), { interval: 10 }).toBe(1);
    client.end('x');
    await expectSeries(tally, { [`POST ${ROUTE} 499`]: 1 });
  });

  test('a reply followed by closing the connection keeps its status', async () => {
    const { tally, send } = await start(build, {
      handle: (req, res) => res.writeHead(413).end(() => req.socket.destroy()),
    });
    expect((await send(PATH)).status).toBe(413);
    await expectSeries(tally, { [`GET ${ROUTE} 413`]: 1 });
  });

  test('pipelined responses each count their own bytes, and leave no listeners', async () => {
    const { tally, open, held, holding } = await start(build, { handle: null });
    open(rawRequest(PATH).repeat(30));
    await holding(30);
    const { socket } = held[0];
    expect(socket.listenerCount('close')).toBeLessThan(10);
    for (const res of held.toReversed()) res.end('héllo');
    await expectSeries(tally, { [OK]: 30 });
    expect(tally.stats('1m').bytes).toBe(30 * 6);
  });

  test('requests on a kept-alive connection each count their own status and bytes', async () => {
    const [tally, other] = [createTally(), createTally()];
    const { open, held, holding } = await start(build, {
      mountings: [[tally], [other]],
      handle: null,
    });
    const client = open('');
    for (const [index, status] of [200, 201, 400, 200].entries()) {
      client.write(rawRequest(PATH, { headers: index === 3 ? ['Expect: 100-continue'] : [] }));
      await holding(index + 1);
      held[index]
        .writeHead(status, STATUS_CODES[status], { 'content-length': 6 })
        .end(`body-${index}`);
      held[index].statusCode = status === 400 ? 200 : 500;
      await expect.poll(client.heard, { interval: 5 }).toContain(`body-${index}`);
    }
    client.write(rawRequest(PATH));
    await holding(5);
    client.destroy();
    for (const each of [tally, other]) {
      await expectSeries(each, {
        [OK]: 2,
        [`GET ${ROUTE} 201`]: 1,
        [`GET ${ROUTE} 400`]: 1,
        [LEFT]: 1,
      });
      expect(each.stats('1m').bytes).toBe(4 * 6);
    }
  });

  test('one tally mounted twice counts once, and another tally counts too', async () => {
    const [tally, other] = [createTally(), createTally()];
    const { send } = await start(build, { mountings: [[tally], [other], [tally]] });
    await send(PATH);
    await expectSeries(tally, { [OK]: 1 });
    await expectSeries(other, { [OK]: 1 });
  });

  test('a closed tally does not harm the server', async () => {
    const { tally, send } = await start(build);
    tally.close();
    expect((await send(PATH)).body).toBe('hello');
  });
}

/** One held request, on a clock that `clock.now` moves. */
async function startOne(build, app) {
  const clock = { now: 1e12 };
  const tally = createTally({ clock: () => clock.now });
  const started = await start(build, { tally, handle: null, ...app });
  const client = started.open(rawRequest(PATH));
  await started.holding(1);
  const hears = (text) => expect.poll(client.heard, { interval: 5 }).toContain(text);
  return { ...started, clock, client, hears, res: started.held[0] };
}

const secondsOf = (tally) => tally.series().reduce((sum, row) => sum + row.durationSum, 0);

function eventStreams(build) {
  const TYPE = 'text/event-stream';
  test.each([
    ['setHeader', (res) => res.setHeader('Content-Type', TYPE).write('data: 1\n\n')],
    [
      'flushHeaders',
      (res) => res.setHeader('content-type', `${TYPE}; charset=utf-8`).flushHeaders(),
    ],
    ['an object', (res) => res.writeHead(200, { 'CONTENT-TYPE': 'Text/Event-Stream' }).write(':')],
    [
      'an array',
      (res) =>
        res.writeHead(200, ['Content-Type', `${TYPE};charset=UTF-8`]).write(Buffer.from(':')),
    ],
    [
      'compression',
      (res) => {
        const gzip = createGzip();
        pipeline(gzip, res.writeHead(200, { ...EVENTS, 'content-encoding': 'gzip' }), () => {});
        gzip.write('data: 1\n\n');
        gzip.flush();
      },
    ],
  ])(
    'begun by %s is timed to its first byte, is not pending, and may be left',
    async (_, begin) => {
      const { tally, clock, client, hears, res } = await startOne(build);
      clock.now += 1250;
      expect(tally.pending()).toMatchObject([{ count: 1 }]);
      begin(res);
      await hears('200 OK');
      clock.now += 30_000;
      expect([tally.pending(), tally.inFlight(), tally.stats('1m').count]).toEqual([[], 1, 0]);
      client.destroy();
      await expectSeries(tally, { [OK]: 1 });
      expect(secondsOf(tally)).toBe(1.25);
    },
  );

  test.each([
    ['the client resets', ({ client }) => client.resetAndDestroy(), OK],
    ['the server ends', ({ res }) => res.end(), OK],
    ['the server destroys', ({ res }) => res.destroy(), BROKEN],
  ])('that %s counts once, with its bytes, in each tally', async (_, end, series) => {
    const clock = { now: 1e12 };
    const tallies = [0, 1].map(() => createTally({ clock: () => clock.now }));
    const { open, held, holding } = await start(build, {
      handle: null,
      mountings: tallies.map((tally) => [tally]),
    });
    const client = open(rawRequest(PATH));
    await holding(1);
    const res = held[0].writeHead(200, EVENTS);
    for (const event of ['one', 'two']) {
      clock.now += 250;
      res.write(event);
      await expect.poll(client.heard, { interval: 5 }).toContain(event);
    }
    end({ client, res });
    for (const tally of tallies) {
      await expectSeries(tally, { [series]: 1 });
      expect(secondsOf(tally)).toBe(0.25);
      expect(tally.stats('1m').bytes).toBeGreaterThanOrEqual(2 * '3\r\none\r\n'.length);
    }
  });

  test.each([
    ['has sent nothing', (res) => res.writeHead(200, EVENTS)],
    ['has another type', (res) => res.writeHead(200, { 'content-type': `${TYPE}ing` }).write(':')],
    [
      'is named in another header',
      (res) => res.writeHead(200, { 'x-content-type': TYPE }).write(':'),
    ],
  ])('is none if it %s', async (_, begin) => {
    const { tally, clock, client, res } = await startOne(build);
    begin(res);
    clock.now += 2000;
    expect(tally.pending()).toMatchObject([{ count: 1 }]);
    client.destroy();
    await expectSeries(tally, { [LEFT]: 1 });
    expect(secondsOf(tally)).toBe(2);
  });

  test('behind another response on its connection begins at its turn', async () => {
    const { tally, clock, client, hears, held, holding } = await startOne(build);
    client.write(rawRequest(PATH).repeat(2));
    await holding(3);
    for (const res of held.slice(1)) res.writeHead(201, EVENTS).write('event');
    clock.now += 500;
    held[0].end();
    await hears('event\r\n');
    clock.now += 2000;
    expect(tally.pending()).toMatchObject([{ count: 1 }]);
    client.destroy();
    await expectSeries(tally, { [OK]: 1, [`GET ${ROUTE} 201`]: 1, [LEFT]: 1 });
    expect(secondsOf(tally)).toBe(0.5 + 0.5 + 2.5);
  });

  test('does not move the percentiles of quick calls', async () => {
    let now = 1e12;
    const { tally, open, send } = await start(build, {
      tally: createTally({ clock: () => now }),
      handle(req, res) {
        now += 4;
        if (req.url.endsWith('?events')) res.writeHead(200, EVENTS).write('event');
        else res.end();
      },
    });
    const clients = Array.from({ length: 5 }, () => open(rawRequest(`${PATH}?events`)));
    await expect.poll(() => clients.every((client) => client.heard()), { interval: 5 }).toBe(true);
    for (let call = 0; call < 15; call++) await send(PATH);
    now += 2000;
    for (const client of clients) client.destroy();
    await expectSeries(tally, { [OK]: 20 });
    expect(tally.stats('1m').latency.p99).toBeLessThan(25);
  });
}

function breaks(build) {
  describe.each([
    ['before its headers', () => {}],
    ['in mid-body', (res) => new Promise((resolve) => res.write('part', resolve))],
    [
      'in an event stream',
      (res) => new Promise((resolve) => res.writeHead(200, EVENTS).write('part', resolve)),
    ],
  ])('%s', (_when, begin) => {
    test.each(BREAKS)('by %s is a 500', async (_how, breakOff) => {
      const { tally, server, res } = await startOne(build);
      await begin(res);
      await breakOff(res, server);
      await expectSeries(tally, { [BROKEN]: 1 });
    });
  });

  test.each(['destroy', 'resetAndDestroy'])(
    "by the client's %s() stays a 499 when the app then destroys it",
    async (leave) => {
      const { tally, client, hears, res } = await startOne(build);
      const error = await upstreamReset();
      for (const event of ['end', 'error'])
        res.socket.prependListener(event, () => res.destroy(error));
      res.write('part');
      await hears('part');
      client[leave]();
      await expectSeries(tally, { [LEFT]: 1 });
    },
  );

  test('by a failed write stays a 499 when the app passes that error on', async () => {
    const { tally, client, res } = await startOne(build);
    // The server reads nothing, so that a write is what finds the client gone.
    res.socket.pause();
    await once(client.resetAndDestroy(), 'close');
    res.write('part', (error) => res.destroy(error));
    await expectSeries(tally, { [LEFT]: 1 });
  });

  test('by an end short of its Content-Length is a 500, unless it is to have no body', async () => {
    const { tally, open } = await start(build, {
      handle: (req, res) =>
        res.writeHead(Number(req.headers.status), { 'Content-Length': 6 }).end(req.headers.body),
    });
    const client = open('');
    const calls = [
      ['GET', 200, 'short'],
      ['HEAD', 200, ''],
      ['GET', 304, ''],
      ['GET', 200, 'enough'],
      ['GET', 200, ''],
    ];
    for (const [index, [method, status, body]] of calls.entries()) {
      client.write(rawRequest(PATH, { method, headers: [`Status: ${status}`, `Body: ${body}`] }));
      await expect.poll(() => tally.stats('1m').count, { interval: 5 }).toBe(index + 1);
    }
    await expectSeries(tally, {
      [BROKEN]: 2,
      [`HEAD ${ROUTE} 200`]: 1,
      [`GET ${ROUTE} 304`]: 1,
      [OK]: 1,
    });
  });

  test("by a 'clientError' listener's answer has that answer's status", async () => {
    const { tally, server, open } = await start(build, { handle: null });
    server.removeAllListeners('clientError');
    server.on('clientError', (_error, socket) => socket.end('HTTP/1.1 422 No\r\n\r\n'));
    const headers = ['Content-Type: text/plain', 'Transfer-Encoding: chunked'];
    const client = open(rawRequest(PATH, { method: 'POST', headers }));
    await expect.poll(() => tally.inFlight(), { interval: 5 }).toBe(1);
    client.write('zz\r\n');
    await expectSeries(tally, { [`POST ${ROUTE} 422`]: 1 });
  });

  test('by a client that sends what is not HTTP is a 499', async () => {
    const { tally, client, hears, res } = await startOne(build);
    res.write('part');
    await hears('part');
    client.write('\0\r\n\r\n');
    await expectSeries(tally, { [LEFT]: 1 });
  });
}

function everyAdapter(build) {
  test('a response that the server destroyed before the counter ran is a 500', async () => {
    const { tally, open, holding } = await start(build, {
      handle: null,
      before: async (_req, res) => void res.destroy(await upstreamReset()),
    });
    open(rawRequest(PATH));
    await holding(1);
    expect(tally.stats('1m').statuses).toEqual({ 500: 1 });
  });

  test('an event stream that began before the counter ran is one too', async () => {
    const { tally, clock, client } = await startOne(build, {
      before: async (_req, res) => res.writeHead(200, EVENTS).flushHeaders(),
    });
    clock.now += 2000;
    expect(tally.pending()).toEqual([]);
    client.destroy();
    await expectSeries(tally, { [OK]: 1 });
  });

  test('a body that began before the counter ran is not taken for a short one', async () => {
    const { tally, res } = await startOne(build, {
      before: async (_req, res) => void res.writeHead(200, { 'content-length': 4 }).write('ab'),
    });
    res.end('cd');
    await expectSeries(tally, { [OK]: 1 });
  });

  test('with instrument too, a request counts once and keeps its route', async () => {
    const { tally, server, send } = await start(build, { options: { key: () => 'client' } });
    instrument(server, tally);
    await send(PATH);
    await expectSeries(tally, { [OK]: 1 });
    expect(tally.top('1m').keys).toMatchObject([{ key: 'client', count: 1 }]);
  });

  test.each([false, true])(
    'a client that left before the counter ran is one 499 (instrumented: %s)',
    async (instrumented) => {
      const reached = [];
      const { tally, server, open, holding } = await start(build, {
        handle: null,
        async before(req) {
          reached.push(req);
          await once(req.socket, 'close');
        },
      });
      if (instrumented) instrument(server, tally);
      const client = open(rawRequest(PATH));
      await expect.poll(() => reached.length).toBe(1);
      client.destroy();
      await holding(1);
      expect(tally.counts().total).toBe(1);
      expect(tally.stats('1m').statuses).toEqual({ 499: 1 });
      expect(tally.inFlight()).toBe(0);
    },
  );

  test('what middleware answers has the route that would have served it', async () => {
    const { tally, send } = await start(build, { guard: (req) => Number(req.headers.answer) });
    for (const answer of [401, 429, 304]) {
      for (const path of [PATH, '/orders/1', `/scan/${answer}`]) {
        expect((await send(path, { headers: { answer } })).status).toBe(answer);
      }
    }
    const series = [ROUTE, '/orders/:id', '(unmatched)'].flatMap((route) =>
      [401, 429, 304].map((status) => [`GET ${route} ${status}`, 1]),
    );
    await expectSeries(tally, Object.fromEntries(series));
  });

  test('a route option that cannot answer yet is no fault while a request is pending', async () => {
    let now = 1e12;
    const { tally, open, holding } = await start(build, {
      tally: createTally({ clock: () => now }),
      options: { route: (request) => request.operation.name },
      handle: null,
    });
    open(rawRequest(PATH));
    await holding(1);
    now += 2000;
    expect(tally.pending()).toMatchObject([{ route: ROUTE, count: 1 }]);
    expect(tally.health().dropped).toBe(0);
  });

  test('a route that replies and then passes on to a catch-all keeps its name', async () => {
    const { tally, send } = await start(build);
    expect((await send('/orders/1')).body).toBe('order');
    await expectSeries(tally, { 'GET /orders/:id 200': 1 });
  });

  test('status replaces the recorded status, and not the one sent', async () => {
    const { tally, send } = await start(build, {
      options: { status: ({ headers }) => headers.failed && 500 },
    });
    expect((await send(PATH, { headers: { failed: '1' } })).status).toBe(200);
    await send(PATH);
    await expectSeries(tally, { [`GET ${ROUTE} 500`]: 1, [OK]: 1 });
  });

  test('labels and traceId see what the handler did, and mountings each add labels', async () => {
    const tally = createTally({ labels: ['tenant', 'plan'] });
    const { send } = await start(build, {
      mountings: [
        [tally, { labels: () => ({ tenant: 'nobody', plan: 'free' }) }],
        [tally, { labels: ({ headers }) => ({ tenant: headers.org }), traceId: () => 'a1b2' }],
      ],
      handle(req, res) {
        if (req.url.endsWith('?acme')) req.headers.org = 'acme';
        res.end();
      },
    });
    for (const query of ['?acme', '?acme', '']) await send(PATH + query);
    await expect.poll(() => tally.stats('1m').count, { interval: 10 }).toBe(3);
    expect(
      tally.breakdown('1m', 'tenant', { route: ROUTE, labels: { plan: 'free' } }),
    ).toMatchObject([
      { value: 'acme', count: 2 },
      { value: 'nobody', count: 1 },
    ]);
    const metrics = await listen(createServer(metricsHandler(tally)));
    const headers = { accept: 'application/openmetrics-text; version=1.0.0' };
    expect((await metrics.send('/', { headers })).body).toContain('trace_id="a1b2"');
    expect(tally.health().dropped).toBe(0);
  });

  test('ignore skips a request', async () => {
    const { tally, send } = await start(build, {
      options: { ignore: (request) => request.headers['x-probe'] },
    });
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    await send(PATH, { agent });
    expect((await send(PATH, { agent, headers: { 'x-probe': '1' } })).body).toBe('hello');
    await send(PATH, { agent });
    await expectSeries(tally, { [OK]: 2 });
    expect(tally.stats('1m').bytes).toBe(2 * 'hello'.length);
  });

  test('route and key see what the handler did; no answer keeps the route', async () => {
    const { tally, send } = await start(build, {
      options: { route: ({ headers }) => headers.operation, key: ({ headers }) => headers.user },
      handle(req, res) {
        if (req.url.endsWith('?named')) Object.assign(req.headers, { operation: 'op', user: 'u' });
        res.end();
      },
    });
    await send(`${PATH}?named`);
    await send(PATH);
    await expectSeries(tally, { 'GET op 200': 1, [OK]: 1 });
    expect(tally.top('1m').keys).toMatchObject([{ key: 'u', count: 1 }]);
  });

  test('false is no answer, and a list of header values is one key', async () => {
    const { tally, send } = await start(build, {
      options: { route: () => false, key: ({ headers }) => 'via' in headers && ['a', 'b'] },
    });
    await send(PATH, { headers: { via: 'proxy' } });
    await send(PATH);
    await expectSeries(tally, { [OK]: 2 });
    expect(tally.top('1m').keys).toMatchObject([{ key: 'a, b', count: 1 }]);
  });

  test('key still finds the address of a client that has left', async () => {
    const { tally, open, holding } = await start(build, {
      options: { key: (request) => request.ip },
      handle: null,
    });
    const client = open(rawRequest(PATH));
    await holding(1);
    client.destroy();
    await expectSeries(tally, { [LEFT]: 1 });
    expect(tally.top('1m').keys).toMatchObject([{ key: '127.0.0.1' }]);
  });

  const FAULTS = {
    throws() {
      throw new Error('Planned');
    },
    rejects: () => Promise.reject(new Error('Planned')),
    'is async': async () => 'late',
  };
  test.each([
    ...['ignore', 'route', 'key', 'status', 'labels', 'traceId'].flatMap((name) =>
      Object.entries(FAULTS).map(([fault, run]) => [name, fault, run]),
    ),
    ['route', 'gives an object', () => ({})],
    ['status', 'gives no status', () => 42],
    ['labels', 'gives text', () => 'acme'],
    ['labels', 'gives an undeclared name', () => ({ tenant: 'acme' })],
    ['traceId', 'gives an object', () => ({})],
    ['key', 'gives an object', () => ({})],
    ['key', 'gives a list of objects', () => [Object.create(null)]],
  ])('if %s %s, the request is served and counted, and so is the fault', async (name, _, run) => {
    const { tally, send } = await start(build, { options: { [name]: run } });
    expect((await send(PATH)).body).toBe('hello');
    await expectSeries(tally, { [OK]: 1 }, { dropped: 1 });
  });

  test('routes past maxSeries go to (other), and the total adds up', async () => {
    let next = 0;
    const { tally, open } = await start(build, {
      tally: createTally({ maxSeries: 10 }),
      options: { route: () => `/${next++}` },
    });
    open(rawRequest(PATH).repeat(300));
    await expect.poll(() => tally.stats('1m').count).toBe(300);
    expect(tally.stats('1m', { route: '(other)' }).count).toBe(290);
  });

  test.each([
    [[{}], /^tally must be/],
    [[createTally(), { ignore: ['/health'] }], /^ignore must be a function/],
    [[createTally(), { routes() {} }], /ignore, route, key; got 'routes'/],
  ])('bad arguments are refused at once (%#)', async (mounting, message) => {
    await expect(async () => build({ mountings: [mounting] })).rejects.toThrow(message);
  });
}
