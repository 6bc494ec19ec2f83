import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:http2';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { tempFolder } from '../fleet/support.js';
import { HERE, IMPORT, startApp } from './support.js';

const ROUTE = '/orgs/:org/users/:id';
const PATH = '/orgs/acme/users/7';
const LISTEN = `listen(0, '127.0.0.1', function () { console.log('listening on ' + this.address().port); })`;
const BUNDLED = {
  express: `require('express')().get('${ROUTE}', (req, res) => res.end()).${LISTEN}`,
  koa: `const router = new (require('@koa/router'))().get('${ROUTE}', (ctx) => { ctx.body = 'ok'; });
    new (require('koa'))().use(router.routes()).${LISTEN}`,
};

test.each([
  'Express 5',
  'Express 4',
  'Express behind a function',
  'Express with a sub-app on a router, behind a function',
  'Express after another app',
  'Koa after an Express app',
  'Koa 3',
  'Koa 2',
  'Fastify',
  'NestJS on Express',
  'NestJS on Fastify',
])('%s has its routes and statuses', async (kind) => {
  const { send, expectSeries, lines } = await startApp(['app.js', kind]);
  for (const path of [PATH, '/orgs/b/users/8', `${PATH}?fail=1`, `${PATH}?refuse=1`, '/.env']) {
    await send(path);
  }
  await expectSeries({
    [`GET ${ROUTE} 200`]: 2,
    [`GET ${ROUTE} 503`]: 1,
    [`GET ${ROUTE} 401`]: 1,
    'GET (unmatched) 404': 1,
  });
  expect(lines()).toEqual([]);
});

test.each([
  ['--require', 'plain', { flags: ['--require', 'tallyring/register'] }],
  ['NODE_OPTIONS', 'plain', { flags: [], env: { NODE_OPTIONS: '--import tallyring/register' } }],
  ['--import', 'sticky', {}],
  ['--import with bad ciphers', 'plain', { flags: ['--tls-cipher-list=none', ...IMPORT] }],
])('by %s, a %s server is (unmatched)', async (_way, kind, options) => {
  const { send, expectSeries } = await startApp(['app.js', kind], options);
  await send(PATH);
  await expectSeries({ 'GET (unmatched) 200': 1 });
});

test.each(['express', 'koa'])('a minified bundle of %s has its routes', async (framework) => {
  const outfile = join(tempFolder(), 'app.cjs');
  const stdin = { contents: BUNDLED[framework], resolveDir: HERE };
  await build({ stdin, outfile, bundle: true, minify: true, platform: 'node', logLevel: 'error' });
  const { send, expectSeries } = await startApp([outfile]);
  await send(PATH);
  await expectSeries({ [`GET ${ROUTE} 200`]: 1 });
});

test('the page that Next.js has noted comes before a catch-all in Koa', async () => {
  const { send, expectSeries } = await startApp(['app.js', 'a page in Koa']);
  await send('/orgs/acme');
  await expectSeries({ 'GET /orgs/[org] 200': 1 });
});

test("loading it does not load Node's fetch client", () => {
  const args = [...IMPORT, '--print', 'process.moduleLoadList.join()'];
  const loaded = String(execFileSync(process.execPath, args, { cwd: HERE }));
  expect([loaded.includes('_http_server'), loaded.includes('undici')]).toEqual([true, false]);
});

test.each(['Express 5', 'Koa 3', 'Koa 2', 'Fastify', 'NestJS on Fastify'])(
  '%s made before register has routes',
  async (kind) => {
    const env = { IMPORT_LATE: '1' };
    const { send, expectSeries } = await startApp(['app.js', kind], { flags: [], env });
    for (const path of [PATH, `${PATH}?refuse=1`]) await send(path);
    await expectSeries({ [`GET ${ROUTE} 200`]: 1, [`GET ${ROUTE} 401`]: 1 });
  },
);

test.each([
  ['koa', 'Koa 3'],
  ['fastify', 'Fastify'],
])(
  '%s that is loaded before register, for an app made after it, counts once',
  async (name, kind) => {
    const flags = ['--require', name, ...IMPORT];
    const { send, expectSeries } = await startApp(['app.js', kind], { flags });
    await send(PATH);
    await expectSeries({ [`GET ${ROUTE} 200`]: 1 });
  },
);

test('--require in NODE_OPTIONS reaches a thread with eval and an execArgv of its own', async () => {
  const env = { NODE_OPTIONS: '--require tallyring/register' };
  const { send, expectSeries } = await startApp(['app.js', 'an eval thread'], { flags: [], env });
  await send(PATH);
  await expectSeries({ 'GET (unmatched) 200': 1 });
});

test.each(['http2', 'sticky http2'])('a server is counted: %s', async (kind) => {
  const { url, expectSeries } = await startApp(['app.js', kind]);
  const session = connect(url);
  await once(session.request().resume(), 'close');
  session.close();
  await expectSeries({ 'GET (unmatched) 200': 1 });
});

test("a worker thread's server is counted, and threads without one take no shard", async () => {
  const { send, expectSeries, endpoint } = await startApp(['app.js', 'threads']);
  await send(PATH);
  await expectSeries({ [`GET ${ROUTE} 200`]: 1 });
  expect(await (await fetch(`${endpoint}/metrics`)).text()).toContain('\ntallyring_threads 2\n');
});

test('an adapter on the same tally adds its options, and counts nothing twice or ignored', async () => {
  const env = { TALLYRING_IGNORE: '/top' };
  const { send, expectSeries } = await startApp(['app.js', 'adapter'], { env });
  await send('/top');
  await send(PATH);
  await expectSeries({ [`GET ${ROUTE} 200`]: 1 });
  expect(JSON.parse((await send('/top')).body)).toMatchObject([{ key: 'acme', count: 1 }]);
});
