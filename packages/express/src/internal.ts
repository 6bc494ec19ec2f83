// What `register` names routes with. Not public API: it may change in any release.
export { captureAtHead, type Place, prepareRequest, type RouteCapture } from './capture.ts';
export { routeOf } from './route.ts';
export type { App } from './router-layers.ts';
