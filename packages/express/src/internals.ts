// The parts of Express 4, and of the `router` package behind Express 5, that name a route.

export type Path = string | RegExp | readonly Path[];

export interface Route {
  readonly path: Path;
  readonly methods: Readonly<Record<string, boolean | undefined>>;
}

export type Matcher = (path: string) => false | { path: string; params: Record<string, unknown> };

export interface Layer {
  readonly name: string;
  readonly handle: object;
  readonly route?: Route | undefined;
  /** Express 4. */
  readonly regexp?: RegExp & { fast_slash?: boolean };
  readonly keys?: readonly { name: string | number }[];
  /** Express 5. */
  readonly matchers?: readonly Matcher[];
  readonly slash?: boolean;
  /** Express 5 from `router` 2.3. */
  readonly rawPath?: Path;
}

interface Router {
  readonly stack: readonly Layer[];
}

export interface App {
  readonly parent?: App | undefined;
  readonly mountpath: Path;
}

/** The layers of a router or an app. Nothing for any other middleware. */
export function stackOf(handle: object): readonly Layer[] | undefined {
  const { stack } = handle as Partial<Router>;
  if (Array.isArray(stack)) return stack;
  if (!('mountpath' in handle)) return undefined;
  // In Express 4, reading `app.router` throws.
  const app = handle as { _router?: Router; router?: Router };
  return ('lazyrouter' in app ? app._router : app.router)?.stack;
}

/** In the source of Express's `mounted_app`. These outlast a minifier, where its name does not. */
const APP_WRAPPER_WORDS = ['.app', '.handle(', '.request', '.response'];
const appWrappers = new WeakMap<Layer, boolean>();

/** Whether the layer is one that `app.use` made for a sub-app. */
export function wrapsApp(layer: Layer): boolean {
  let wraps = appWrappers.get(layer);
  if (wraps === undefined) {
    const source = String(layer.handle);
    wraps =
      layer.name === 'mounted_app' || APP_WRAPPER_WORDS.every((word) => source.includes(word));
    appWrappers.set(layer, wraps);
  }
  return wraps;
}

/** How much of `path` a mount takes, without a trailing slash, or -1 if it does not match. */
export function lengthTaken(layer: Layer, path: string): number {
  if (layer.slash || layer.regexp?.fast_slash) return 0;
  // `baseUrl` has lost the trailing slash that a RegExp may ask for.
  const taken = textTaken(layer, path) ?? textTaken(layer, `${path}/`);
  if (taken === undefined) return -1;
  return taken.endsWith('/') ? taken.length - 1 : taken.length;
}

/** Not `layer.match`, which leaves its result on a layer that other requests share. */
function textTaken({ regexp, matchers = [] }: Layer, path: string): string | undefined {
  if (regexp) return regexp.exec(path)?.[0];
  for (const matcher of matchers) {
    const match = matcher(path);
    if (match) return match.path;
  }
  return undefined;
}
