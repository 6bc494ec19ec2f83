/** `Number` alone would also take '', '0x10' and 'Infinity'. No two parts can match one digit. */
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** No double has a digit this far from the point. */
const FURTHEST_PLACE = 400;

/** The finite number that `value` is or spells in decimal, else `undefined`. */
export function parseDecimal(value: unknown): number | undefined {
  const number = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
  // Adding zero turns -0 into 0.
  return Number.isFinite(number) ? (number as number) + 0 : undefined;
}

/** The number as it prints: `digits × 10^exponent`. */
function decimalForm(number: number): { digits: bigint; exponent: number } {
  const [mantissa = '', power] = number.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/**
 * `a − b` to `places` decimal places, half away from zero. The subtraction is decimal too: in
 * binary, 2.005 − 1 falls just short of the half and would round down.
 */
export function roundedDifference(a: number, b: number, places: number): number {
  const [left, right] = [decimalForm(a), decimalForm(b)];
  const exponent = Math.min(left.exponent, right.exponent);
  const difference =
    left.digits * 10n ** BigInt(left.exponent - exponent) -
    right.digits * 10n ** BigInt(right.exponent - exponent);

  const kept = Math.max(exponent, Math.min(-places, FURTHEST_PLACE));
  const unit = 10n ** BigInt(kept - exponent);
  const half = difference < 0n ? -unit / 2n : unit / 2n;
  return Number(`${(difference + half) / unit}e${kept}`);
}
