// The latest label of each route to which only one chain of mounts leads. It spares a request the search.
import type { App } from './router-layers.ts';

interface KnownLabel {
  readonly entry: App;
  readonly label: string;
  readonly baseUrl: string;
  /** The label is good for any `baseUrl` of this shape, so that a new tenant needs no search. */
  readonly shape: RegExp | undefined;
  /** The route table that it is from. */
  readonly table: { isCurrent(): boolean };
}

const labels = new WeakMap<object, KnownLabel>();

export function rememberLabel(route: object, known: KnownLabel): void {
  labels.set(route, known);
}

export function knownLabel(route: unknown, entry: App | undefined, baseUrl: string) {
  const known = labels.get(route as object);
  if (known === undefined || known.entry !== entry) return undefined;
  const isAtBase = known.shape ? known.shape.test(baseUrl) : known.baseUrl === baseUrl;
  return isAtBase && known.table.isCurrent() ? known : undefined;
}
