// Connects to a URL with the user's own ioredis or node-redis, since tallyring depends on neither.
import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import type { RedisClient } from './client.ts';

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

interface ConnectionOptions {
  /** The files from which to look for a client, in order. */
  readonly from: readonly string[];
  readonly cluster: boolean;
  readonly credentials: { username: string | undefined; password: string | undefined };
}

export interface Connection {
  /** It has yet to `connect`. */
  client: Client;
  /** Not for a cluster. */
  send(...command: string[]): Promise<unknown>;
}

export const isRedisUrl = ({ protocol }: URL) => /^(redis|valkey)s?:$/.test(protocol);

function load<Module>(name: string, places: readonly string[]): Module | undefined {
  for (const from of places) {
    try {
      return createRequire(from)(name);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  return undefined;
}

/** Without an offline queue, a read fails at once during an outage, and the client reconnects. */
function createClient(url: URL, { from, cluster, credentials }: ConnectionOptions): Client {
  const host = url.hostname.replace(/^\[|\]$/g, '') || 'localhost';
  const port = Number(url.port || 6379);
  const database = Number(url.pathname.replaceAll('/', ''));
  const secure = url.protocol.endsWith('ss:') || url.protocol === 'valkeys:';

  const ioredis = load<IoRedisModule>('ioredis', from);
  if (ioredis) {
    const redisOptions = { ...credentials, ...(secure && { tls: {} }) };
    const common = { lazyConnect: true, enableOfflineQueue: false };
    return cluster
      ? new ioredis.Cluster([{ host, port }], { ...common, redisOptions })
      : new ioredis.Redis({ ...common, ...redisOptions, host, port, db: database });
  }

  const nodeRedis = load<NodeRedisModule>('redis', from);
  if (!nodeRedis) {
    throw new Error(
      'no Redis client is installed here. Run it in a project that has ioredis or redis',
    );
  }
  const defaults = { ...credentials, disableOfflineQueue: true, socket: { tls: secure } };
  const socket = { ...defaults.socket, host, port };
  return cluster
    ? nodeRedis.createCluster({ defaults, rootNodes: [{ socket }] })
    : nodeRedis.createClient({ ...defaults, socket, database });
}

export function createConnection(url: URL, options: ConnectionOptions): Connection {
  const client = createClient(url, options);
  return { client, send: (...command) => client.call?.(...command) ?? client.sendCommand(command) };
}
