export type { Clock } from './clock.ts';
export type { Duration } from './duration.ts';
export { instrument } from './http/instrument.ts';
export type { RequestOptions } from './http/options.ts';
export type {
  Bounds,
  Counts,
  Health,
  Latency,
  MemberHealth,
  Peak,
  RouteStats,
  SeriesRow,
  Stats,
  TopKeys,
} from './results.ts';
export { attachTally, createTally } from './tally.ts';
export type {
  Completion,
  Snapshot,
  SnapshotOptions,
  SnapshotPart,
  Source,
  StatsFilter,
  Tally,
  TallyHandle,
  TallyOptions,
  WatchEvent,
  WatchOptions,
} from './types.ts';
