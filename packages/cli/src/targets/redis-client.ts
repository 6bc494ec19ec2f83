import { join } from 'node:path';
import type { RedisClient } from '@tallyring/redis';
import { type Connection, createConnection } from '@tallyring/redis/internal';
import { credentialsFor } from './target.ts';

export async function connect(url: URL, { cluster } = { cluster: false }): Promise<Connection> {
  // Looks in the current project first, and then beside tallyring.
  const from = [join(process.cwd(), 'package.json'), import.meta.url];
  const connection = createConnection(url, { from, cluster, credentials: credentialsFor(url) });
  // Both clients go on trying after a failure. Only the first `error` event names its cause.
  await new Promise((resolve, reject) => {
    connection.client.on('error', reject);
    connection.client.connect().then(resolve, reject);
  });
  return connection;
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
