export type { DeltaConfig } from './delta/config.ts';
export { createDelta, type Delta, type DeltaMessage, type DeltaOptions } from './delta/delta.ts';
export type { DeltaResult } from './delta/result.ts';
export type { DeltaReading, DeltaStore } from './delta/store.ts';
export { createRunningMean, type RunningMean, type RunningMeanOptions } from './running-mean.ts';
