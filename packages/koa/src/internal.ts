// What `register` names routes with. Not public API: it may change in any release.
export { captureOf } from './capture.ts';
export { watchLateErrors } from './late-errors.ts';
export { routeOf } from './route.ts';
