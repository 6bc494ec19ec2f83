import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { directoryStore, openFleet } from 'tallyring/fleet';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../fleet/support.js';
import { execute, USER_ENV } from '../package/support/apps.js';
import { findProgram, freePort } from '../support/programs.js';
import { startRedis } from '../support/redis.js';
import { HERE, IMPORT, startApp } from './support.js';

const PATH = '/orgs/acme/users/7';
const OK = 'GET /orgs/:org/users/:id 200';
const EXPRESS = ['app.js', 'Express 5'];
const ADMIN = { headers: { authorization: `Basic ${btoa('admin:s3cret')}` } };

async function takenPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `${server.address().port}`;
}

test('by default it listens on 127.0.0.1 alone, and has no dashboard', async () => {
  const { send, expectSeries, endpoint, metricsPort } = await startApp(EXPRESS);
  await send(PATH);
  await expectSeries({ [OK]: 1 });
  for (const path of ['/', '/stats.json']) expect((await fetch(endpoint + path)).status).toBe(404);
  // On Linux this fails if the port is open on every address.
  const beside = createServer().listen(metricsPort, '127.0.0.2');
  await once(beside, 'listening');
  beside.close();
});

test('the metrics and the dashboard answer while the app is blocked', async () => {
  const app = await startApp(EXPRESS, { env: { TALLYRING_PASSWORD: 's3cret\n' } });
  const until = join(tempFolder(), 'go');
  await app.send(PATH);
  const blocked = app.send(`/block?until=${until}`);
  await expect.poll(app.output).toContain('blocked');
  await app.expectSeries({ [OK]: 1 });
  expect((await fetch(app.endpoint)).status).toBe(401);
  expect(await (await fetch(app.endpoint, ADMIN)).text()).toContain('<html');
  const stats = await (await fetch(`${app.endpoint}/stats.json`, ADMIN)).json();
  expect(stats).toMatchObject({ counts: { total: 2 }, inFlight: 1 });
  writeFileSync(until, '');
  await blocked;
});

test.each([
  ['never listens', '', { TALLYRING_HOST: 'not a host' }],
  [
    'has no HTTP server',
    "const s = net.createServer().listen(0, '127.0.0.1', () => s.close())",
    { TALLYRING_HOST: 'not a host' },
  ],
  [
    'closes its server',
    "const s = http.createServer().listen(0, '127.0.0.1', () => s.close())",
    { TALLYRING_PORT: '0' },
  ],
])('a process that %s ends as usual, and says nothing', async (_how, code, variables) => {
  const options = { cwd: HERE, env: { ...USER_ENV, ...variables }, timeout: 30_000 };
  const result = await execute(process.execPath, [...IMPORT, '-e', `${code};`], options);
  expect(result).toEqual({ stdout: '', stderr: '' });
});

test.each([
  ['Express 5', 'TALLYRING_PORT', takenPort, /port \d+ is taken.*TALLYRING_PORT/],
  ['cluster', 'TALLYRING_PORT', takenPort, /port \d+ is taken.*TALLYRING_PORT/],
  ['cluster', 'TALLYRING_PORT', () => 'tcp://x:1', /TALLYRING_PORT must be.*no port is opened/],
  ['Express 5', 'TALLYRING_HOST', () => '0.0.0.0:80', /TALLYRING_HOST must be/],
  ['Express 5', 'TALLYRING_PASSWORD', () => 'se\ncret', /PASSWORD must.*there is no dashboard/],
  ['Express 5', 'TALLYRING_STORE', () => 'me:cret@db:6379', /TALLYRING_STORE must be a folder/],
  ['Express 5', 'TALLYRING_STORE', () => join(HERE, 'app.js'), /store .*app\.js failed/],
])('%s with a bad %s gets one line, and serves', async (kind, name, makeValue, line) => {
  const { send, lines, output } = await startApp(['app.js', kind], {
    env: { [name]: await makeValue() },
  });
  await expect.poll(lines).toEqual([expect.stringMatching(line)]);
  expect((await send(PATH)).status).toBe(200);
  expect(output().trim().split('\n')).toHaveLength(2);
  expect(output()).not.toContain('cret');
});

