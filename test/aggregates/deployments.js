// Real servers to which a test can do what a bad day does. Each lasts for one test.
import { onTestFinished, vi } from 'vitest';
import { startProxy } from '../redis/proxy.js';
import {
  CLIENTS,
  CLUSTER_CLIENTS,
  startClusterNode,
  startRedis,
  startRedisCluster,
} from '../support/redis.js';

export const STORE = 'shop';
export const PATIENCE = { timeout: 30_000, interval: 50 };

async function owned(starting) {
  const thing = await starting;
  onTestFinished(() => (thing.stop ?? thing.close)());
  return thing;
}

const adminOf = async ({ port }) => (await owned(CLIENTS.ioredis(port))).client;

/** Waits for the replica to catch up, and then keeps all further writes from it. */
async function holdBack(primary, replica) {
  await vi.waitUntil(async () => (await primary.wait(1, 100)) === 1, PATIENCE);
  replica.child.kill('SIGSTOP');
  await primary.client('KILL', 'TYPE', 'replica');
}

async function awaitLink(replicaAdmin) {
  const isUp = async () => (await replicaAdmin.info('replication')).includes('link_status:up');
  await vi.waitUntil(isUp, PATIENCE);
}

export async function standalone(program) {
  const redis = await owned(startRedis(program));
  const proxy = await startProxy(redis.port);
  const admin = await adminOf(redis);
  return {
    admin,
    port: proxy.port,
    clients: CLIENTS,
    crash: redis.crash,
    stop: redis.stop,
    /** Gives a function that fails over to a replica which has all that Redis has now, and no more. */
    async lagReplica() {
      const replica = await owned(startRedis(program));
      const replicaAdmin = await adminOf(replica);
      await admin.config('SET', 'repl-diskless-sync-delay', 0);
      await replicaAdmin.replicaof('127.0.0.1', redis.port);
      await awaitLink(replicaAdmin);
      await holdBack(admin, replica);
      return async () => {
        await redis.stop();
        replica.child.kill('SIGCONT');
        await replicaAdmin.replicaof('NO', 'ONE');
        proxy.redisPort = replica.port;
      };
    },
  };
}

/** `admin` and the faults are those of the node that has `STORE`. */
export async function cluster(program) {
  const servers = await owned(startRedisCluster(program));
  await vi.waitUntil(servers.ready, PATIENCE);
  const admins = await Promise.all(servers.nodes.map(adminOf));
  const slot = await admins[0].cluster('KEYSLOT', STORE);
  const range = (await admins[0].cluster('SLOTS')).find(([from, to]) => from <= slot && slot <= to);
  const index = servers.nodes.findIndex(({ port }) => port === range[2][1]);
  const [node, admin] = [servers.nodes[index], admins[index]];
  const [other, otherAdmin] = [servers.nodes[(index + 1) % 3], admins[(index + 1) % 3]];
  const [id, otherId] = [await admin.cluster('MYID'), await otherAdmin.cluster('MYID')];
  return {
    admin,
    port: other.port,
    clients: CLUSTER_CLIENTS,
    stop: servers.stop,
    async crash() {
      await node.crash();
      await vi.waitUntil(servers.ready, PATIENCE);
    },
    async lagReplica() {
      const replica = await owned(startClusterNode(program));
      const replicaAdmin = await adminOf(replica);
      await admin.config('SET', 'repl-diskless-sync-delay', 0);
      for (const { port, busPort } of servers.nodes) {
        await replicaAdmin.cluster('MEET', '127.0.0.1', port, busPort);
      }
      await vi.waitFor(() => replicaAdmin.cluster('REPLICATE', id), PATIENCE);
      await awaitLink(replicaAdmin);
      const views = () => Promise.all([...admins, replicaAdmin].map((one) => one.cluster('NODES')));
      const isWhole = (view) =>
        view.includes('slave') &&
        view.match(/ connected/g).length === 4 &&
        !view.includes('handshake');
      await vi.waitUntil(async () => (await views()).every(isWhole), PATIENCE);
      await holdBack(admin, replica);
      return async () => {
        await node.stop();
        replica.child.kill('SIGCONT');
        await replicaAdmin.cluster('FAILOVER', 'TAKEOVER');
        const hasTakenOver = async () => !(await otherAdmin.cluster('NODES')).includes('slave');
        await vi.waitUntil(hasTakenOver, PATIENCE);
      };
    },
    /** Begins to move the slot to another node. */
    async migrate() {
      await otherAdmin.cluster('SETSLOT', slot, 'IMPORTING', id);
      await admin.cluster('SETSLOT', slot, 'MIGRATING', otherId);
      async function move(count) {
        const keys = await admin.cluster('GETKEYSINSLOT', slot, count);
        await admin.migrate('127.0.0.1', other.port, '', 0, 5000, 'KEYS', ...keys);
      }
      async function finish() {
        await move(1000);
        for (const each of [otherAdmin, admin])
          await each.cluster('SETSLOT', slot, 'NODE', otherId);
      }
      return { move, finish };
    },
  };
}

/** Gives a function that puts back every key as it is now. It stands for a save and a crash. */
export async function snapshot(admin) {
  const dumpAll = `local all = {}
    for at, key in ipairs(redis.call('KEYS', '*')) do all[at] = { key, redis.call('DUMP', key) } end
    return all`;
  const dumps = await admin.evalBuffer(dumpAll, 0);
  const commands = dumps.map(([key, dump]) => ['restore', key, 0, dump]);
  return () => admin.multi([['flushall'], ...commands]).exec();
}

/** A client that calls `around(send)` for each script, so that a test can lose or repeat it. */
export function intercepted(client, around) {
  const methods = ['eval', 'evalsha' in client ? 'evalsha' : 'evalSha'];
  return Object.fromEntries(
    methods.map((name) => [name, (...args) => around(() => client[name](...args))]),
  );
}

export const connect = async ({ clients, port }, clientName = 'ioredis') =>
  (await owned(clients[clientName](port))).client;

/** Until the test ends, `skip(ms)` moves on the time by which writers keep batches and wait. */
export function skippableTime() {
  const real = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => real() + skipped;
  onTestFinished(() => delete performance.now);
  return (ms) => {
    skipped += ms;
  };
}
