// Some series' history as one list of steps, each as fine as is still known: hours, minutes, seconds.
import { isError, periodStart, type Work } from '@tallyring/core/internal';
import { ABORTED } from '@tallyring/core/internal/format';
import {
  oldestStart,
  Period,
  type SeriesHistory,
  TIERS,
  type Tier,
} from '@tallyring/core/internal/query';

/** `shed` is 503, and `errors` the other 5xx. `rejected` is 4xx but for `aborted`. */
const OUTCOMES = ['shed', 'errors', 'aborted', 'rejected'] as const;
const PASSES = [...OUTCOMES, undefined];
type Outcome = (typeof OUTCOMES)[number];

export function outcomeOf(status: number): Outcome | undefined {
  if (isError(status)) return status === 503 ? 'shed' : 'errors';
  if (status === ABORTED) return 'aborted';
  return status >= 400 && status < 500 ? 'rejected' : undefined;
}

export interface Step extends Record<Outcome, number> {
  /** Where it was read. It may be only the first part of that tier's period. */
  readonly tier: Tier;
  start: number;
  end: number;
  readonly period: Period;
}

export const [SECONDS, MINUTES, HOURS] = TIERS;

export const firstKept = (time: number, { window, period }: Tier): number =>
  oldestStart(time, window, period);

/** The finest tier that still has `moment` at `time`. */
export const tierAt = (moment: number, time: number): Tier =>
  TIERS.find((tier) => moment >= firstKept(time, tier)) ?? HOURS;

/** What is left of a long step before the first of the finer ones begins. */
function remainderOf(long: Step, finer: readonly Step[]): Step[] {
  const { period } = long;
  for (const step of finer) {
    if (step.start >= long.end) break;
    for (const outcome of OUTCOMES) long[outcome] -= step[outcome];
    period.count -= step.period.count;
    period.latencies.merge(step.period.latencies, -1);
  }
  period.latencies.trim();
  long.end = finer[0]?.start ?? long.end;
  // A record may come in between the two reads.
  const consistent = OUTCOMES.every((each) => long[each] >= 0 && long[each] <= period.count);
  return long.end > long.start && consistent ? [long] : [];
}

function emptyStep(tier: Tier): Step {
  return {
    tier,
    start: 0,
    end: 0,
    shed: 0,
    errors: 0,
    aborted: 0,
    rejected: 0,
    period: new Period(),
  };
}

/** Reads one track after another. The steps that it gives are good until its next read. */
export class StepReader {
  readonly #pools: Step[][] = TIERS.map(() => []);
  readonly #remainders = TIERS.map(() => new Period());

  /** All that is kept at `time`, from `since` on. The last step is still filling. */
  *all(series: readonly SeriesHistory[], since: number, time: number): Work<Step[]> {
    let finer = yield* this.seconds(series, firstKept(time, SECONDS), time);
    let steps = finer;
    for (const tier of [MINUTES, HOURS]) {
      const first = steps[0]!.start;
      if (first <= since) break;
      const from = Math.max(firstKept(time, tier), periodStart(since, tier.period));
      const read = yield* this.#read(series, tier, from, time);
      const at = Math.floor((first - from) / tier.period);
      // A copy, since the next tier needs the whole of it.
      const cut = { ...read[at]!, period: this.#remainders[tier.index]!.clear() };
      cut.period.merge(read[at]!.period);
      steps = read.slice(0, at).concat(remainderOf(cut, finer), steps);
      finer = read;
    }
    if (steps[0]!.end <= since) steps = steps.filter(({ end }) => end > since);
    if (steps[0] && steps[0].tier !== SECONDS) steps[0].start = Math.max(steps[0].start, since);
    return steps;
  }

  seconds(series: readonly SeriesHistory[], from: number, time: number): Work<Step[]> {
    return this.#read(series, SECONDS, from, time);
  }

  *#read(series: readonly SeriesHistory[], tier: Tier, from: number, to: number): Work<Step[]> {
    const pool = this.#pools[tier.index]!;
    const steps: Step[] = [];
    for (let start = from; start <= to; start += tier.period) {
      const step = pool[steps.length] ?? emptyStep(tier);
      pool[steps.length] = step;
      step.start = start;
      step.end = start + tier.period;
      step.shed = step.errors = step.aborted = step.rejected = 0;
      step.period.clear();
      steps.push(step);
    }
    const target = (start: number) => pool[(start - from) / tier.period]!.period;
    // One outcome at a time, so that what the count has gained is that outcome's.
    for (const outcome of PASSES) {
      let hasAny = false;
      for (const one of series) {
        if (outcomeOf(one.name.status) !== outcome) continue;
        one.addHistory(tier, from, to, target);
        hasAny = true;
        yield;
      }
      if (!outcome || !hasAny) continue;
      for (const step of steps) {
        step[outcome] = step.period.count - step.shed - step.errors - step.aborted;
      }
    }
    return steps;
  }
}
