// Real apps, unchanged, with tallyring from its tarball. Their telemetry is off, and only loopback is open.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import {
  execute,
  INSTALL_MS,
  npmInstall,
  scratchFolder,
  TARBALLS,
  USER_ENV,
  writeFiles,
} from '../package/support/apps.js';
import { freePort } from '../support/programs.js';
import { scrape } from '../support/scrape.js';
import { startApp } from './support.js';

const [scratch, deployed] = [scratchFolder(), scratchFolder()];
const APPS = ['json-server@0.17', 'node-red@4', 'next@16', 'react@19', 'react-dom@19'];
const LOOPBACK_ONLY = { NODE_OPTIONS: `--import ${new URL('loopback-only.js', import.meta.url)}` };
const JSON_BODY = { headers: { 'content-type': 'application/json' } };

beforeAll(() => {
  writeFiles(scratch, { 'package.json': '{}' });
  return npmInstall(scratch, '--ignore-scripts', TARBALLS.root, ...APPS);
}, INSTALL_MS);

/** Sends each request, which must get its status, and then be counted under its route. */
async function expectCounted({ send, expectSeries, output }, requests) {
  const expected = {};
  for (const [method, path, route, status, init] of requests) {
    expect((await send(path, { method, ...init })).status, path).toBe(status);
    const key = `${method} ${route} ${status}`;
    expected[key] = (expected[key] ?? 0) + 1;
  }
  await expectSeries(expected);
  expect(output()).not.toMatch(/tallyring:|tried to reach/);
}

test('json-server', async () => {
  writeFiles(scratch, { 'db.json': '{ "posts": [{ "id": 1 }], "profile": {} }' });
  const port = await freePort();
  const args = ['node_modules/.bin/json-server', 'db.json', '-H', '127.0.0.1', '-p', `${port}`];
  const app = await startApp(args, { cwd: scratch, port, ready: /Home/, env: LOOPBACK_ONLY });
  // It prints that before it listens.
  await expect.poll(() => fetch(`${app.endpoint}/metrics`).then(({ ok }) => ok, String)).toBe(true);
  await expectCounted(app, [
    ['GET', '/posts', '/posts', 200],
    ['GET', '/posts/1', '/posts/:id', 200],
    ['GET', '/posts/9', '/posts/:id', 404],
    ['POST', '/posts', '/posts', 201, { ...JSON_BODY, body: '{}' }],
    ['DELETE', '/posts/2', '/posts/:id', 200],
    ['GET', '/profile', '/profile', 200],
    ['GET', '/.env', '(unmatched)', 404],
  ]);
});

test('Node-RED', async () => {
  const home = join(scratch, 'red');
  const flows = [
    { id: 'tab', type: 'tab' },
    { id: 'in', z: 'tab', type: 'http in', method: 'get', url: '/hello/:name', wires: [['out']] },
    { id: 'out', z: 'tab', type: 'http response', statusCode: '202' },
  ];
  const settings = {
    uiHost: '127.0.0.1',
    httpNodeRoot: '/api',
    telemetry: { enabled: false },
    editorTheme: { palette: { catalogues: [] } },
  };
  writeFiles(home, {
    'flows.json': JSON.stringify(flows),
    'settings.js': `module.exports = ${JSON.stringify(settings)};`,
  });
  const port = await freePort();
  const options = ['--no-telemetry', '-u', home, '-p', `${port}`, 'flows.json'];
  const app = await startApp(['node_modules/node-red/red.js', ...options], {
    cwd: scratch,
    port,
    ready: /(?=.*Started flows)(?=.*Server now running)/s,
    env: LOOPBACK_ONLY,
  });
  await expectCounted(app, [
    ['GET', '/api/hello/ada', '/api/hello/:name', 202],
    ['GET', '/api/hello/bob', '/api/hello/:name', 202],
    ['GET', '/flows', '/flows', 200],
    ['GET', '/flow/tab', '/flow/:id', 200],
    ['GET', '/flow/none', '/flow/:id', 404],
    ['GET', '/', '/', 200],
    ['GET', '/.env', '(unmatched)', 404],
  ]);
});

