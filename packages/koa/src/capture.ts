// `@koa/router` and `koa-mount` say where a request is only by setting fields of its context, and
// have overwritten or undone them by the time that it ends. Accessors on the app's `context`, the
// prototype that Koa offers for extending, note each step as it is taken.
import type { Context } from 'koa';
import { watchLateErrors } from './late-errors.ts';
import { type Path, rememberRouter } from './routers.ts';

/** Registered, so that all tallies and all copies of the package share one set of accessors. */
const CAPTURE = Symbol.for('tallyring.koa.capture.1');

/** A `koa-mount` that the request has entered. */
interface Mount {
  /** With the prefixes of the mounts above it, and without a trailing slash. */
  readonly prefix: string;
  /** What `koa-mount` sets `ctx.path` back to, as the request leaves. */
  readonly outerPath: string;
  readonly parent: Mount | undefined;
}

/** A layer of a router, or with no `path` the middleware of a mount. */
interface Place {
  readonly prefix: string;
  readonly path: Path | undefined;
}

export class RouteCapture {
  /** What `ctx.mountPath` holds. */
  mountPath: unknown;
  /** The last layer of a router that ran, and so what `ctx._matchedRoute` holds. */
  route: Place | undefined;
  /** The last mount that the request entered. */
  entered: Mount | undefined;
  /** The mount that the request is in. */
  mount: Mount | undefined;
  /** Where the request is, if it has not left that place. */
  #place: Place | undefined;
  /** The last place in which the response changed, and that response. */
  #answerer: Place | undefined;
  #body: unknown;
  #status = 404;

  get prefix(): string {
    return this.mount?.prefix ?? '';
  }

  /** The place that made the response, if any has. */
  answerer(ctx: Context): Place | undefined {
    const changed = bodyOf(ctx) !== this.#body || statusOf(ctx) !== this.#status;
    if (!changed) return this.#answerer;
    if (this.#place !== undefined) return this.#place;
    // Middleware that changes the response after `await next()` did not make it.
    if (this.#answerer !== undefined || this.route !== undefined) return this.#answerer;
    return this.mount && { prefix: this.prefix, path: undefined };
  }

  moveTo(place: Place | undefined, ctx: Context): void {
    this.#answerer = this.answerer(ctx);
    this.#body = bodyOf(ctx);
    this.#status = statusOf(ctx);
    this.#place = place;
  }
}

/** Not `ctx.body`: all of a context's delegated getters share one slow lookup. */
const bodyOf = (ctx: Context): unknown => ctx.response?.body;

/** `koa-websocket` runs routers on a context that has no response. */
function statusOf(ctx: Context): number {
  return ctx.res?.statusCode ?? 404;
}

type Captured = Context & { [CAPTURE]?: RouteCapture | null };

export function captureOf(ctx: Captured): RouteCapture {
  // A stand-in for a context has no prototype of the app's own.
  if (ctx[CAPTURE] === undefined && Object.getPrototypeOf(ctx) === ctx.app?.context) {
    watchContexts(ctx);
    watchLateErrors(ctx.app);
  }
  ctx[CAPTURE] ??= new RouteCapture();
  return ctx[CAPTURE];
}

function enterMount(ctx: Context, mountPath: unknown, outerPath: string): void {
  const capture = captureOf(ctx);
  capture.mountPath = mountPath;
  if (typeof mountPath !== 'string') return;
  const prefix = capture.prefix + mountPath.replace(/\/$/, '');
  capture.moveTo({ prefix, path: undefined }, ctx);
  capture.mount = { prefix, outerPath, parent: capture.mount };
  capture.entered = capture.mount;
}

function enterRoute(ctx: Context, path: Path | undefined): void {
  const capture = captureOf(ctx);
  const { prefix, route } = capture;
  // The router sets a route twice: on matching it and on running it.
  if (route !== undefined && route.path === path && route.prefix === prefix) return;
  const place = { prefix, path };
  capture.moveTo(place, ctx);
  capture.route = place;
  if (prefix !== '') rememberRouter(ctx, prefix, path);
}

function accessorOf(object: object, name: string): PropertyDescriptor {
  const own = Object.getOwnPropertyDescriptor(object, name);
  return own ?? accessorOf(Object.getPrototypeOf(object), name);
}

/** Runs at an app's first request. */
function watchContexts(first: Context): void {
  const { context } = first.app;
  const path = accessorOf(context, 'path');
  const { mountPath, _matchedRoute: route } = first;
  Object.defineProperties(context, {
    [CAPTURE]: { value: null, writable: true },
    mountPath: {
      configurable: true,
      get(this: Captured) {
        return this[CAPTURE]?.mountPath;
      },
      set(this: Context, value: unknown) {
        enterMount(this, value, this.path);
      },
    },
    _matchedRoute: {
      configurable: true,
      get(this: Captured) {
        return this[CAPTURE]?.route?.path;
      },
      set(this: Context, value: Path | undefined) {
        enterRoute(this, value);
      },
    },
    path: {
      configurable: true,
      get: path.get,
      set(this: Captured, value: string) {
        const capture = this[CAPTURE];
        if (capture?.mount?.outerPath === value) {
          capture.moveTo(undefined, this);
          capture.mount = capture.mount.parent;
        }
        path.set?.call(this, value);
      },
    },
  });
  // The middleware may itself be inside a mount or a router, which this request entered unseen.
  delete first.mountPath;
  delete first._matchedRoute;
  if (typeof mountPath === 'string') {
    const inside = !first.path.startsWith(mountPath);
    if (inside) enterMount(first, mountPath, mountPath.replace(/\/$/, '') + first.path);
    else captureOf(first).mountPath = mountPath;
  }
  if (route !== undefined) enterRoute(first, route);
}
