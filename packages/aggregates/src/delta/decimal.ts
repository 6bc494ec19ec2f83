/** No double has a digit this far from the point. */
const FURTHEST_PLACE = 400;

/** The number as it prints: `digits × 10^exponent`. */
function decimalForm(number: number): { digits: bigint; exponent: number } {
  const [mantissa = '', power] = number.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/** The exact sum of the terms as they print, and the power of ten that `places` rounds it to. */
function decimalSum(terms: number[], places: number) {
  const forms = terms.map(decimalForm);
  const exponent = Math.min(...forms.map((form) => form.exponent));
  let digits = 0n;
  for (const form of forms) digits += form.digits * 10n ** BigInt(form.exponent - exponent);
  const kept = Math.max(exponent, Math.min(-places, FURTHEST_PLACE));
  return { digits, exponent, kept, unit: 10n ** BigInt(kept - exponent) };
}

/**
 * The sum to `places` decimal places, half away from zero. The addition is decimal too: in binary,
 * 2.005 − 1 falls just short of the half and would round down.
 */
export function roundedSum(terms: number[], places: number): number {
  const { digits, kept, unit } = decimalSum(terms, places);
  const half = digits < 0n ? -unit / 2n : unit / 2n;
  return Number(`${(digits + half) / unit}e${kept}`);
}

/**
 * The sum to `places` decimal places, and what rounding left out. Halves go up: away from zero, a
 * remainder of minus a half would make a negative delta out of a reading that has not moved.
 */
export function splitSum(terms: number[], places: number): { rounded: number; remainder: number } {
  const { digits, exponent, kept, unit } = decimalSum(terms, places);
  const raised = digits + unit / 2n;
  const units = raised / unit - (raised % unit < 0n ? 1n : 0n);
  return {
    rounded: Number(`${units}e${kept}`),
    remainder: Number(`${digits - units * unit}e${exponent}`),
  };
}
