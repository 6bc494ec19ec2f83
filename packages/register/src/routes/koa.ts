import { holderOf } from '@tallyring/core/internal/http';
import { type Context, captureOf, routeOf } from '@tallyring/koa/internal';
import { beforeEmitterCall } from './emitters.ts';
import type { Namers } from './namers.ts';

interface Application {
  createContext?: unknown;
  handleRequest?(ctx: Context, middleware: unknown): unknown;
}

export function nameKoaRoutes(namers: Namers): void {
  const name = namers.add({ routeOf, requestOf: (ctx) => ctx.req });
  const watched = new WeakSet<Application>();

  // `app.callback()` asks so, before it adds its own listener.
  beforeEmitterCall('listenerCount', 'error', (app: Application) => {
    const { createContext, handleRequest } = app;
    if (!createContext || typeof handleRequest !== 'function' || watched.has(app)) return;
    watched.add(app);
    const holder = holderOf(app, 'handleRequest');
    Reflect.set(app, 'handleRequest', function (this: Application, ctx: Context, next: unknown) {
      name(ctx.req, ctx.res, ctx, captureOf(ctx));
      return holder.handleRequest.call(this, ctx, next);
    });
  });
}
