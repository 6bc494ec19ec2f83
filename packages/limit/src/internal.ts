// What the adapters, `register` and the Redis limiter use. Not public API: it may change in any release.
export { type Correction, counted, readCorrection, uncounted } from './admission.ts';
export { type Call, readKey, readPeek, readTake } from './call.ts';
export { type CallSite, callerOf } from './call-site.ts';
export { causeOf } from './cause.ts';
export { type LimiterReading, limiterCollector, type ReadableLimiter } from './collector.ts';
export {
  decisionOf,
  fuller,
  MAX_USED,
  RETRY_MS,
  refusedFor,
  SLICES,
  stricter,
  TIMER_SLACK_MS,
  unlimited,
} from './decision.ts';
export { outlivesItsProcesses, ownApp } from './host/apps.ts';
export { makePrivate } from './host/root.ts';
export { keysOf } from './http/address.ts';
export type { Framework } from './http/framework.ts';
export {
  REFUSAL_STATUS,
  REFUSAL_TEXT,
  REFUSAL_TYPE,
  RequestLimiter,
  toError,
  type Verdict,
} from './http/request-limiter.ts';
export { LIMIT_OPTIONS, type Policies, readSettings, type Settings } from './options.ts';
export {
  RequestShedder,
  SHED_RETRY_AFTER,
  SHED_STATUS,
  SHED_TEXT,
} from './shed/request-shedder.ts';
export { Counters, healthOf } from './shm/counters.ts';
export { sliceOf } from './shm/history-layout.ts';
export { allocate } from './shm/memory.ts';
export { Table } from './shm/table.ts';
export type { AnyLimiter, Key, LimitOptions, PeekOptions } from './types.ts';
