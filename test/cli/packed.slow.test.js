// The command as users have it: installed from the tarball, beside one Redis client or none.
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Cluster } from 'ioredis';
import { directoryStore } from 'tallyring/fleet';
import { redisStore } from 'tallyring/redis';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../http/support/client.js';
import {
  INSTALL_MS,
  npmInstall,
  scratchFolder,
  TARBALLS,
  writeFiles,
} from '../package/support/apps.js';
import { findProgram, freePort } from '../support/programs.js';
import { CLIENTS, CLUSTER_CLIENTS, startRedis, startRedisCluster } from '../support/redis.js';
import {
  incident,
  inTerminal,
  publish,
  serveDashboard,
  storeFolder,
  tallyring,
} from './support.js';

const PACKAGES = ['ioredis', 'redis', 'redis@4'];
const PAY = /^POST \/pay +[\d.]+ +25\.0% /m;

const scratch = scratchFolder();
const command = join(scratch, 'app/node_modules/.bin/tallyring');
/** Runs the installed command in the project that has that package. */
const top = (project, args, env) =>
  tallyring(['top', ...args], { command, cwd: join(scratch, project), env });
const refusal = (cause) => ({
  status: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^tallyring: .*${cause}.*\n$`)),
});

beforeAll(async () => {
  const projects = [['app', TARBALLS.root], ...PACKAGES.map((name) => [name, name])];
  for (const [project] of projects) writeFiles(join(scratch, project), { 'package.json': '{}' });
  await Promise.all(projects.map(([project, name]) => npmInstall(join(scratch, project), name)));
}, INSTALL_MS);

test('it shows a dashboard and a folder with nothing else installed', async () => {
  const { url } = await serveDashboard(incident().tally);
  expect((await top('app', [url])).stdout).toMatch(/^GET \/search +slow +since/m);
  const folder = storeFolder();
  await publish(directoryStore(folder));
  expect((await top('app', [folder])).stdout).toMatch(PAY);
  expect(await top('app', [`redis://127.0.0.1:${await freePort()}`])).toEqual(
    refusal('no Redis client is installed'),
  );
});

test('a server that never answers gets one line, as a dashboard and as Redis', async () => {
  const { port } = await listen(createServer(() => {}).on('clientError', () => {}));
  const results = ['http', 'redis'].map((scheme) =>
    top('ioredis', [`${scheme}://127.0.0.1:${port}`]),
  );
  expect(await Promise.all(results)).toEqual(Array(2).fill(refusal('no answer in 6 s')));
});

const redisServer = findProgram('redis-server');

async function redisWithFleet(database = 0) {
  const redis = await startRedis(redisServer);
  onTestFinished(() => redis.stop());
  const { client, close } = await CLIENTS.ioredis(redis.port);
  onTestFinished(close);
  await client.select(database);
  await publish(redisStore(client, { name: 'shop' }));
  return { redis, client, url: `redis://127.0.0.1:${redis.port}` };
}

describe.runIf(redisServer)('on Redis', () => {
  test.each(PACKAGES)('%s reads with a password, and names each fault', async (project) => {
    const { client, url } = await redisWithFleet(2);
    await client.acl(
      'SETUSER',
      'viewer',
      'on',
      '>view',
      '~tallyring:*',
      '+@read',
      '+@scripting',
      '+@connection',
      '+time',
    );
    await client.config('SET', 'requirepass', 'secret');
    const env = { TALLYRING_PASSWORD: 'secret' };
    const viewer = { TALLYRING_USERNAME: 'viewer', TALLYRING_PASSWORD: 'view' };

    expect((await top(project, [`${url}/2`], env)).stdout).toMatch(PAY);
    expect((await top(project, [`${url}/2`], viewer)).stdout).toMatch(PAY);
    expect(await top(project, [`${url}/2`])).toEqual(refusal('NOAUTH: set TALLYRING_PASSWORD'));
    expect(await top(project, [url.replace('//', '//:wrong@')])).toEqual(refusal('WRONGPASS'));
    expect(await top(project, [url], env)).toEqual(refusal('holds no fleet'));
    expect(await top(project, [`${url}/2`, '--name', 'shpo'], env)).toEqual(
      refusal("named 'shpo'"),
    );
    expect(await top(project, [`redis://127.0.0.1:${await freePort()}`])).toEqual(
      refusal('refused'),
    );
  });

  test('each client reads a cluster', async () => {
    const cluster = await startRedisCluster(redisServer);
    onTestFinished(() => cluster.stop());
    await expect.poll(cluster.ready).toBe(true);
    const { client, close } = await CLUSTER_CLIENTS.ioredis(cluster.port);
    onTestFinished(close);
    await publish(redisStore(client, { name: 'shop' }));
    const url = `redis://127.0.0.1:${cluster.port}`;
    for (const project of PACKAGES) {
      expect((await top(project, [url, '--name', 'shop'])).stdout, project).toMatch(PAY);
    }
    const prefixed = new Cluster([{ host: '127.0.0.1', port: cluster.port }], {
      keyPrefix: 'app:',
    });
    onTestFinished(() => prefixed.disconnect());
    await publish(redisStore(prefixed, { name: 'blog' }));
    for (const project of PACKAGES) {
      const args = [url, '--name', 'blog', '--key-prefix', 'app:'];
      expect((await top(project, args)).stdout, project).toMatch(PAY);
    }
    expect(await top('ioredis', [url])).toEqual(refusal('it is a cluster, so give --name'));
  });

  test.runIf(process.platform === 'linux')(
    'the live view warns while Redis is frozen',
    async () => {
      const { redis, url } = await redisWithFleet();
      const terminal = inTerminal(['top', url], { command, cwd: join(scratch, 'redis') });
      await expect.poll(terminal.screen).toMatch(PAY);
      redis.child.kill('SIGSTOP');
      await expect.poll(terminal.screen).toMatch(/NOT LIVE|OUTDATED/);
      redis.child.kill('SIGCONT');
      await expect.poll(terminal.screen).toMatch(/last 1m .*\nWHAT CHANGED/);
      terminal.type('\x03');
      expect(await terminal.status()).toBe(0);
    },
  );
});
