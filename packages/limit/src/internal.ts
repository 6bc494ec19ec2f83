// What the adapters and the Redis limiter build on. Not public API: it may change in any release.
export { type Call, readKey, readPeek, readTake } from './call.ts';
export { causeOf } from './cause.ts';
export { type LimiterReading, limiterCollector, type ReadableLimiter } from './collector.ts';
export { decisionOf, refusedFor, SLICES, stricter, TIMER_SLACK_MS } from './decision.ts';
export {
  REFUSAL_STATUS,
  REFUSAL_TEXT,
  REFUSAL_TYPE,
  RequestLimiter,
  toError,
  type Verdict,
} from './http/request-limiter.ts';
export {
  LIMITER_OPTIONS,
  type Policies,
  readSettings,
  type Settings,
} from './options.ts';
export {
  RequestShedder,
  SHED_RETRY_AFTER,
  SHED_STATUS,
  SHED_TEXT,
} from './shed/request-shedder.ts';
export { Counters, healthOf } from './shm/counters.ts';
export { allocate } from './shm/memory.ts';
export { Table } from './shm/table.ts';
export type { AnyLimiter, Key, PeekOptions } from './types.ts';
