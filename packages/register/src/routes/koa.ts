import { holderOf } from '@tallyring/core/internal/http';
import { type Context, captureOf, routeOf } from '@tallyring/koa/internal';
import { beforeEmitterCall } from './emitters.ts';
import { loadedPrototypes } from './loaded-classes.ts';
import type { Namers } from './namers.ts';

const KOA_FILE = /[\\/]lib[\\/]application\.js$/;

interface Application {
  createContext?: unknown;
  handleRequest?(ctx: Context, middleware: unknown): unknown;
}

export function nameKoaRoutes(namers: Namers): void {
  const name = namers.add({ routeOf, requestOf: (ctx) => ctx.req });
  const wrappers = new WeakSet<object>();

  function watch(app: Application): void {
    const { createContext, handleRequest } = app;
    if (!createContext || typeof handleRequest !== 'function' || wrappers.has(handleRequest))
      return;
    const holder = holderOf(app, 'handleRequest');
    function wrapper(this: Application, ctx: Context, next: unknown) {
      name(ctx.req, ctx.res, ctx, captureOf(ctx));
      return holder.handleRequest.call(this, ctx, next);
    }
    wrappers.add(wrapper);
    Reflect.set(app, 'handleRequest', wrapper);
  }

  // `app.callback()` asks so, before it adds its own listener.
  beforeEmitterCall('listenerCount', 'error', watch);
  // An app that has already done so is reached through its class.
  for (const prototype of loadedPrototypes(KOA_FILE)) watch(prototype);
}
