// Targets as people type them, and what a wrong one is told. top.test.js covers the process.
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createTally } from 'tallyring';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { afterEach, expect, test, vi } from 'vitest';
import { runCommand } from '../../dist/cli/command.js';
import { listen } from '../http/support/client.js';
import { freePort } from '../support/programs.js';
import { publish, serveDashboard, storeFolder } from './support.js';

afterEach(() => vi.unstubAllEnvs());

const top = async (...args) => JSON.parse(await runCommand(['top', '--json', ...args]));

function threeRequests() {
  const tally = createTally();
  tally.add(3);
  return tally;
}

test("a dashboard's URL may be typed in any usual way", async () => {
  const { url, port } = await serveDashboard(threeRequests());
  const forms = [
    `${url}/`,
    ` ${url} `,
    `${url}/stats.json`,
    `${url}#routes`,
    `127.0.0.1:${port}/ops`,
  ];
  for (const form of [
    ...forms,
    `localhost:${port}/ops`,
    `:${port}/ops`,
    url.replace('http', 'HTTP'),
  ]) {
    expect(await top(form), form).toMatchObject({ counts: { total: 3 }, window: '1m' });
  }
  expect(await top(`${url}?window=15m`)).toMatchObject({ window: '15m' });
  expect(await top(`${url}?window=15m`, '-w', '60m')).toMatchObject({ window: '1h' });
});

test('a link from the page keeps its filter, and not its search', async () => {
  const tally = createTally();
  for (const route of ['/a', '/b']) tally.end(tally.begin(), { method: 'GET', route, status: 200 });
  const { url } = await serveDashboard(tally);
  expect((await top(`${url}?route=%2Fb`)).routes).toMatchObject([{ route: '/b' }]);
  expect((await top(`${url}?search=b`)).routes).toHaveLength(2);
});

test("a window's unit may be spelt out", async () => {
  const { url } = await serveDashboard(threeRequests());
  const forms = { '30sec': '30s', '5min': '5m', '15 Minutes': '15m', '1hr': '1h', '1 day': '24h' };
  for (const [form, window] of Object.entries(forms)) {
    expect(await top(url, '-w', form), form).toMatchObject({ window });
  }
});

test('a folder may be given with a slash, a tilde or as a URL', async () => {
  const home = storeFolder();
  const folder = join(home, 'my store');
  await publish(directoryStore(folder));
  vi.stubEnv('HOME', home);
  for (const form of [`${folder}/`, '~/my store', pathToFileURL(folder).href]) {
    expect(await top(form, '--window=5m'), form).toMatchObject({
      counts: { total: 4 },
      window: '5m',
    });
  }
});

test('credentials come from the environment or the URL, and are never printed', async () => {
  const auth = { username: 'ops', password: 's3cr@t' };
  const { url } = await serveDashboard(threeRequests(), { auth });
  await expect(top(url)).rejects.toThrow(`${url} needs credentials (401): set TALLYRING_USERNAME`);
  await expect(top(`${url.replace('//', '//ops:wrong@')}?token=wrong`)).rejects.toThrow(
    new RegExp(`^${url} refused the credentials(?!.*wrong)`),
  );
  const screen = await runCommand(['top', url.replace('//', '//ops:s3cr%40t@'), '--once']);
  expect(screen).toContain(url);
  expect(screen).not.toContain('s3cr');

  const byToken = await serveDashboard(threeRequests(), {
    auth: ({ headers }) => headers.authorization === 'Bearer abc',
  });
  vi.stubEnv('TALLYRING_TOKEN', 'abc\n');
  expect(await top(byToken.url)).toMatchObject({ counts: { total: 3 } });
  vi.stubEnv('TALLYRING_TOKEN', 'a\nbc');
  await expect(top(byToken.url)).rejects.toThrow(/^TALLYRING_TOKEN must be printable ASCII$/);
});

test.each([
  ['a 404', [404], '', 'is not a dashboard (404)'],
  ["an app's page", [200], '<!doctype html>', 'is not a dashboard'],
  ['other JSON', [200], 'null', 'is not a dashboard'],
  ['a redirect', [302, { location: '/login?next=1' }], '', /redirects to http:.*\/login$/],
  ["a proxy's page", [502, { 'content-type': 'text/html' }], '<h1>', /answered 502$/],
  ['a reason', [503, { 'content-type': 'text/plain' }], 'No store.\n', /answered 503: No store\.$/],
])('a server that answers with %s is told apart', async (_, head, body, message) => {
  const { url } = await listen(createServer((_req, res) => res.writeHead(...head).end(body)));
  await expect(top(url)).rejects.toThrow(message);
});

test('a wrong address, folder or window names its cause', async () => {
  const { url } = await serveDashboard(threeRequests());
  const project = storeFolder();
  const store = join(project, '.tallyring');
  await publish(directoryStore(store));
  mkdirSync(join(project, 'empty'));
  writeFileSync(join(project, 'package.json'), '{}');

  for (const [args, message] of [
    [[`127.0.0.1:${await freePort()}`], 'the connection was refused'],
    [[url.replace('http', 'https')], 'that port does not speak TLS'],
    [[url.replace('http', 'ftp')], 'must start with http, https, redis or rediss'],
    [['http://127.0.0.1:99999'], 'the URL is not valid'],
    [[url, '--window', '90s'], /window must.*90s/],
    [[url, '--name', 'shop'], '--name is only for a redis URL'],
    [[store, '--window', '90s'], /^--window must.*90s/],
    [[store, '--window', '300'], '--window needs a unit'],
    [[store, '--window', '7d'], /window must.*7d/],
    [[join(project, 'missing')], 'there is no such folder'],
    [[join(project, 'package.json')], 'it is a file'],
    [[join(project, 'empty')], 'holds no fleet: give the folder'],
    [[project], `holds no fleet: try ${store}`],
    [[], 'top needs a dashboard URL'],
    [[url, store], 'top takes one target'],
  ]) {
    await expect(top(...args), args.join(' ')).rejects.toThrow(message);
  }
});

test('a fleet that has closed without a request is still a fleet', async () => {
  const folder = storeFolder();
  await (await joinFleet(createTally(), { store: directoryStore(folder) })).close();
  expect(await top(folder)).toMatchObject({ counts: { total: 0 } });
});

test('an address with credentials and no port is not taken for a folder and printed', async () => {
  await expect(top('ops:secret@shop/ops')).rejects.toThrow(/^start the URL with [^@]*$/);
});

test('a store whose records are all damaged is not called empty', async () => {
  const folder = storeFolder();
  mkdirSync(join(folder, '.v2'), { recursive: true });
  writeFileSync(join(folder, '.v2', 'archive.1'), 'damaged');
  await expect(top(folder)).rejects.toThrow(/archive.1.* cannot be read/);
});
