export { addressKey } from './http/address.ts';
export type { LimitRequestsOptions } from './http/options.ts';
export { attachLimiter, createLimiter } from './limiter.ts';
export type { ShedLoadOptions } from './shed/request-shedder.ts';
export type {
  Decision,
  Limiter,
  LimiterHandle,
  LimiterHealth,
  LimiterOptions,
  TakeOptions,
  Usage,
} from './types.ts';
