// A route's history as one list of steps, each as fine as is still known: hours, minutes, seconds.
import { HOUR, isError, MINUTE, periodStart, SECOND, type Work } from '@tallyring/core/internal';
import {
  oldestStart,
  Period,
  type SeriesHistory,
  TIERS,
  type Tier,
} from '@tallyring/core/internal/query';

export interface Step {
  readonly start: number;
  end: number;
  errors: number;
  readonly period: Period;
}

const [SECONDS, MINUTES, HOURS] = TIERS;

const firstKept = (time: number, { window, period }: Tier) => oldestStart(time, window, period);

/** The steps before this time are whole minutes and hours, and stay the same for a minute. */
export const settledUntil = (time: number): number => periodStart(firstKept(time, SECONDS), MINUTE);

/** What is left of a long step before the first of the finer ones begins. */
function remainderOf(long: Step, finer: readonly Step[]): Step[] {
  const { period } = long;
  for (const step of finer) {
    if (step.start >= long.end) break;
    long.errors -= step.errors;
    period.count -= step.period.count;
    period.latencies.merge(step.period.latencies, -1);
  }
  period.latencies.trim();
  long.end = finer[0]?.start ?? long.end;
  // A fleet may take in a late record between the two reads.
  const consistent = long.errors >= 0 && long.errors <= period.count;
  return long.end > long.start && consistent ? [long] : [];
}

/** Reads one route after another. The steps that it gives are good until its next read. */
export class StepReader {
  readonly #time: number;
  readonly #periods: Period[][] = TIERS.map(() => []);

  constructor(time: number) {
    this.#time = time;
  }

  /** The steps before `settledUntil`: of the last hour, or of the last day. */
  *settled(series: readonly SeriesHistory[], wholeDay: boolean): Work<Step[]> {
    const time = this.#time;
    const from = firstKept(time, MINUTES);
    const minutes = yield* this.#read(series, MINUTES, from, periodStart(time, MINUTE) - MINUTE);
    const settled = minutes.filter((step) => step.start < settledUntil(time));
    if (!wholeDay) return settled;
    const hours = yield* this.#read(series, HOURS, firstKept(time, HOURS), periodStart(from, HOUR));
    return [...hours.slice(0, -1), ...remainderOf(hours.at(-1) as Step, minutes), ...settled];
  }

  /** The steps from `settledUntil` on. The last is still filling. */
  *recent(series: readonly SeriesHistory[]): Work<Step[]> {
    const time = this.#time;
    const [minute] = yield* this.#read(series, MINUTES, settledUntil(time), settledUntil(time));
    const seconds = yield* this.#read(
      series,
      SECONDS,
      firstKept(time, SECONDS),
      periodStart(time, SECOND),
    );
    return [...remainderOf(minute as Step, seconds), ...seconds];
  }

  *#read(series: readonly SeriesHistory[], tier: Tier, from: number, to: number): Work<Step[]> {
    const periods = this.#periods[tier.index] as Period[];
    const steps: Step[] = [];
    for (let start = from; start <= to; start += tier.period) {
      const period = periods[steps.length]?.clear() ?? new Period();
      periods[steps.length] = period;
      steps.push({ start, end: start + tier.period, errors: 0, period });
    }
    const target = (start: number) => periods[(start - from) / tier.period] as Period;
    // The errors go first, so that the count so far is theirs.
    for (const errors of [true, false]) {
      for (const one of series) {
        if (isError(one.name.status) !== errors) continue;
        one.addHistory(tier, from, to, target);
        yield;
      }
      if (errors) for (const step of steps) step.errors = step.period.count;
    }
    return steps;
  }
}
