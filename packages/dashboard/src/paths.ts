import type { IncomingMessage } from 'node:http';
import { mustBe } from '@tallyring/core/internal';

export type Resource = 'page' | 'stats';

/** What Express adds to a request. */
interface RoutedRequest extends IncomingMessage {
  baseUrl?: string;
  originalUrl?: string;
  route?: unknown;
}

const RESOURCES = new Map<string, Resource>([
  ['', 'page'],
  ['/', 'page'],
  ['/stats.json', 'stats'],
]);

/** What browsers, crawlers and typing mistakes ask for, and nobody mounts a page at. */
const FILE = /\.(css|ico|js|json|map|png|txt|xml)$/;

export function splitUrl(url = ''): { path: string; query: string } {
  const mark = url.indexOf('?');
  if (mark < 0) return { path: url, query: '' };
  return { path: url.slice(0, mark), query: url.slice(mark + 1) };
}

/** Spelt as a browser would send it, with a slash in front and none behind. */
export function parseBasePath(basePath: unknown): string | undefined {
  if (basePath === undefined) return undefined;
  if (typeof basePath !== 'string' || /[?#*]|:\/\//.test(basePath)) {
    throw new TypeError(mustBe('basePath', "a plain path such as '/dashboard'", basePath));
  }
  const url = new URL('http://localhost');
  url.pathname = basePath.trim();
  return url.pathname.replace(/\/+$/, '');
}

function under(base: string, url: string | undefined): Resource | undefined {
  const { path } = splitUrl(url);
  return path.startsWith(base) ? RESOURCES.get(path.slice(base.length)) : undefined;
}

/** What the request asks for, or nothing if it is not the dashboard's to answer. */
export function findResource(
  request: RoutedRequest,
  basePath: string | undefined,
  isMiddleware: boolean,
): Resource | undefined {
  if (basePath !== undefined) {
    return under(basePath, request.url) ?? under(basePath, request.originalUrl);
  }
  // Express's `use` has cut the mount path off. Its `get` and `all` have not, and they set `route`.
  const wasCut = isMiddleware && request.baseUrl !== undefined && request.route === undefined;
  if (wasCut) return under('', request.url);
  // The mount path is unknown, so only the end of the path can tell.
  const { path } = splitUrl(request.url);
  if (path.endsWith('/stats.json')) return 'stats';
  return FILE.test(path) ? undefined : 'page';
}
