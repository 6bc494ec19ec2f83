import {
  type App,
  captureAtHead,
  type Place,
  prepareRequest,
  routeOf,
} from '@tallyring/express/internal';
import { beforeEmitterCall } from './emitters.ts';
import type { Namers } from './namers.ts';

/** It has no socket if it is a stand-in. */
type Request = Place & { readonly socket?: unknown };

interface Application extends App {
  defaultConfiguration?: unknown;
  handle?(req: Request, res: object, done: unknown): unknown;
}

const watched = new WeakSet<App>();

export function nameExpressRoutes(namers: Namers): void {
  const name = namers.add({ routeOf, captureAtHead, requestOf: (req) => req });

  // An app listens so as it is made, to inherit a parent's settings.
  beforeEmitterCall('on', 'mount', (app: Application) => {
    const { defaultConfiguration, handle } = app;
    if (!defaultConfiguration || typeof handle !== 'function' || watched.has(app)) return;
    watched.add(app);
    const capture = { entry: app, seenAtRoot: true };
    Reflect.set(app, 'handle', function (this: App, req: Request, res: object, done: unknown) {
      // Only the first app that a request enters knows all of its mounts.
      if (typeof req.app !== 'function' && req.socket) {
        prepareRequest(req, res);
        name(req, res, req, req.baseUrl ? { entry: app, seenAtRoot: false } : capture);
      }
      return handle.call(this, req, res, done);
    });
  });
}

/** For an app that was made before `register` was loaded. It goes by where the request is now. */
export function unwatchedRouteOf(req: Place, status: number | undefined): string | undefined {
  const { app } = req;
  if (typeof app !== 'function' || watched.has(app)) return undefined;
  return routeOf(req, { entry: app, seenAtRoot: true }, status);
}
