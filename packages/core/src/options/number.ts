// Numbers as people give them: from an environment variable, they are text.
import { mustBe } from './check.ts';

/** `Number` alone would also take '', '0x10' and 'Infinity'. No two parts can match one digit. */
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The finite number that `value` is or spells in decimal, else `undefined`. */
export function parseDecimal(value: unknown): number | undefined {
  const number = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
  // Adding zero turns -0 into 0.
  return Number.isFinite(number) ? (number as number) + 0 : undefined;
}

/** For what has to be whole. `'10_000'` is as in JavaScript; `'10.000'` may be ten or ten thousand. */
export function parseCount(text: string): number | undefined {
  return text.trimEnd().endsWith('.000')
    ? undefined
    : parseDecimal(text.replace(/(?<=\d)_(?=\d)/g, ''));
}

export function checkInteger(name: string, value: unknown, min: number, max: number): number {
  const number = typeof value === 'string' ? parseCount(value) : value;
  const isNumber = typeof number === 'number';
  if (isNumber && Number.isInteger(number) && number >= min && number <= max) return number;
  const allowed = `a whole number from ${min} to ${max}`;
  if (isNumber) throw new RangeError(mustBe(name, allowed, value));
  throw new TypeError(
    mustBe(name, typeof value === 'string' ? `${allowed}, in digits alone` : allowed, value),
  );
}
