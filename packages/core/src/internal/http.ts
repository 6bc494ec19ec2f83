// A request's lifecycle and its route, for the adapters. Not public API: it may change in any release.
export { answerOf, FAULT } from '../http/answers.ts';
export { RequestCounter, type RouteFinder } from '../http/counter.ts';
export { type NodeRequest, watchEnd } from '../http/end.ts';
export { countBrokenOff, exchangeOf } from '../http/exchanges.ts';
export { holderOf } from '../http/holder.ts';
export { watchServer } from '../http/instrument.ts';
export { checkMount, type Handler, runHandler } from '../http/mount.ts';
export { PatternIndex } from '../http/pattern-index.ts';
export { hasWildcard, isFailure, isRefusal, routeOrMount, stemOf } from '../http/patterns.ts';
export { interned } from '../labels.ts';
