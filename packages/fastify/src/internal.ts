// What `register` names routes with. Not public API: it may change in any release.
export { configOf, routeOf } from './route.ts';
