// The command as a process, into a pipe and in a terminal.
import { readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { Redis } from 'ioredis';
import { directoryStore } from 'tallyring/fleet';
import { redisStore } from 'tallyring/redis';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { manualLoop } from '../support/loop.js';
import { findProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';
import {
  incident,
  inTerminal,
  publish,
  serveDashboard,
  storeFolder,
  tallyring,
} from './support.js';

let tally;
beforeAll(() => {
  ({ tally } = incident());
  manualLoop(tally);
});

test('into a pipe it tells the incident once, in plain text of 80 columns', async () => {
  const auth = { username: 'ops', password: 'pass wörd' };
  const { url } = await serveDashboard(tally, { auth });
  const env = { TALLYRING_USERNAME: 'ops', TALLYRING_PASSWORD: 'pass wörd\n' };
  const { status, stdout, stderr } = await tallyring(['top', url], { env });

  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^GET \/search +slow +since 00:04:41 +p99 9\.\d ms → 2\.0 s$/m);
  expect(stdout).toMatch(/^GET \/orders\/:id +failing +since 00:04:41 +5xx 0% → 100%$/m);
  expect(stdout).toMatch(
    /^ROUTES .*\nGET \/orders\/:id +10\.0 +33\.3% .*\nGET \/search +2\.0 +0% /m,
  );
  expect(stdout).toMatch(/^CLIENTS.*\nacme +\d+ +3\d\.\d% +0% +0% +\/orders\/:id$/m);
  expect(stdout.match(/^GET \/shelves/gm)).toHaveLength(28);
  expect(stdout).not.toContain('\x1b');
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('--json prints what stats.json has', async () => {
  const { url } = await serveDashboard(tally);
  const { stdout } = await tallyring(['top', url, '--json', '--window', '5m']);
  expect(JSON.parse(stdout)).toEqual(await (await fetch(`${url}/stats.json?window=5m`)).json());
});

test("it reads a store's folder, and leaves it as it was", async () => {
  const folder = storeFolder();
  await publish(directoryStore(folder));
  const before = readdirSync(folder, { recursive: true });
  const { status, stdout } = await tallyring(['top', folder]);

  expect(status).toBe(0);
  expect(stdout).toMatch(/^POST \/pay +[\d.]+ +25\.0% /m);
  const [, processes] = stdout.split(/^PROCESSES.*\n/m);
  expect(processes.trim().split(/ +/).slice(0, 4)).toEqual([
    hostname(),
    `${process.pid}`,
    '4',
    '25.0%',
  ]);
  expect(processes.trim().split('\n')).toHaveLength(1);
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

const redisServer = findProgram('redis-server');

test.runIf(redisServer)('it finds the fleet in Redis, and writes nothing there', async () => {
  const redis = await startRedis(redisServer);
  onTestFinished(() => redis.stop());
  const { client, close } = await CLIENTS.ioredis(redis.port);
  onTestFinished(close);
  const url = `redis://127.0.0.1:${redis.port}`;
  await publish(redisStore(client, { name: 'my shop' }));
  const changes = async () => /rdb_changes_since_last_save:\d+/.exec(await client.info())[0];
  const before = await changes();

  const { stdout } = await tallyring(['top', url]);
  expect(stdout).toMatch(`my shop on ${url}  last 1m`);
  expect(stdout).toMatch(/^POST \/pay +[\d.]+ +25\.0% /m);
  expect(await changes()).toBe(before);

  await publish(redisStore(client, { name: 'blog' }));
  expect(await tallyring(['top', url])).toEqual({
    status: 1,
    stdout: '',
    stderr: `tallyring: cannot read ${url}: it holds several fleets, so give --name: blog, my shop\n`,
  });
});

test.runIf(redisServer)(
  "it reads a fleet that was written with the client's keyPrefix",
  async () => {
    const redis = await startRedis(redisServer);
    onTestFinished(() => redis.stop());
    const url = `redis://127.0.0.1:${redis.port}`;
    async function publishUnder(keyPrefix) {
      const client = new Redis(url, { keyPrefix });
      await publish(redisStore(client, { name: 'shop' }));
      await client.quit();
    }
    const top = (...args) => tallyring(['top', url, ...args]);
    const PAY = /^POST \/pay +[\d.]+ +25\.0% /m;

    await publishUnder('{live}:');
    expect((await top()).stdout).toMatch(PAY);
    expect((await top('--name', 'shop')).stderr).toContain('give --key-prefix');
    expect((await top('--name', 'shop', '--key-prefix', '{live}:')).stdout).toMatch(PAY);

    await publishUnder('test:');
    const both = 'shop (--key-prefix test:), shop (--key-prefix {live}:)';
    expect((await top()).stderr).toContain(`several fleets, so give --name: ${both}`);
    expect((await top('--key-prefix', 'test')).stderr).toContain(
      `that key prefix. It holds ${both}`,
    );
    expect((await top('--key-prefix', 'test:')).stdout).toMatch(/^shop \(--key-prefix test:\) on /);
  },
);

test('a mistake in the arguments gets one line and the status 2', async () => {
  expect(await tallyring(['top', '.', '--windwo', '5m'])).toEqual({
    status: 2,
    stdout: '',
    stderr: "tallyring: Unknown option '--windwo'. See tallyring --help\n",
  });
});

describe.runIf(process.platform === 'linux')('in a terminal', () => {
  test('it is live, says when it is not, and gives the screen back', async () => {
    const { url, server, stop, port } = await serveDashboard(tally);
    const terminal = inTerminal(['top', url]);
    await expect.poll(terminal.screen).toMatch(/last 1m.*slow.*ROUTES \(\d+ of 30\).*q quit/s);
    expect(terminal.screen().split('\n')).toHaveLength(24);
    expect(terminal.output()).toContain('\x1b[31m');

    terminal.type('2');
    await expect.poll(terminal.screen).toContain('last 5m');

    stop();
    terminal.type('1');
    await expect.poll(terminal.screen).toMatch(/last 5m.*NOT LIVE: cannot reach.*GET \/search/s);
    server.listen(port, '127.0.0.1');
    await expect.poll(terminal.screen).toMatch(/last 1m .*\nWHAT CHANGED/);

    terminal.type('q');
    expect(await terminal.status()).toBe(0);
    expect(terminal.output().endsWith('\x1b[?25h\x1b[?1049l')).toBe(true);
  });

  test('--once with NO_COLOR sends no escape sequence', async () => {
    const { url } = await serveDashboard(tally);
    const terminal = inTerminal(['top', url, '--once'], { env: { NO_COLOR: '1' } });
    expect(await terminal.status()).toBe(0);
    expect(terminal.output()).toContain('GET /search');
    expect(terminal.output()).not.toContain('\x1b');
  });
});
