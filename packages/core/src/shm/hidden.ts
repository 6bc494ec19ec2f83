// When a route or a label's value was last counted as `(other)`, to the second, in one float.
import { SECOND } from '../options/duration.ts';

/** Added to the seconds, so that zeroed memory means never, whatever the clock. */
const BIAS = 2 ** 50;

export function noteHiddenAt(floats: Float64Array, at: number, time: number): void {
  const stored = Math.floor(time / SECOND) + BIAS;
  if (stored > floats[at]!) floats[at] = stored;
}

export function hiddenAt(floats: Float64Array, at: number): number {
  const stored = floats[at]!;
  return stored === 0 ? -Infinity : (stored - BIAS) * SECOND;
}
