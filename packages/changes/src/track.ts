// One subject's detector, kept up to date. After its first look it reads only the new seconds.
import { MINUTE, periodStart, SECOND, type Work } from '@tallyring/core/internal';
import type { Reader, SeriesHistory } from '@tallyring/core/internal/query';
import type { Finding } from './change.ts';
import { Detector } from './detector.ts';
import { firstKept, SECONDS, type Step, type StepReader } from './steps.ts';

/** It then starts over, so that it takes in late records and agrees with any other reader. */
const KEPT_FOR = 5 * MINUTE;
/** Seconds are kept this long past their minute. Read later, the oldest would look silent. */
const LONGEST_READ = 10 * SECOND;
/** If a batch is this late, the one before it has just left the last minute and still counts. */
const LATE_BATCH = 5 * SECOND;

/**
 * True if the minute had its usual traffic in a few of its seconds, as from a job that runs each
 * minute. Taken one by one, those seconds would be a surge and the others a silence.
 */
function comesInBatches(counts: readonly number[], usualRate: number): boolean {
  let [total, busy] = [0, 0];
  for (const count of counts) {
    total += count;
    if (count > 0) busy++;
  }
  const usual = (usualRate * MINUTE) / SECOND;
  const isUsual = usual === 0 || (total >= usual / 2 && total <= usual * 2.5);
  return isUsual && busy < counts.length / 4;
}

/** One look at the figures. */
export interface Look {
  readonly reader: Reader;
  readonly time: number;
  readonly steps: StepReader;
}

export class Track {
  /** It has seen the steps before `#until`. */
  detector = new Detector();
  #until = -Infinity;
  #builtAt = -Infinity;
  /** A ring of the requests in the seconds before `#until`, and the rate of the minutes before. */
  readonly #counts = new Array<number>((MINUTE + LATE_BATCH) / SECOND).fill(0);
  #counted = 0;
  #rateOfMinutes = 0;
  #isInBatches = false;

  *findings(series: readonly SeriesHistory[], look: Look): Work<readonly Finding[]> {
    const { time } = look;
    const steps = (yield* this.#newSteps(series, look)) ?? (yield* this.#rebuild(series, look));
    const tellsRate = !this.#isInBatches;
    // Another thread may still add to the last whole second.
    const settled = periodStart(time, SECOND) - SECOND;
    let latest: Detector | undefined;
    for (const step of steps) {
      if (step.start > time) break;
      if (step.start < settled) {
        this.detector.add(step, tellsRate);
        this.#counts[this.#counted++ % this.#counts.length] = step.period.count;
        continue;
      }
      latest ??= new Detector(this.detector);
      const isWhole = step.end <= time;
      if (!isWhole) step.end = time;
      latest.add(step, tellsRate && isWhole);
    }
    this.#until = Math.max(this.#until, settled);
    return (latest ?? this.detector).findings(time);
  }

  /** None if the detector cannot go on from where it is. */
  *#newSteps(series: readonly SeriesHistory[], look: Look): Work<Step[] | undefined> {
    const { reader, time } = look;
    const isKept = () => this.#until >= firstKept(reader.now(), SECONDS);
    if (time - this.#builtAt >= KEPT_FOR || time < this.#until || !isKept()) return undefined;
    const steps = yield* look.steps.seconds(series, this.#until, time);
    const counts = steps.map(({ period }) => period.count);
    const earlier = Math.min(this.#counted, this.#counts.length - steps.length);
    for (let at = this.#counted - earlier; at < this.#counted; at++) {
      counts.push(this.#counts[at % this.#counts.length]!);
    }
    const isSame = comesInBatches(counts, this.#rateOfMinutes) === this.#isInBatches;
    return isSame && isKept() ? steps : undefined;
  }

  /** Takes in the hours and minutes, and gives the seconds. */
  *#rebuild(series: readonly SeriesHistory[], { reader, time, steps }: Look): Work<Step[]> {
    const now = reader.now();
    const all = yield* steps.all(series, reader.startTime, now);
    const isInTime = reader.now() - now < LONGEST_READ;
    const firstSecond = firstKept(now, SECONDS);
    const whole = all.filter(({ end }) => end <= periodStart(firstSecond, MINUTE));
    const recent = all.slice(whole.length);
    this.detector = new Detector();
    for (const step of whole) this.detector.add(step);
    this.#rateOfMinutes = this.detector.rate;
    const short = recent.filter(({ start, end }) => end - start <= LATE_BATCH);
    const counts = short.map(({ period }) => period.count);
    this.#isInBatches = !isInTime || comesInBatches(counts, this.#rateOfMinutes);
    this.#counted = 0;
    this.#until = periodStart(Math.max(firstSecond, reader.startTime), SECOND);
    this.#builtAt = isInTime ? time : -Infinity;
    return recent;
  }
}
