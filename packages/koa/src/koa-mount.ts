// `koa-mount` cuts its prefix off `ctx.path` while its middleware runs, and puts it back afterwards.
// It never clears `ctx.mountPath`, so that alone does not say which routes are behind the prefix.
import type { Context } from 'koa';

/** The prefix of the last mount that the request entered, without a trailing slash. */
export function lastPrefix(ctx: Context): string | undefined {
  return (ctx as { mountPath?: string }).mountPath?.replace(/\/$/, '');
}

/** Whether the request is inside that mount at this moment. */
export function isInside(ctx: Context, prefix: string): boolean {
  const { path, originalUrl } = ctx;
  // The second test is for a path that repeats the prefix, as in `/api/api`.
  return !path.includes(prefix) || originalUrl.replace(/\?.*/s, '').endsWith(prefix + path);
}

export function withPrefix(prefix: string, route: string | RegExp): string {
  return route === '/' ? prefix : prefix + route;
}
