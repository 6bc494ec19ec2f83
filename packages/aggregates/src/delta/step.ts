import type { Clock } from '@tallyring/core';
import { DAY, mustBe } from '@tallyring/core/internal';
import type { CheckedConfig } from './config.ts';
import { roundedSum, splitSum } from './decimal.ts';
import { type Data, type DeltaResult, failure } from './result.ts';
import type { CheckedRules } from './rules.ts';
import type { DeltaReading } from './store.ts';

type Rules = CheckedConfig & CheckedRules;

export interface Step {
  result: DeltaResult;
  /** `undefined` if the reading was skipped, and the baseline stays. */
  baseline: DeltaReading | undefined;
}

function isLate(previous: DeltaReading, reading: DeltaReading, clock: Clock): boolean {
  if (reading.ts >= previous.ts) return false;
  // A baseline from a clock that was far ahead would otherwise make every later reading late.
  const credible = clock() + DAY;
  return previous.ts <= credible || reading.ts > credible;
}

function reasonToSkip(
  { inputValueKey: name, onFall, wrapAt, skipLate }: Rules,
  previous: DeltaReading | undefined,
  reading: DeltaReading,
  clock: Clock,
): string | undefined {
  if (onFall === 'wrap' && (reading.value < 0 || reading.value >= wrapAt)) {
    return mustBe(name, `at least 0 and below wrapAt, ${wrapAt}`, reading.value);
  }
  if (previous === undefined) return undefined;
  if (skipLate && isLate(previous, reading, clock)) {
    return `${name} is late: its ts is ${reading.ts}, and the baseline's ${previous.ts}`;
  }
  if (onFall === 'ignore' && reading.value < previous.value) {
    return `${name} fell from ${previous.value} to ${reading.value}, and is ignored`;
  }
  return undefined;
}

/** The change as terms to add up, so that rounding can add them in decimal. */
function changeTerms({ onFall, wrapAt }: Rules, from: number, to: number): number[] {
  if (to < from && onFall === 'restart') return [to];
  return to < from && onFall === 'wrap' ? [wrapAt, -from, to] : [to, -from];
}

/** What a valid reading gives after `previous`, which is `undefined` for an originator's first. */
export function step(
  rules: Rules,
  data: Data,
  previous: DeltaReading | undefined,
  reading: DeltaReading,
  clock: Clock,
): Step {
  const skipped = reasonToSkip(rules, previous, reading, clock);
  if (skipped) return { result: failure(data, skipped), baseline: undefined };

  const { inputValueKey, outputValueKey, periodValueKey, round } = rules;
  const firstValue = rules.firstReading === 'baseline' ? reading.value : 0;
  const from = previous ?? { value: firstValue, ts: reading.ts, remainder: 0 };
  const baseline = { ...reading };
  if (rules.carryRemainder && round !== null) {
    // For a store that keeps no remainder, the deltas follow the rounded readings instead.
    baseline.remainder = from.remainder ?? splitSum([from.value], round).remainder;
  }
  const fail = (what: string) => ({
    result: failure(data, `${inputValueKey} ${what} from ${from.value} to ${reading.value}`),
    baseline,
  });

  const terms = changeTerms(rules, from.value, reading.value);
  let delta = terms.reduce((sum, term) => sum + term, 0);
  if (delta < 0 && rules.tellFailureIfDeltaIsNegative) return fail('fell');
  if (delta === 0 && rules.excludeZeroDeltas) {
    return { result: { outcome: 'success', data }, baseline };
  }
  if (round !== null && baseline.remainder !== undefined) {
    const { rounded, remainder } = splitSum([...terms, baseline.remainder], round);
    delta = rounded;
    if (Number.isFinite(delta)) baseline.remainder = remainder;
  } else if (round !== null) {
    delta = roundedSum(terms, round);
  }
  if (!Number.isFinite(delta)) return fail('moved too far,');
  // Computed keys in a literal, unlike assignments, make even `__proto__` an ordinary field.
  const period = periodValueKey === null ? null : { [periodValueKey]: reading.ts - from.ts };
  const output = { ...data, [outputValueKey]: delta, ...period };
  return { result: { outcome: 'success', data: output }, baseline };
}
