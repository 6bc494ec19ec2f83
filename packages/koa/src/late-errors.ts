// Koa only reports an error that comes after the headers, such as that of a body stream in Koa 2.
// It leaves the response open, so the connection would show no more than a client that gave up.
import { errorMonitor } from 'node:events';
import { countBrokenOff } from '@tallyring/core/internal/http';
import type { Context } from 'koa';

/** Unlike an 'error' listener, a monitor changes nothing in how the app handles its errors. */
export function watchLateErrors(app: Context['app']): void {
  app.on(errorMonitor, hearError);
}

function hearError(error: { headerSent?: boolean } | undefined, ctx: Context | undefined): void {
  if (!error?.headerSent || !isOpen(ctx)) return;
  // The app's own listeners may yet end the response.
  setImmediate(() => {
    if (isOpen(ctx)) countBrokenOff(ctx.res);
  });
}

/** Koa takes a pipelined response for writable even once its client has left. */
function isOpen(ctx: Context | undefined): ctx is Context {
  return ctx?.writable === true && ctx.req.socket?.writable !== false;
}
