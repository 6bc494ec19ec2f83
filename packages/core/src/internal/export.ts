// The model of metric families, for the packages that bring or render them. Not public API.
export {
  COLLECTOR,
  type Collector,
  type CollectorFamily,
  type NamedCollector,
} from '../export/collector.ts';
export { exponentialBuckets } from '../export/exponential.ts';
export { SOURCE_FAMILIES } from '../export/families.ts';
export {
  type Family,
  type HistogramPoint,
  type Labels,
  type Point,
  pointsOf,
  type Reading,
} from '../export/family.ts';
export { readFixedLabels, withFixedLabels } from '../export/fixed-labels.ts';
export { createGatherer, type Gatherer } from '../export/gatherer.ts';
export { EXPORT_OPTIONS, type ExportOptions, readCollectors } from '../export/options.ts';
export { keyLabel, UNMATCHED_ROUTE } from '../labels.ts';
export type { Counter, FleetCollectors, Summarisable } from '../query/reader.ts';
export { ADD_COLLECTORS, addCollectors } from '../source.ts';
export { observeTally } from '../tally-state.ts';
