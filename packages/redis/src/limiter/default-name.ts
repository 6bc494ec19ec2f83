// The name of a limiter that was given none. Every process of an app comes to the same one.
import type { CallSite, Policies } from '@tallyring/limit/internal';
import type { RedisClient } from '../client.ts';

/** For each Redis, the limiters that have been named, and the windows that each name has in use. */
interface Server {
  readonly named: Map<string, string>;
  readonly windows: Set<number>[];
}

const byAddress = new Map<string, Server>();
const byClient = new WeakMap<RedisClient, Server>();
/** The limiters that each client has been given since the last microtask. */
const recent = new Map<RedisClient, string[]>();

function serverOf(client: RedisClient): Server {
  const { host, port, path, db, keyPrefix, url, socket, database } = Object(Object(client).options);
  const address = JSON.stringify([
    host,
    port,
    path,
    db,
    keyPrefix,
    url,
    socket?.host,
    socket?.port,
    database,
  ]);
  const isKnown = Boolean(port ?? url ?? socket?.port);
  const server = (isKnown ? byAddress.get(address) : byClient.get(client)) ?? {
    named: new Map(),
    windows: [],
  };
  if (isKnown) byAddress.set(address, server);
  else byClient.set(client, server);
  return server;
}

/**
 * Keys hold their window, so a limiter needs another name than `'default'` only if an earlier one has
 * one of its windows. A line that runs again later, as in a handler, makes the same limiter again.
 */
export function defaultName(client: RedisClient, policies: Policies, site: CallSite): string {
  const source = JSON.stringify([site, policies]);
  if (recent.size === 0) queueMicrotask(() => recent.clear());
  const earlier = recent.get(client) ?? [];
  recent.set(client, [...earlier, source]);
  const limiter = source + earlier.filter((each) => each === source).length;

  const { named, windows } = serverOf(client);
  if (!named.has(limiter)) {
    const own = policies.map(({ windowMs }) => windowMs);
    let index = 0;
    while (own.some((windowMs) => windows[index]?.has(windowMs))) index++;
    windows[index] = new Set([...(windows[index] ?? []), ...own]);
    named.set(limiter, index === 0 ? 'default' : `default#${index + 1}`);
  }
  return named.get(limiter) as string;
}