test.each(['an app', 'a worker thread', "a cluster's primary"])(
  '%s that asks for the port gets it',
  async (kind) => {
    const { endpoint, lines } = await startApp(['app.js', kind]);
    expect(await (await fetch(`${endpoint}/metrics`, { method: 'POST' })).text()).toBe('hello');
    await expect.poll(lines).toEqual([expect.stringContaining('the app uses port')]);
  },
);

test('a process takes the port over from the one that it replaces', async () => {
  const old = await startApp(EXPRESS);
  await old.send('/');
  await old.expectSeries({ 'GET (unmatched) 404': 1 });
  const next = await startApp(EXPRESS, { env: { TALLYRING_PORT: `${old.metricsPort}` } });
  await next.send(PATH);
  await expect.poll(next.lines).toHaveLength(1);
  await old.stop();
  await old.expectSeries({ [OK]: 1 });
});

test("a domain still catches a server's error", async () => {
  const code = `domain.create().on('error', () => console.log('caught'))
    .run(() => http.createServer().emit('error', new Error()));`;
  const options = { cwd: HERE, timeout: 30_000 };
  const { stdout } = await execute(
    process.execPath,
    [...IMPORT, '-e', `domain; setImmediate(() => { ${code} })`],
    options,
  );
  expect(stdout).toBe('caught\n');
});

test("a cluster's workers add up, and the port outlasts each of them", async () => {
  const TMPDIR = tempFolder();
  const { send, expectSeries, lines } = await startApp(['app.js', 'cluster'], { env: { TMPDIR } });
  const pids = new Set();
  let sent = 0;
  for (; pids.size < 3; sent++) pids.add(Number((await send(PATH)).body));
  await expectSeries({ [OK]: sent });

  const [root] = readdirSync(TMPDIR);
  const [folder] = readdirSync(join(TMPDIR, root));
  const [file] = readdirSync(join(TMPDIR, root, folder)).filter((name) => name.startsWith('held'));
  const holder = Number(readFileSync(join(TMPDIR, root, folder, file), 'utf8'));
  expect(pids).toContain(holder);
  process.kill(holder, 'SIGKILL');
  await expect
    .poll(() => readFileSync(join(TMPDIR, root, folder, file), 'utf8'))
    .not.toBe(`${holder}`);
  await send(PATH);
  await expectSeries({ [OK]: sent + 1 });
  expect(lines()).toEqual([]);
});

test("a primary's own server adds up with its workers'", async () => {
  const { send, expectSeries } = await startApp(['app.js', 'cluster with a serving primary']);
  await send(PATH);
  await expectSeries({ [OK]: 1, 'GET (unmatched) 200': 1 });
});

test('a folder keeps all that was counted up to an exit, for the next start', async () => {
  const env = { TALLYRING_STORE: tempFolder() };
  const first = await startApp(EXPRESS, { env });
  await first.send(PATH);
  await first.expectSeries({ [OK]: 1 });
  await Promise.all([first.send('/exit'), once(first.child, 'close')]);
  const fleet = await openFleet({ store: directoryStore(env.TALLYRING_STORE) });
  expect((await fleet.snapshot()).counts().total).toBe(2);

  const second = await startApp(EXPRESS, { env });
  await second.send(PATH);
  await second.expectSeries({ [OK]: 2, 'GET /exit 200': 1 });
});

test('hosts add up in a Redis that comes up after them', async ({ skip }) => {
  const program = findProgram('redis-server') ?? skip();
  const port = await freePort();
  const env = { TALLYRING_STORE: `redis://:s%40cret@127.0.0.1:${port}/2?name=shop` };
  const apps = [await startApp(EXPRESS, { env }), await startApp(EXPRESS, { env })];
  for (const { send, lines } of apps) {
    await send(PATH);
    await expect.poll(lines).toEqual([expect.stringMatching(/Redis at 127.*ECONNREFUSED/)]);
  }
  expect((await fetch(`${apps[0].endpoint}/metrics`)).status).toBe(503);
  const redis = await startRedis(program, { port, settings: ['--requirepass', 's@cret'] });
  onTestFinished(() => redis.stop());
  for (const { expectSeries } of apps) await expectSeries({ [OK]: 2 });
});
