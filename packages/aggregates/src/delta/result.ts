import type { CheckedConfig } from './config.ts';
import { roundedDifference } from './decimal.ts';
import type { DeltaReading } from './store.ts';

export type Data = Record<string, unknown>;

export interface DeltaResult {
  outcome: 'success' | 'failure' | 'other';
  /** The data that was given, with the delta and the period added to a copy if there are any. */
  data: Data;
  /** Why it failed. */
  error?: string;
}

export function failure(data: Data, error: string): DeltaResult {
  return { outcome: 'failure', data, error };
}

/** What a valid reading gives, after `previous`. */
export function compare(
  config: CheckedConfig,
  data: Data,
  previous: DeltaReading,
  reading: DeltaReading,
): DeltaResult {
  const { inputValueKey, outputValueKey, periodValueKey, round } = config;
  let delta = reading.value - previous.value;
  if (delta < 0 && config.tellFailureIfDeltaIsNegative) {
    return failure(data, `${inputValueKey} fell from ${previous.value} to ${reading.value}`);
  }
  if (delta === 0 && config.excludeZeroDeltas) return { outcome: 'success', data };
  if (round !== null) delta = roundedDifference(reading.value, previous.value, round);
  if (!Number.isFinite(delta)) {
    return failure(
      data,
      `${inputValueKey} moved too far, from ${previous.value} to ${reading.value}`,
    );
  }
  // Computed keys in a literal, unlike assignments, make even `__proto__` an ordinary field.
  const period = periodValueKey === null ? null : { [periodValueKey]: reading.ts - previous.ts };
  return { outcome: 'success', data: { ...data, [outputValueKey]: delta, ...period } };
}
