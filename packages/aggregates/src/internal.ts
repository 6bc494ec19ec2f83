// What @tallyring/redis builds on. Not public API: it may change in any release.

export { aggregateCollector, type ReadableAggregate } from './collector.ts';
export { BASELINE_LOST } from './delta/store.ts';
export { Heap, type Ranked } from './heap.ts';
export { checkCap, wallClock } from './options.ts';
export { checkKey, detach, isValue, type Key, toKey } from './sample.ts';
export { type AggregateReading, Summary } from './summary.ts';
export { CalendarGrid, checkTimeZone } from './windows/calendar.ts';
export type { Grid, Span } from './windows/grid.ts';
export { COUNT, MAX, MIN, Panes, SUM } from './windows/panes.ts';
export { checkQuery } from './windows/query.ts';
export { checkPartialRead, readWindows } from './windows/read.ts';
export { Retention } from './windows/retention.ts';
export { checkSettings, type Settings } from './windows/settings.ts';
export { exportedSpan, summariseWindows } from './windows/summarise.ts';
export { countRefused, createWrite, type Refusals } from './windows/write.ts';
