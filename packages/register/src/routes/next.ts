/** Private to Next.js. The slow suite checks it against a real build. */
const META = Symbol.for('NextInternalRequestMeta');

interface Meta {
  /** The page or handler that it chose, in either router. It stays that of a page that throws. */
  readonly invokeOutput?: string;
  readonly initURL?: string;
}

/** The pages that Next.js renders for a URL that has none. */
const NOT_FOUND = new Set(['/_not-found', '/404', '/_error']);
const STATIC = '/_next/static';

export function nextRouteOf(req: object, status: number | undefined): string | undefined {
  const meta = (req as { [META]?: Meta })[META];
  if (meta === undefined) return undefined;
  const { invokeOutput: route, initURL = '' } = meta;
  if (route) return NOT_FOUND.has(route) ? undefined : route;
  const [path = ''] = initURL.split('?', 1);
  return status !== 404 && path.includes(`${STATIC}/`) ? STATIC : undefined;
}
