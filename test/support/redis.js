// Real Redis servers on loopback, and both clients.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Cluster, Redis } from 'ioredis';
import { createClient, createCluster } from 'redis';
import { freePort, startProgram } from './programs.js';

const HOST = '127.0.0.1';

/**
 * It saves only when told to, so one that is started anew on the same port is empty. `crash` kills
 * it and starts it again, from its last save.
 */
export async function startRedis(program, { port, settings = [] } = {}) {
  port ??= await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'tallyring-redis-'));
  const args = ['--bind', HOST, '--port', `${port}`, '--dir', folder, '--save', '', ...settings];
  const start = () => startProgram(program, args, { ready: /Ready to accept/ });
  let running = await start();
  return {
    port,
    get child() {
      return running.child;
    },
    async crash() {
      await running.stop('SIGKILL');
      running = await start();
    },
    async stop() {
      // Both before the first wait, so that this also works as a process exits.
      const stopped = running.stop('SIGKILL');
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      await stopped;
    },
  };
}

/** Either of its two free ports may be taken before Redis binds it, even by the other. */
export async function startClusterNode(program, tries = 3) {
  const busPort = await freePort();
  const settings = ['--cluster-enabled', 'yes', '--cluster-port', `${busPort}`];
  try {
    return Object.assign(await startRedis(program, { settings }), { busPort });
  } catch (error) {
    if (tries === 1 || !error.message.includes('Address already in use')) throw error;
    return startClusterNode(program, tries - 1);
  }
}

export async function startRedisCluster(program) {
  const nodes = [];
  while (nodes.length < 3) nodes.push(await startClusterNode(program));
  const cli = (...args) => execFileSync(join(dirname(program), 'redis-cli'), args).toString();
  cli('--cluster', 'create', ...nodes.map(({ port }) => `${HOST}:${port}`), '--cluster-yes');
  return {
    port: nodes[0].port,
    nodes,
    ready: () => nodes.every(({ port }) => cli('-p', `${port}`, 'cluster', 'info').includes(':ok')),
    stop: () => Promise.all(nodes.map((node) => node.stop())),
  };
}

async function ioredis(client) {
  await once(client, 'ready');
  client.on('error', () => {});
  return { client, close: () => client.disconnect() };
}

async function nodeRedis(client) {
  await client.on('error', () => {}).connect();
  return { client, close: () => client.destroy() };
}

/** Each takes a port and gives `{ client, close }`, with the client's default settings. */
export const CLIENTS = {
  ioredis: (port) => ioredis(new Redis(port, HOST)),
  'node-redis': (port) => nodeRedis(createClient({ url: `redis://${HOST}:${port}` })),
};

export const CLUSTER_CLIENTS = {
  ioredis: (port) => ioredis(new Cluster([{ host: HOST, port }])),
  'node-redis': (port) =>
    nodeRedis(createCluster({ rootNodes: [{ url: `redis://${HOST}:${port}` }] })),
};
