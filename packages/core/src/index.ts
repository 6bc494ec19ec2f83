export type { Clock } from './clock.ts';
export { instrument } from './http/instrument.ts';
export type { RequestOptions } from './http/options.ts';
export type { Duration } from './options/duration.ts';
export type {
  Bounds,
  BreakdownRow,
  Counts,
  Health,
  Latency,
  Loop,
  MemberHealth,
  Peak,
  PendingRow,
  RouteStats,
  SeriesRow,
  Stats,
  TimelineStep,
  TopKeys,
} from './results.ts';
export { attachTally, createTally } from './tally.ts';
export type {
  Completion,
  Labels,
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
