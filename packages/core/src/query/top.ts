import type { TopKeys } from '../results.ts';
import type { KeySlice, Ledger, Rolling } from './ledger.ts';
import { byText, oldestStart } from './stats.ts';

/**
 * Merges Space-Saving summaries, heaviest first. A key's count is its upper bound: where a slice
 * does not hold it, that slice's floor. No floor exceeds a count in its slice, so the bounds of any
 * 100 keys add up to at most the number of requests, and a key above 1% is among the first 100.
 */
export function mergeKeySlices(slices: readonly KeySlice[]): Omit<KeySlice, 'start'> {
  const floor = slices.reduce((sum, slice) => sum + slice.floor, 0);
  const merged = new Map<string, TopKeys['keys'][number]>();
  for (const slice of slices) {
    for (const { key, count, error } of slice.keys) {
      const entry = merged.get(key) ?? { key, count: floor, error: floor };
      entry.count += count - slice.floor;
      entry.error += error - slice.floor;
      merged.set(key, entry);
    }
  }
  const keys = [...merged.values()].sort(
    (a, b) => b.count - a.count || a.error - b.error || byText(a.key, b.key),
  );
  return { floor, keys };
}

export function top(ledger: Ledger, time: number, rolling: Rolling): TopKeys {
  const from = oldestStart(time, rolling.window, rolling.slice);
  const { keys } = mergeKeySlices(ledger.keySlices(rolling, from, time));
  return { spanMs: time - from + 1, keys: [...keys] };
}