const PAGE = 'export default () => <p />;';
const SITE = {
  'package.json': '{ "type": "module" }',
  'next.config.js': "export default { output: 'standalone' };",
  'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>;',
  'app/page.js': PAGE,
  'app/(shop)/blog/[slug]/page.js': `export const generateStaticParams = () => [{ slug: 'built' }]; ${PAGE}`,
  'app/fails/page.js':
    "export const dynamic = 'force-dynamic'; export default () => { throw new Error('Planned'); };",
  'app/api/items/[id]/route.js': 'export const POST = () => Response.json({}, { status: 201 });',
  'pages/users/[id].js': `export function getServerSideProps({ params }) {
    if (params.id === 'bad') throw new Error('Planned');
    return { props: {} };
  } ${PAGE}`,
};

test('a standalone build of Next.js, which was built under NODE_OPTIONS', {
  timeout: INSTALL_MS,
}, async () => {
  const site = join(scratch, 'site');
  for (const [file, text] of Object.entries(SITE)) {
    mkdirSync(dirname(join(site, file)), { recursive: true });
    writeFileSync(join(site, file), text);
  }
  const quiet = { NEXT_TELEMETRY_DISABLED: '1' };
  const env = {
    ...USER_ENV,
    ...quiet,
    NODE_OPTIONS: `${LOOPBACK_ONLY.NODE_OPTIONS} --import tallyring/register`,
  };
  const next = join(scratch, 'node_modules/.bin/next');
  const { stderr } = await execute(process.execPath, [next, 'build'], { cwd: site, env });
  expect(stderr).not.toMatch(/tallyring:|tried to reach/);

  // As the guide says: the build is copied, and tallyring is installed above it.
  cpSync(join(site, '.next/standalone'), join(deployed, 'app'), { recursive: true });
  cpSync(join(site, '.next/static'), join(deployed, 'app/site/.next/static'), { recursive: true });
  await npmInstall(deployed, '--prefix', '.', TARBALLS.root);
  const port = await freePort();
  const app = await startApp(['site/server.js'], {
    cwd: join(deployed, 'app'),
    port,
    ready: /Ready/,
    env: { ...quiet, ...LOOPBACK_ONLY, PORT: `${port}`, HOSTNAME: '127.0.0.1' },
  });
  const [script] = /\/_next\/static\/[^"]+\.js/.exec(
    readFileSync(join(site, '.next/server/app/index.html'), 'utf8'),
  );
  await expectCounted(app, [
    ['GET', '/', '/', 200],
    ['GET', '/blog/built', '/blog/[slug]', 200],
    ['GET', '/blog/new', '/blog/[slug]', 200],
    ['GET', '/fails', '/fails', 500],
    ['POST', '/api/items/7', '/api/items/[id]', 201],
    ['GET', '/users/7', '/users/[id]', 200],
    ['GET', '/users/bad', '/users/[id]', 500],
    ['GET', script, '/_next/static', 200],
    ['GET', '/_next/static/none.js', '(unmatched)', 404],
    ['GET', '/.env', '(unmatched)', 404],
  ]);
});

test("pm2's workers add up, with the variables of its configuration", async () => {
  const [port, metrics] = [await freePort(), await freePort()];
  const app = {
    script: 'pm2-app.cjs',
    instances: 2,
    exec_mode: 'cluster',
    node_args: '--import tallyring/register',
    env: { TALLYRING_PORT: metrics },
  };
  writeFiles(scratch, {
    'pm2.json': JSON.stringify({ apps: [app] }),
    'pm2-app.cjs': `require('node:http').createServer((_req, res) => res.end(String(process.pid)))
      .listen(${port}, '127.0.0.1', () => console.log('up'));`,
  });
  const runtime = createRequire(import.meta.url).resolve('pm2/bin/pm2-runtime');
  const env = {
    PM2_HOME: join(scratch, 'pm2'),
    PM2_DISCRETE_MODE: 'true',
    PM2_DISABLE_VERSION_CHECK: 'true',
  };
  const ready = /^up$.*^up$/ms;
  const { send, stop } = await startApp([runtime, 'pm2.json'], {
    cwd: scratch,
    flags: [],
    port,
    ready,
    env,
  });
  const pids = new Set();
  let sent = 0;
  for (; pids.size < 2; sent++) pids.add((await send('/')).body);
  const total = async () =>
    (await scrape(`http://127.0.0.1:${metrics}/metrics`)).get('http_requests_received_total');
  await expect.poll(total).toBe(sent);
  await stop();
});
