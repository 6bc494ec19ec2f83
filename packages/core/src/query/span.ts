import { mustBe } from '../options/check.ts';
import { periodStart, toMilliseconds } from '../options/duration.ts';
import { TIERS, type Tier } from './reader.ts';

/** The periods that a window of completions covers. The last one is still filling. */
export interface Span {
  readonly tier: Tier;
  /** The window's length, in milliseconds. */
  readonly length: number;
  /** The start of the oldest period. */
  readonly from: number;
  readonly spanMs: number;
}

const WINDOWS = 'whole seconds up to 1m, whole minutes up to 1h, or whole hours up to 24h';

/** The start of the oldest period that lies wholly in the window that ends at `time`. */
export function oldestStart(time: number, window: number, period: number): number {
  return periodStart(time, period) + period - window;
}

/** The finest tier that keeps the window. */
export function tierOf(window: unknown): Tier {
  const length = toMilliseconds('window', window);
  const tier = TIERS.find((candidate) => length <= candidate.window);
  if (tier && length > 0 && length % tier.period === 0) return tier;
  throw new RangeError(mustBe('window', WINDOWS, window));
}

export function spanOf(time: number, window: unknown): Span {
  const tier = tierOf(window);
  const length = toMilliseconds('window', window);
  const from = oldestStart(time, length, tier.period);
  return { tier, length, from, spanMs: time - from + 1 };
}

export function stepOf({ tier, length }: Span, step: unknown): number {
  const milliseconds = toMilliseconds('step', step);
  if (milliseconds > 0 && milliseconds % tier.period === 0 && length % milliseconds === 0) {
    return milliseconds;
  }
  const unit = ['seconds', 'minutes', 'hours'][tier.index];
  throw new RangeError(mustBe('step', `whole ${unit} that divide the window`, step));
}
