import { methodLabel, OTHER_ROUTE, routeLabel, statusLabel, UNMATCHED_ROUTE } from './labels.ts';
import type { Lane } from './shared/lane.ts';
import type { Registry } from './shared/registry.ts';
import type { SeriesBlock } from './shared/series-block.ts';

/** One of a route's series. A route has few, so a list beats a second map. */
interface Entry {
  readonly method: unknown;
  readonly status: unknown;
  readonly block: SeriesBlock;
  readonly next: Entry | undefined;
}

/**
 * Finds the block for a completion's labels without building a string. Only labels that are spelt
 * as they are stored get cached, so the cache is no larger than the registry.
 */
export class SeriesCache {
  readonly #routes = new Map<unknown, Entry>();
  readonly #registry: Registry;
  readonly #lane: Lane;
  readonly #laneIndex: number;

  constructor(registry: Registry, lane: Lane, laneIndex: number) {
    this.#registry = registry;
    this.#lane = lane;
    this.#laneIndex = laneIndex;
    // Reads the names that exist now, so that the first request does not have to.
    registry.names();
  }

  /** Nothing if the status is no status. */
  find(method: unknown, route: unknown, status: unknown): SeriesBlock | undefined {
    for (let entry = this.#routes.get(route); entry !== undefined; entry = entry.next) {
      if (entry.status === status && entry.method === method) return entry.block;
    }
    return this.#resolve(method, route, status);
  }

  #resolve(method: unknown, route: unknown, status: unknown): SeriesBlock | undefined {
    const code = statusLabel(status);
    if (code === undefined) return undefined;
    const absent = route === undefined || route === null;
    if (!absent && typeof route !== 'string') this.#lane.note('dropped');
    const name = {
      method: methodLabel(method),
      route: typeof route === 'string' ? routeLabel(route) : UNMATCHED_ROUTE,
      status: code,
    };
    const id = this.#registry.idOf(name, this.#laneIndex);
    const block = this.#lane.blockToWrite(id);
    if (this.#registry.names()[id]?.route === OTHER_ROUTE) {
      this.#lane.note('overflowed');
    } else if (method === name.method && status === code && (absent || route === name.route)) {
      this.#routes.set(route, { method, status, block, next: this.#routes.get(route) });
    }
    return block;
  }
}
