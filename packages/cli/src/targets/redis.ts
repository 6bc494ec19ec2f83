import { redisStore } from '@tallyring/redis';
import type { Connection } from '@tallyring/redis/internal';
import { causeOf, inTime, TIMEOUT_MS, UsageError } from '../errors.ts';
import { connect, withKeyPrefix } from './redis-client.ts';
import { openStore } from './store.ts';
import { labelOf, type Target } from './target.ts';

/** The keys of `redisStore`: after the client's `keyPrefix`, the braces hold the fleet's name. */
const FLEET_KEYS = '*tallyring:v1:{*}:fleet*';
const FLEET_KEY = /^(.*)tallyring:v1:\{([^{}]+)\}:fleet(?::\d+)?$/s;
const SCAN_MS = TIMEOUT_MS / 2;
const REFUSED = /^(NOAUTH|WRONGPASS)\b/;

/** What the user gave to choose among the fleets in a Redis. */
export interface FleetChoice {
  name: string | undefined;
  prefix: string | undefined;
}

interface FleetKey {
  name: string;
  prefix: string;
}

const describe = ({ name, prefix }: FleetKey) =>
  prefix ? `${name} (--key-prefix ${prefix})` : name;

async function findFleets({ send }: Connection): Promise<FleetKey[]> {
  const fleets = new Map<string, FleetKey>();
  const deadline = performance.now() + SCAN_MS;
  let cursor = '0';
  do {
    if (performance.now() > deadline) throw new Error('too many keys to search: give --name');
    const reply = await send('SCAN', cursor, 'MATCH', FLEET_KEYS, 'COUNT', '1000').catch(
      (error) => {
        throw REFUSED.test(error.message) ? error : new Error(`${error.message}: give --name`);
      },
    );
    const [next, keys] = reply as [string, string[]];
    for (const key of keys) {
      const [, prefix = '', encoded] = FLEET_KEY.exec(key) ?? [];
      if (encoded)
        fleets.set(`${encoded} ${prefix}`, { name: decodeURIComponent(encoded), prefix });
    }
    cursor = next;
  } while (cursor !== '0');
  return [...fleets.values()];
}

async function onlyFleet(connection: Connection, prefix: string | undefined): Promise<FleetKey> {
  const all = await findFleets(connection);
  const chosen = all.filter((fleet) => fleet.prefix === (prefix ?? ''));
  const [fleet, ...others] = chosen.length > 0 || prefix !== undefined ? chosen : all;
  if (fleet && others.length === 0) return fleet;
  const found = all.map(describe).sort().join(', ');
  if (fleet) throw new Error(`it holds several fleets, so give --name: ${found}`);
  throw new Error(
    found
      ? `no fleet has that key prefix. It holds ${found}`
      : "it holds no fleet. Check the URL's database number",
  );
}

async function findStore(url: URL, { name, prefix }: FleetChoice) {
  const node = await connect(url);
  const info = await node.send('INFO', 'cluster').catch((error) => {
    // A user who may not run INFO can still read a standalone server.
    if (REFUSED.test(error.message)) throw error;
  });
  const cluster = String(info).includes('cluster_enabled:1');
  if (cluster && name === undefined) throw new Error('it is a cluster, so give --name');
  const fleet = name === undefined ? await onlyFleet(node, prefix) : { name, prefix: prefix ?? '' };
  const { client } = cluster ? await connect(url, { cluster }) : node;
  return { fleet, store: redisStore(withKeyPrefix(client, fleet.prefix), { name: fleet.name }) };
}

export async function openRedis(url: URL, choice: FleetChoice): Promise<Target> {
  const label = labelOf(url);
  if (!/^\/?\d*\/?$/.test(url.pathname)) {
    throw new UsageError(
      "a redis URL's path is a database number. Give a fleet's name with --name",
    );
  }
  const { fleet, store } = await inTime(findStore(url, choice)).catch((error) => {
    const cause = causeOf(error);
    const refusal = `${cause.split(' ')[0]}: set TALLYRING_PASSWORD, and TALLYRING_USERNAME if it has users`;
    throw new Error(`cannot read ${label}: ${REFUSED.test(cause) ? refusal : cause}`);
  });
  const target = await openStore(store, `${describe(fleet)} on ${label}`);
  if (target) return target;
  const advice = fleet.prefix
    ? `under '${fleet.prefix}'`
    : "without a prefix. If the app's client has a keyPrefix, give --key-prefix";
  throw new Error(`${label} holds no fleet named '${fleet.name}' ${advice}`);
}
