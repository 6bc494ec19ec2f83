// Watches, for the packages that run them or add a kind. Not public API.
export type { LeaseRecord, LeaseStore } from '../watch/lease.ts';
export { thresholdWatcher } from '../watch/threshold.ts';
export { WATCHES, type Watcher, Watches, watchesOf } from '../watch/watches.ts';
