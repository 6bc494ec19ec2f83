import querystring from 'node:querystring';
import { directoryStore, type FleetStore } from '@tallyring/fleet';
import { redisStore } from '@tallyring/redis';
import { createConnection } from '@tallyring/redis/internal';
import type { Store } from '../variables.ts';

/** For Redis, it resolves once that can be reached, however long that takes. */
export async function openStore(
  store: Store,
  from: readonly string[],
  onError: (error: Error) => void,
): Promise<FleetStore> {
  if ('folder' in store) return directoryStore(store.folder);
  const url = new URL(store.redis);
  const [username, password] = [url.username, url.password].map(
    (text) => querystring.unescape(text) || undefined,
  );

  async function connect(cluster: boolean) {
    const connection = createConnection(url, {
      from,
      cluster,
      credentials: { username, password },
    });
    const { client } = connection;
    // Both clients go on trying after a failure.
    await new Promise((resolve) => {
      client.once('ready', resolve).on('error', (error: NodeJS.ErrnoException) => {
        onError(new Error(`Redis at ${url.host} failed: ${error.message || error.code}`));
      });
      client.connect().then(resolve, () => {});
    });
    return connection;
  }

  const node = await connect(false);
  // A user who may not run INFO can still use a standalone server.
  const info = await node.send('INFO', 'cluster').catch(() => '');
  const { client } = String(info).includes('cluster_enabled:1') ? await connect(true) : node;
  return redisStore(client, { name: url.searchParams.get('name') || 'default' });
}
