// The `Reader` interface, its queries and its histograms, for the packages that implement it or read
// it in time slices. Not public API.
export {
  binOf,
  LIFETIME_BIN_COUNT,
  lifetimeBinOf,
  middleOf,
  middleOfLifetimeBin,
} from '../histogram/bins.ts';
export { Histogram } from '../histogram/histogram.ts';
export {
  addPacked,
  MAX_PACKED_BYTES,
  pack,
  packedLength,
  packedStart,
} from '../histogram/packing.ts';
export { Period } from '../histogram/period.ts';
export { isTraceId, routeKey, type SeriesName } from '../labels.ts';
export { eachPaced, Pacer } from '../pacing.ts';
export { arrivalsOf, counts, history } from '../query/arrivals.ts';
export { eachSlot, fixedRing } from '../query/edges.ts';
export { isOfRoutes, matcherOf, narrowed, type Selection, selectionOf } from '../query/filter.ts';
export { loopOf } from '../query/loop.ts';
export { hasOther, Overflow } from '../query/partial.ts';
export { peakOf } from '../query/peak.ts';
export { pendingOf } from '../query/pending.ts';
export {
  type Exemplar,
  KEY_WINDOWS,
  type KeyEntry,
  type KeySlice,
  type Lifetime,
  type LoopPeriod,
  RESOLUTIONS,
  type Reader,
  type RingReader,
  type Series,
  type SeriesHistory,
  TIERS,
  type Tier,
} from '../query/reader.ts';
export { partsOf, takeSnapshot } from '../query/snapshot.ts';
export { oldestStart, type Span, spanOf } from '../query/span.ts';
export { mergeKeySlices, topOf } from '../query/top.ts';
export { Totals } from '../query/totals.ts';
export { ABSENCE } from '../series/eviction.ts';
export { evictedSeries } from '../shm/summed-series.ts';
export { InvalidSnapshotError, OPEN_READER, openSource } from '../source.ts';
