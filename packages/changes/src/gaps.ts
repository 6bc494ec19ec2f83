// Follows the stretches in which a track completes nothing, and tells which are silences.
import { HOUR, MINUTE, SECOND } from '@tallyring/core/internal';
import type { Baseline } from './baseline.ts';
import type { Finding } from './change.ts';
import type { Rate } from './rate.ts';
import { HOURS, SECONDS, type Step } from './steps.ts';

/** Chance leaves a gap where this many requests were due once in 500 million times. */
const LEAST_MISSING = 20;
const LEAST_SILENCE = 5 * SECOND;
/**
 * An hour's count does not say whether it came evenly, so a gap that is held against one needs
 * more: requests in the two hours before it, or `seen` of them in the hour in which counting began.
 */
const BY_HOURS = { seen: 60, missing: 100, length: 57 * MINUTE };
/** A step with this many times the hour's rate is a batch, as from an hourly job. */
const BATCH = 5;

interface Gap {
  /** The earliest that it can have begun, and the start of its first empty step. */
  readonly start: number;
  readonly emptyFrom: number;
  readonly end: number;
  readonly rate: number;
  readonly isByHours: boolean;
  /** The length at which it is a silence. */
  readonly least: number;
}

const rateOf = ({ start, end, period }: Step) => (period.count * SECOND) / (end - start);

export class Gaps {
  #gap: Gap | undefined;
  /** When the requests so far may have stopped. */
  #stoppedFrom = 0;
  /** The rate of the latest hour, and the one that a gap from here on is held against. */
  #hourRate: number | undefined;
  #rateByHours = 0;

  copy(): Gaps {
    const copy = new Gaps();
    copy.#gap = this.#gap;
    copy.#stoppedFrom = this.#stoppedFrom;
    copy.#hourRate = this.#hourRate;
    copy.#rateByHours = this.#rateByHours;
    return copy;
  }

  /** Takes a step with requests. Gives the silence that it ends, or else the length of the gap. */
  addTraffic(step: Step, rate: Rate): Finding | number {
    const { tier, start, end, period } = step;
    const gap = this.#gap;
    const own = rateOf(step);
    const hourRate = this.#hourRate;
    const isBatch = own > BATCH * (hourRate ?? own) && period.count >= LEAST_MISSING;
    const silence = this.silence();
    this.#gap = undefined;
    // Within a minute or an hour, the requests may have stopped at any point.
    const isFull = tier === SECONDS || Math.abs(own - rate.usual) <= 0.005 * own;
    this.#stoppedFrom = isFull ? end : start;
    const isFirst = hourRate === undefined && tier === HOURS && period.count >= BY_HOURS.seen;
    this.#rateByHours = isFirst ? own : isBatch ? 0 : (hourRate ?? 0);
    this.noteHour(step);
    if (!gap) return 0;
    if (!silence) return gap.isByHours ? 0 : gap.end - gap.emptyFrom;
    const isHourlyJob = gap.isByHours && isBatch && gap.end - gap.emptyFrom < 2 * HOUR;
    return isHourlyJob ? 0 : { ...silence, end: gap.end };
  }

  /** Takes a step without requests. A silence outlasts any request, so that long polls make none. */
  addEmpty(step: Step, rate: Rate, baseline: Baseline): void {
    if (this.#gap) {
      this.#gap = { ...this.#gap, end: step.end };
      return;
    }
    const isByHours = step.tier === HOURS || (!rate.isKnown && this.#rateByHours > 0);
    const due = isByHours ? this.#rateByHours : rate.isKnown ? rate.beforeGap : 0;
    const forMissing = ((isByHours ? BY_HOURS.missing : LEAST_MISSING) * SECOND) / due;
    const least = isByHours
      ? BY_HOURS.length
      : Math.max(LEAST_SILENCE, 3 * rate.longestGap, due > 0 ? 2 * (baseline.longest() ?? 0) : 0);
    this.#gap = {
      start: this.#stoppedFrom,
      emptyFrom: step.start,
      end: step.end,
      rate: due,
      isByHours,
      least: Math.max(least, forMissing),
    };
  }

  noteHour(step: Step): void {
    if (step.tier === HOURS && step.end - step.start >= MINUTE) this.#hourRate = rateOf(step);
  }

  /** The gap that the track is in, if it is long enough to be a change. */
  silence(): Finding | undefined {
    const gap = this.#gap;
    if (!gap || gap.end - gap.emptyFrom < gap.least) return undefined;
    const { start, end: until, rate } = gap;
    const size = (rate * (until - gap.emptyFrom)) / SECOND;
    return { kind: 'silent', start, end: null, until, baseline: rate, worst: 0, size, givenUp: 0 };
  }
}
