// What `register` names routes with. Not public API: it may change in any release.
export type { Context } from 'koa';
export { captureOf } from './capture.ts';
export { routeOf } from './route.ts';
