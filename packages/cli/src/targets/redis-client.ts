// Connects with the user's own ioredis or node-redis, since tallyring depends on neither.
import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { RedisClient } from '@tallyring/redis';
import { credentialsFor } from './target.ts';

type Client = RedisClient &
  EventEmitter & {
    connect(): Promise<unknown>;
    /** Only in ioredis. */
    call?(...command: string[]): Promise<unknown>;
    sendCommand(command: string[]): Promise<unknown>;
  };

interface IoRedisModule {
  Redis: new (options: object) => Client;
  Cluster: new (nodes: object[], options: object) => Client;
}

interface NodeRedisModule {
  createClient(options: object): Client;
  createCluster(options: object): Client;
}

export interface Connection {
  client: RedisClient;
  /** Not for a cluster. */
  send(...command: string[]): Promise<unknown>;
}

/** Looks in the current project first, and then beside tallyring. */
function load<Module>(name: string): Module | undefined {
  for (const from of [join(process.cwd(), 'package.json'), import.meta.url]) {
    try {
      return createRequire(from)(name);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  return undefined;
}

/** Without an offline queue, a read fails at once during an outage, and the client reconnects. */
function createClient(url: URL, cluster: boolean): Client {
  const host = url.hostname.replace(/^\[|\]$/g, '') || 'localhost';
  const port = Number(url.port || 6379);
  const database = Number(url.pathname.replaceAll('/', ''));
  const secure = url.protocol.endsWith('ss:') || url.protocol === 'valkeys:';
  const credentials = credentialsFor(url);

  const ioredis = load<IoRedisModule>('ioredis');
  if (ioredis) {
    const redisOptions = { ...credentials, ...(secure && { tls: {} }) };
    const common = { lazyConnect: true, enableOfflineQueue: false };
    return cluster
      ? new ioredis.Cluster([{ host, port }], { ...common, redisOptions })
      : new ioredis.Redis({ ...common, ...redisOptions, host, port, db: database });
  }

  const nodeRedis = load<NodeRedisModule>('redis');
  if (!nodeRedis) {
    throw new Error(
      'no Redis client is installed here. Run the command in a project that has ioredis or redis',
    );
  }
  const defaults = { ...credentials, disableOfflineQueue: true, socket: { tls: secure } };
  const socket = { ...defaults.socket, host, port };
  return cluster
    ? nodeRedis.createCluster({ defaults, rootNodes: [{ socket }] })
    : nodeRedis.createClient({ ...defaults, socket, database });
}

export async function connect(url: URL, { cluster } = { cluster: false }): Promise<Connection> {
  const client = createClient(url, cluster);
  // Both clients go on trying after a failure. Only the first `error` event names its cause.
  await new Promise((resolve, reject) => {
    client.on('error', reject);
    client.connect().then(resolve, reject);
  });
  return {
    client,
    send: (...command) => client.call?.(...command) ?? client.sendCommand(command),
  };
}

/** What the clients' own `keyPrefix` does. Older versions of node-redis lack it. */
export function withKeyPrefix(client: RedisClient, prefix: string): RedisClient {
  const prefixed = (keys: string[]) => keys.map((key) => prefix + key);
  if ('evalsha' in client) {
    const send =
      (method: 'evalsha' | 'eval') =>
      (script: string, count: number, ...rest: string[]) =>
        client[method](script, count, ...prefixed(rest.slice(0, count)), ...rest.slice(count));
    return { evalsha: send('evalsha'), eval: send('eval') };
  }
  const send =
    (method: 'evalSha' | 'eval') =>
    (script: string, options: { keys: string[]; arguments: string[] }) =>
      client[method](script, { ...options, keys: prefixed(options.keys) });
  return { evalSha: send('evalSha'), eval: send('eval') };
}
