// What the other tallyring packages build on. Not public API: it may change in any release.

export { epochNow, isTime, type SteadyClock, steadyClock } from './clock.ts';
export {
  COLLECTOR,
  type Collector,
  type CollectorFamily,
  type NamedCollector,
} from './export/collector.ts';
export { exponentialBuckets } from './export/exponential.ts';
export { SOURCE_FAMILIES } from './export/families.ts';
export type {
  Family,
  HistogramPoint,
  Labels,
  Point,
  Reading,
} from './export/family.ts';
export { pointsOf } from './export/family.ts';
export { readFixedLabels, withFixedLabels } from './export/fixed-labels.ts';
export { createGatherer, type Gatherer } from './export/gatherer.ts';
export {
  EXPORT_OPTIONS,
  type ExportOptions,
  readCollectors,
} from './export/options.ts';
export {
  BIN_COUNT,
  binOf,
  LIFETIME_BIN_COUNT,
  LIFETIME_SCALE,
  LOWEST_EXPONENT,
  lifetimeBinOf,
  middleOf,
} from './histogram/bins.ts';
export { Histogram } from './histogram/histogram.ts';
export {
  addEachPacked,
  addPacked,
  MAX_PACKED_BYTES,
  pack,
  packedLength,
  packedStart,
} from './histogram/packing.ts';
export { Period } from './histogram/period.ts';
export { RequestCounter } from './http/counter.ts';
export { checkMount, type Handler, runHandler } from './http/mount.ts';
export { PatternIndex } from './http/pattern-index.ts';
export {
  hasWildcard,
  isFailure,
  isRefusal,
  routeOrMount,
  stemOf,
} from './http/patterns.ts';
export type { InFlightRequest } from './in-flight.ts';
export {
  isError,
  keyLabel,
  METHODS,
  OTHER,
  OTHER_METHOD,
  type SeriesName,
  UNMATCHED_ROUTE,
} from './labels.ts';
export {
  checkChoice,
  checkFunction,
  checkInteger,
  checkOptions,
  refusal,
} from './options/check.ts';
export {
  DAY,
  HOUR,
  MINUTE,
  parseDuration,
  periodStart,
  SECOND,
  toMilliseconds,
} from './options/duration.ts';
export { eachPaced, forEachInSteps, Pacer, runNow, runPaced, type Work } from './pacing.ts';
export { arrivalsOf, counts, history } from './query/arrivals.ts';
export { fixedRing } from './query/edges.ts';
export { matcherOf } from './query/filter.ts';
export { peakOf } from './query/peak.ts';
export { pendingOf } from './query/pending.ts';
export {
  type ArrivalLog,
  type Exemplar,
  KEY_WINDOWS,
  type KeyEntry,
  type KeySlice,
  type KeyWindow,
  type Lifetime,
  RESOLUTIONS,
  type Reader,
  type RingReader,
  type Series,
  type SeriesHistory,
  TIERS,
  type Tier,
} from './query/reader.ts';
export { takeSnapshot } from './query/snapshot.ts';
export { oldestStart, type Span, spanOf } from './query/span.ts';
export { breakdownOf, routesOf, statsOf, timelineOf } from './query/stats.ts';
export { mergeKeySlices, topOf } from './query/top.ts';
export { Totals } from './query/totals.ts';
export { ShardOwners } from './shm/owners.ts';
export { checkSource, InvalidSnapshotError, OPEN_READER, openSource } from './source.ts';
export { StoreClock } from './store-clock.ts';
export { observeTally, tallyState } from './tally-state.ts';
export { type Deadline, sharedRead, TimeoutError, withTimeout } from './timeout.ts';
export { reporter, warn } from './warnings.ts';
