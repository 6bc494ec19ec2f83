// Latency bins, with the bounds that Prometheus's native histograms and OpenTelemetry use: bin `b`
// holds what took over 2^((b-1)/32 - 20) and at most 2^(b/32 - 20) seconds. Bin 0 holds everything
// up to a microsecond, and the last bin everything over 190 days.
import { SECOND } from '../options/duration.ts';

/** History has 2^5 bins for each doubling, so a bin's middle is within 1.1% of anything in it. */
export const BINS_PER_DOUBLING = 32;
/** Bin 0 ends at 2 to this power, in seconds. */
export const LOWEST_EXPONENT = -20;
export const DOUBLINGS = 44;
export const BIN_COUNT = 1 + DOUBLINGS * BINS_PER_DOUBLING;

/** The lifetime histogram has 2^3 bins for each doubling: each is four of history's. */
export const LIFETIME_SCALE = 3;
export const lifetimeBinOf = (bin: number): number => (bin + 3) >> 2;
export const middleOfLifetimeBin = (bin: number): number => middleOf(4 * bin - 1.5);
export const LIFETIME_BIN_COUNT = lifetimeBinOf(BIN_COUNT - 1) + 1;

/** In seconds. Scaled by a whole power, so that a power of two is exactly a bound. */
export const UPPER_BOUNDS = Float64Array.from({ length: BIN_COUNT }, (_, bin) =>
  bin === BIN_COUNT - 1
    ? Infinity
    : 2 ** ((bin % BINS_PER_DOUBLING) / BINS_PER_DOUBLING) *
      2 ** (Math.floor(bin / BINS_PER_DOUBLING) + LOWEST_EXPONENT),
);

/** A 64th of a doubling is narrower than any bin, so it has at most one bound inside it. */
const PART_BITS = 6;
const PARTS = 1 << PART_BITS;
const BIN_OF_PART = Uint8Array.from({ length: PARTS }, (_, part) =>
  Math.ceil(Math.log2(1 + part / PARTS) * BINS_PER_DOUBLING),
);

const FLOAT64_BIAS = 1023;
const FIRST_DOUBLING = FLOAT64_BIAS + LOWEST_EXPONENT;
// Copied, because V8 folds a module's own constants into compiled code, but not exported ones.
const [ALL_DOUBLINGS, BINS, BOUNDS] = [DOUBLINGS, BINS_PER_DOUBLING, UPPER_BOUNDS];
const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);
/** Which half has the exponent depends on the processor's byte order. */
const HIGH = new Int32Array(Float64Array.of(1).buffer)[0] === 0 ? 1 : 0;

/** Takes an object because, on the request path, V8 may box a float that is an argument. */
export function binOfSample({ seconds }: { readonly seconds: number }): number {
  float[0] = seconds;
  const top = halves[HIGH]! >> (20 - PART_BITS);
  const doubling = (top >> PART_BITS) - FIRST_DOUBLING;
  if (doubling < 0) return 0;
  if (doubling >= ALL_DOUBLINGS) return BIN_COUNT - 1;
  const bin = doubling * BINS + BIN_OF_PART[top & (PARTS - 1)]!;
  return seconds > BOUNDS[bin]! ? bin + 1 : bin;
}

const scratch = { seconds: 0.5 };

export function binOf(milliseconds: number): number {
  scratch.seconds = milliseconds / SECOND;
  return binOfSample(scratch);
}

/** The latency, in milliseconds, that stands for all in the bin. */
export function middleOf(bin: number): number {
  return bin === 0 ? 0 : SECOND * 2 ** ((bin - 0.5) / BINS_PER_DOUBLING + LOWEST_EXPONENT);
}
