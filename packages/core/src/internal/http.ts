// A request's lifecycle and its route, for the adapters. Not public API: it may change in any release.
export { countBrokenOff, exchangeOf, RequestCounter } from '../http/counter.ts';
export { watchEnd } from '../http/end.ts';
export { checkMount, type Handler, runHandler } from '../http/mount.ts';
export { PatternIndex } from '../http/pattern-index.ts';
export { hasWildcard, isFailure, isRefusal, routeOrMount, stemOf } from '../http/patterns.ts';
