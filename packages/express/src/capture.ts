import type { ServerResponse } from 'node:http';
import { knownLabel } from './known-labels.ts';
import type { App } from './router-layers.ts';

/**
 * Express changes the prototypes of each request and response, after which V8 before 13 (Node 20 and
 * 22) copies the object's whole shape for every property added, at microseconds each.
 */
const COPIES_SHAPES = Number.parseInt(process.versions.v8, 10) < 13;

/** Deleting a property makes an object a plain dictionary, which has no shape to copy. */
function makeDictionary<Target extends object>(target: Target, name: keyof Target): void {
  const value = target[name];
  if (Object.hasOwn(target, name) && Reflect.deleteProperty(target, name)) target[name] = value;
}

/** The fields in which Express keeps a request's place in the app. */
export interface Place {
  readonly method?: string | undefined;
  /** The last route that matched. Express never clears it, and user code may overwrite it. */
  readonly route?: unknown;
  readonly baseUrl?: string | undefined;
  /** What is left of the URL after `baseUrl`. */
  readonly url?: string | undefined;
  readonly app?: App | undefined;
}

export interface RouteCapture {
  /** The app in which the middleware saw the request. */
  readonly entry: App | undefined;
  /** False if mounts had taken some of the path by then. They may be in an app that is not known. */
  readonly seenAtRoot?: boolean | undefined;
  /** Once the request is answered: its label if that is known, and otherwise where it was. */
  readonly label?: string;
  readonly place?: Place | undefined;
}

/** Keeps the properties that counting adds from slowing an older V8. */
export function prepareRequest(req: Place, res: object): void {
  if (!COPIES_SHAPES) return;
  makeDictionary(req, 'url');
  makeDictionary(res as ServerResponse, 'sendDate');
}

/** Gives `previous` if this request has come the same way. */
export function captureRoute(
  req: Place,
  res: ServerResponse,
  previous?: RouteCapture,
): RouteCapture {
  prepareRequest(req, res);
  const entry = req.app;
  const seenAtRoot = !req.baseUrl;
  return previous?.seenAtRoot === seenAtRoot && previous.entry === entry
    ? previous
    : { entry, seenAtRoot };
}

/** Whatever runs after the status line, such as a catch-all or an error handler, did not answer. */
export function captureAtHead(req: Place, capture: RouteCapture): RouteCapture {
  if (capture.label !== undefined || capture.place !== undefined) return capture;
  const { route, baseUrl = '' } = req;
  const { entry, seenAtRoot } = capture;
  const known = req.method === 'HEAD' ? undefined : knownLabel(route, entry, baseUrl);
  // Nearly every request ends here.
  if (known !== undefined) return known;
  return { entry, seenAtRoot, place: { route, baseUrl, url: req.url, app: req.app } };
}
