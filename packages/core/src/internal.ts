// What the other tallyring packages build on. Not public API: it may change in any release.
export { checkFunction, checkInteger, checkOptions, refusal } from './check.ts';
export { epochNow, type SteadyClock, steadyClock } from './clock.ts';
export { HOUR, MINUTE, parseDuration, periodStart, SECOND } from './duration.ts';
export { RequestCounter } from './http/counter.ts';
export { checkMount, type Handler, runHandler } from './http/mount.ts';
export { checkSource, internalsOf, observeTally } from './internals.ts';
