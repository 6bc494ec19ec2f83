// Which Express app a request's route is to be looked up from.
import type { Server } from 'node:net';
import {
  type App,
  type Place,
  prepareRequest,
  type RouteCapture,
} from '@tallyring/express/internal';
import { beforeEmitterCall } from './emitters.ts';

/** On a request in a sub-app that does not know its parent, as on a bare router: the app that it came from. */
const OUTER_APP = Symbol('tallyring.outerApp');

/** It has no socket if it is a stand-in. */
type Request = Place & { readonly socket?: unknown; [OUTER_APP]?: App | undefined };

interface Application extends App {
  defaultConfiguration?: unknown;
  handle?(req: Request, res: object, done: unknown): unknown;
}

/** The app at which the server's requests enter, unless a function stands between them. */
export function entryOf(server: Server): RouteCapture {
  const entry = server.listeners('request').find((listener) => 'mountpath' in listener);
  return { entry: entry as App | undefined, seenAtRoot: true };
}

/** Behind a function, the request has to say where it entered. */
export function withEntry(req: Request, capture: RouteCapture): RouteCapture {
  return capture.entry ? capture : { entry: req[OUTER_APP] ?? req.app, seenAtRoot: true };
}

export function watchExpressApps(): void {
  const watched = new WeakSet<App>();
  // An app listens so as it is made, to inherit a parent's settings.
  beforeEmitterCall('on', 'mount', (app: Application) => {
    const { defaultConfiguration, handle } = app;
    if (!defaultConfiguration || typeof handle !== 'function' || watched.has(app)) return;
    watched.add(app);
    Reflect.set(app, 'handle', function (this: App, req: Request, res: object, done: unknown) {
      if (req.baseUrl && app.parent === undefined) req[OUTER_APP] ??= req.app;
      else if (req.socket) prepareRequest(req, res);
      return handle.call(this, req, res, done);
    });
  });
}
