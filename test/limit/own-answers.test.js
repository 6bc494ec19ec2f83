// The ways to answer that only one framework has.
import { createReadStream, readFile, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import express5 from 'express';
import express4 from 'express4';
import Koa3 from 'koa';
import Koa2 from 'koa2';
import * as forExpress from 'tallyring/express';
import * as forKoa from 'tallyring/koa';
import { createLimiter } from 'tallyring/limit';
import { describe, expect, test } from 'vitest';
import { listen } from '../http/support/client.js';
import { manualClock } from '../support/clock.js';

const PAGE = fileURLToPath(import.meta.url);
const oneAMinute = () => createLimiter({ limit: 1, window: '1m', clock: manualClock() });
const STATE = { ratelimit: '"default";r=0;t=62', 'ratelimit-policy': '"default";q=1;w=60' };

describe.each([
  ['Express 5', express5],
  ['Express 4', express4],
])('%s', (_, express) => {
  test.each([
    ['renders a view', (_req, res) => res.render(PAGE)],
    ['sends a file', (_req, res) => res.sendFile(PAGE, { dotfiles: 'allow' })],
    ['pipes a stream', (_req, res) => createReadStream(PAGE).pipe(res)],
  ])('onRefused %s', async (_, onRefused) => {
    const app = express().engine('js', (file, _options, done) => readFile(file, 'utf8', done));
    app.use(forExpress.limitRequests(oneAMinute(), { onRefused }), (_req, res) => res.end());
    const { send } = await listen(createServer(app));
    await send('/');
    expect(await send('/')).toMatchObject({
      status: 429,
      body: readFileSync(PAGE, 'utf8'),
      headers: { ...STATE, 'retry-after': '62' },
    });
  });
});

describe.each([
  ['Koa 3', Koa3],
  ['Koa 2', Koa2],
])('%s', (_, Koa) => {
  test('an answer by ctx.throw keeps the headers', async () => {
    const headers = { 'www-authenticate': 'Basic' };
    const app = new Koa()
      .use(forKoa.limitRequests(oneAMinute(), { onRefused: (ctx) => ctx.throw(429, 'Slow') }))
      .use((ctx) => ctx.throw(401, { headers }));
    const { send } = await listen(createServer(app.callback()));
    expect(await send('/')).toMatchObject({ status: 401, headers: { ...STATE, ...headers } });
    expect(await send('/')).toMatchObject({
      status: 429,
      body: 'Slow',
      headers: { ...STATE, 'retry-after': '62' },
    });
  });

  test("an error that is thrown again carries no other client's headers", async () => {
    const error = Object.assign(new Error('No'), { status: 403, expose: true });
    const fail = () => Promise.reject(error);
    const app = new Koa()
      .use(forKoa.limitRequests(oneAMinute(), { key: (ctx) => ctx.path, onRefused: fail }))
      .use(fail);
    const { send } = await listen(createServer(app.callback()));
    const seen = [];
    for (const path of ['/a', '/a', '/b']) seen.push((await send(path)).headers);
    expect(seen).toMatchObject([STATE, STATE, STATE]);
    expect(seen.map((headers) => headers['retry-after'])).toEqual([undefined, '62', undefined]);
  });

  test("an HTTP client's error keeps its own Headers", async () => {
    const error = Object.assign(new Error('upstream'), { headers: new Headers({ etag: 'a' }) });
    const app = new Koa()
      .use((ctx, next) => next().catch(() => Object.assign(ctx, { status: 502 })))
      .use(forKoa.limitRequests(oneAMinute()))
      .use(() => Promise.reject(error));
    const { send } = await listen(createServer(app.callback()));
    expect(await send('/')).toMatchObject({ status: 502, headers: STATE });
    expect(error.headers.get('etag')).toBe('a');
  });
});

describe.each([
  ['Express 5', express5],
  ['Express 4', express4],
])('%s keys by req.ip', (_, express) => {
  const client = (req) => req.get('client');
  test.each([
    [
      'that the app has replaced',
      (app) =>
        Object.defineProperty(app.request, 'ip', {
          get() {
            return client(this);
          },
        }),
    ],
    [
      'that middleware has set',
      (app) =>
        app.use(
          (req, _res, next) => Object.defineProperty(req, 'ip', { value: client(req) }) && next(),
        ),
    ],
    ['under a setting that a sub-app inherits', (app) => app.set('trust proxy', 1)],
  ])('%s', async (_, prepare) => {
    const [app, limiter] = [express(), oneAMinute()];
    prepare(app);
    app.use(express().use(forExpress.limitRequests(limiter), (_req, res) => res.end()));
    const { send } = await listen(createServer(app));
    await send('/', { headers: { client: '192.0.2.1', 'x-forwarded-for': '192.0.2.1' } });
    expect(limiter.peek('192.0.2.1').count).toBe(1);
  });
});
