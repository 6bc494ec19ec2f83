import { checkChoice, mustBe, parseDecimal } from '@tallyring/core/internal';

/** How a delta treats the readings of real counters. */
export interface DeltaRules {
  /** An originator's first delta: the reading itself (`'from-zero'`, the default) or 0. */
  firstReading?: 'from-zero' | 'baseline';
  /**
   * What a reading below the baseline means.
   * - `'negative'`, the default: the quantity fell, and the delta is negative.
   * - `'ignore'`: the reading is wrong. It is a failure, and the baseline stays.
   * - `'restart'`: the counter began again from 0, so the delta is the reading.
   * - `'wrap'`: the counter passed `wrapAt` and went on from 0.
   */
  onFall?: 'negative' | 'ignore' | 'restart' | 'wrap';
  /** For `onFall: 'wrap'`: the first value that the counter cannot show, such as 65536. */
  wrapAt?: number | string;
  /** A reading with an older `ts` than the baseline's is a failure, and the baseline stays. */
  skipLate?: boolean;
  /** Adds what `round` left out to the next delta, so that the deltas sum to the whole change. */
  carryRemainder?: boolean;
}

export type CheckedRules = Required<DeltaRules> & { wrapAt: number };

export const RULES = ['firstReading', 'onFall', 'wrapAt', 'skipLate', 'carryRemainder'];

export function checkRules(rules: DeltaRules): CheckedRules {
  const { firstReading = 'from-zero', onFall = 'negative', wrapAt } = rules;
  const { skipLate = false, carryRemainder = false } = rules;
  checkChoice('firstReading', firstReading, ['from-zero', 'baseline']);
  checkChoice('onFall', onFall, ['negative', 'ignore', 'restart', 'wrap']);
  checkChoice('skipLate', skipLate, [true, false]);
  checkChoice('carryRemainder', carryRemainder, [true, false]);
  if (onFall !== 'wrap' && wrapAt !== undefined) {
    throw new TypeError(mustBe('onFall', "'wrap' when wrapAt is given", onFall));
  }
  const modulus = onFall === 'wrap' ? (parseDecimal(wrapAt) ?? Number.NaN) : Infinity;
  if (!(modulus > 0)) {
    const Invalid = typeof wrapAt === 'number' ? RangeError : TypeError;
    throw new Invalid(mustBe('wrapAt', "a number above 0 when onFall is 'wrap'", wrapAt));
  }
  return { firstReading, onFall, wrapAt: modulus, skipLate, carryRemainder };
}
