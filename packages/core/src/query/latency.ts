// Latencies are binned by their float32 bits: 32 bins for each doubling from 1/32 ms to 131 s, so
// a bin's middle is within 1/64 (1.6%) of anything in it, and no logarithm is taken on the request
// path. Above that range there is one bin for each doubling, and below it one in all.
import type { Latency } from '../results.ts';
import type { LatencySlice } from './ledger.ts';

const BINS_PER_DOUBLING = 32;
const LOWEST_EXPONENT = -5;
const FINE_EXPONENTS = 22;
const COARSE_EXPONENTS = 17;
const FLOAT32_BIAS = 127;
const FIRST_COARSE_BIN = 1 + FINE_EXPONENTS * BINS_PER_DOUBLING;

export const BIN_COUNT = FIRST_COARSE_BIN + COARSE_EXPONENTS;

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

export function binOf(milliseconds: number): number {
  return binOfSample({ milliseconds });
}

/** For the request path, where a float argument may be boxed. */
export function binOfSample(sample: { readonly milliseconds: number }): number {
  float[0] = sample.milliseconds;
  const fine = (bits[0]! >> 18) - (FLOAT32_BIAS + LOWEST_EXPONENT) * BINS_PER_DOUBLING + 1;
  if (fine < FIRST_COARSE_BIN) return Math.max(0, fine);
  return Math.min(BIN_COUNT - 1, FIRST_COARSE_BIN + ((fine - FIRST_COARSE_BIN) >> 5));
}

function middleOf(bin: number): number {
  if (bin === 0) return 2 ** (LOWEST_EXPONENT - 1);
  if (bin >= FIRST_COARSE_BIN) {
    return 2 ** (LOWEST_EXPONENT + FINE_EXPONENTS + bin - FIRST_COARSE_BIN + 0.5);
  }
  const doubling = Math.floor((bin - 1) / BINS_PER_DOUBLING);
  const within = ((bin - 1) % BINS_PER_DOUBLING) + 0.5;
  return 2 ** (LOWEST_EXPONENT + doubling) * (1 + within / BINS_PER_DOUBLING);
}

const merged = new Float64Array(BIN_COUNT);

export function summariseLatency(slices: readonly LatencySlice[], spanMs: number): Latency {
  let count = 0;
  let sum = 0;
  let min = Infinity;
  let max = 0;
  merged.fill(0);
  for (const slice of slices) {
    const { bins, firstBin } = slice;
    for (let index = 0; index < bins.length; index++) {
      merged[firstBin + index]! += bins[index]!;
      count += bins[index]!;
    }
    sum += slice.sum;
    min = Math.min(min, slice.min);
    max = Math.max(max, slice.max);
  }
  if (count === 0) {
    return { mean: null, max: null, p50: null, p90: null, p95: null, p99: null, spanMs };
  }

  const withinSeen = (value: number) => Math.min(max, Math.max(min, value));
  let bin = -1;
  let seen = 0;
  // Goes on from where the call before it stopped.
  const nextPercentile = (percent: number) => {
    const rank = Math.ceil((percent * count) / 100);
    while (seen < rank) seen += merged[++bin]!;
    return rank === count ? max : withinSeen(middleOf(bin));
  };
  return {
    mean: withinSeen(sum / count),
    max,
    p50: nextPercentile(50),
    p90: nextPercentile(90),
    p95: nextPercentile(95),
    p99: nextPercentile(99),
    spanMs,
  };
}
