// Which table of the host a call of `createLimiter` means.
import cluster from 'node:cluster';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type CallSite, lastingName } from '../call-site.ts';
import type { Policies } from '../options.ts';
import { digest, KEPT, ownApp } from './apps.ts';
import { findKoffi, loadLibc } from './libc.ts';
import { rootOf, withRoot } from './root.ts';
import { readJson, writeJson } from './table-folder.ts';

export interface Place {
  readonly koffi: string;
  readonly root: string;
  readonly app: string;
  readonly alias?: string;
  readonly limiter: string;
}

export interface Identity {
  readonly name: string | undefined;
  readonly path: string | undefined;
  readonly site: CallSite;
}

/** How many unnamed limiters each place in the source has made, and whether it did so just now. */
const made = new Map<string, { count: number; isRecent: boolean }>();

export function placeOf(policies: Policies, { name, path, site }: Identity): Place {
  const place = { koffi: findKoffi(), root: rootOf(path), ...(path ? { app: KEPT } : ownApp()) };
  if (name !== undefined) return { ...place, limiter: digest(name) };
  const source = digest(policies, lastingName(site));
  const limiter = digest(source, nextOrdinal(place.root + source));
  if (path === undefined) return { ...place, limiter };
  return { ...place, limiter: digest(policies, orderUnderPath(place, policies, limiter)) };
}

function nextOrdinal(source: string): number {
  const earlier = made.get(source);
  const { state } = (cluster.worker ?? {}) as { state?: string };
  if (earlier && !earlier.isRecent && state === 'listening') {
    throw new Error(
      'one line makes several limiters while the server runs, so workers cannot tell which is ' +
        'which. Give each a name',
    );
  }
  const own = { count: (earlier?.count ?? 0) + 1, isRecent: true };
  made.set(source, own);
  queueMicrotask(() => {
    own.isRecent = false;
  });
  return own.count;
}

/**
 * Other scripts may open a `path`, and share only the policies and the order with this one. The order
 * is that of the script's first run, so that its own processes agree on it.
 */
function orderUnderPath({ koffi, root }: Omit<Place, 'limiter'>, policies: Policies, id: string) {
  const script = process.argv[1] === undefined ? process.execArgv : basename(process.argv[1]);
  const file = join(root, KEPT, `order-${digest(script, policies)}.json`);
  return withRoot(loadLibc(koffi), root, () => {
    const order = readJson<string[]>(file) ?? [];
    if (!order.includes(id)) {
      order.push(id);
      mkdirSync(join(root, KEPT), { recursive: true, mode: 0o700 });
      writeJson(file, order);
    }
    return order.indexOf(id);
  });
}
