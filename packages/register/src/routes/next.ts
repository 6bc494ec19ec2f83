/** Private to Next.js. The slow suite checks it against a real build. */
const META = Symbol.for('NextInternalRequestMeta');

/** The pages that Next.js renders for a URL that has none. */
const NOT_FOUND = new Set(['/_not-found', '/404', '/_error']);

/** The page or handler that Next.js chose, in either router. It stays that of a page that throws. */
export function nextRouteOf(req: object): string | undefined {
  const route = (req as { [META]?: { invokeOutput?: string } })[META]?.invokeOutput;
  return route === undefined || NOT_FOUND.has(route) ? undefined : route;
}
