// Follows one track step by step. A step that belongs to a change is kept out of the baseline, so
// that a long incident does not become the usual.
import { HOUR, MINUTE, SECOND } from '@tallyring/core/internal';
import { Baseline } from './baseline.ts';
import type { Finding } from './change.ts';
import { extend, isHigh, isRaised, type Lead, type Run, type Usual } from './excess.ts';
import { Gaps } from './gaps.ts';
import { Rate } from './rate.ts';
import { EXCESS_KINDS, type ExcessKind, findingOf, sampleOf } from './samples.ts';
import { HOURS, SECONDS, type Step } from './steps.ts';

/** Changes of one kind that are no further apart than this are one. */
export const JOINING_GAP = 10 * SECOND;
/** No long poll is shorter. */
const LEAST_LONG_POLL = 5 * SECOND;

/** The next second alone may have too few requests to tell. */
const DOUBTED_FOR = 5 * SECOND;

const NO_FINDINGS: readonly Finding[] = [];

type ByKind<Value> = { [Kind in ExcessKind]?: Value | undefined };

function withJoined(findings: readonly Finding[], next: Finding): Finding[] {
  const last = findings.findLast(({ kind }) => kind === next.kind);
  if (!last || next.start - last.until > JOINING_GAP) return [...findings, next];
  const joined = {
    ...last,
    end: next.end,
    until: next.until,
    worst: Math.max(last.worst, next.worst),
    size: last.size + next.size,
    givenUp: last.givenUp + next.givenUp,
  };
  return findings.map((finding) => (finding === last ? joined : finding));
}

export class Detector {
  readonly baseline: Baseline;
  /** The start of its first step with a request. */
  firstSeen = Infinity;
  #rate: Rate;
  #gaps: Gaps;
  readonly #runs: ByKind<Run> = {};
  #leads: ByKind<Lead> | undefined;
  #ended: readonly Finding[] = NO_FINDINGS;
  #isInHours = false;
  /** Set while its only past is one minute or hour. */
  #doubtsUntil = -Infinity;
  readonly #learns: boolean;

  /** Given another, it goes on from there and learns nothing, so that the other stays as it is. */
  constructor(other?: Detector) {
    this.#learns = !other;
    this.baseline = other?.baseline ?? new Baseline();
    this.#rate = other ? other.#rate : new Rate();
    this.#gaps = other ? other.#gaps.copy() : new Gaps();
    if (!other) return;
    for (const kind of EXCESS_KINDS) {
      const run = other.#runs[kind];
      if (run) this.#runs[kind] = { ...run, samples: [...run.samples] };
    }
    this.firstSeen = other.firstSeen;
    this.#leads = other.#leads;
    this.#ended = other.#ended;
    this.#doubtsUntil = other.#doubtsUntil;
  }

  /** The usual requests a second. */
  get rate(): number {
    return this.#rate.usual;
  }

  /** What a change of that kind is, or would be, held against. */
  usual(kind: ExcessKind): Usual | undefined {
    const known = this.#runs[kind]?.usual;
    if (known || kind === 'surge') return known ?? this.#rate.surge();
    return kind === 'slow' ? this.baseline.slow(this.rate, this.#isInHours) : this.baseline[kind]();
  }

  /** `tellsRate` is false for a step whose count says nothing of the rate, such as one still filling. */
  add(step: Step, tellsRate = true): void {
    const { count } = step.period;
    if (this.#isInHours && step.tier !== HOURS) this.#leaveHours();
    this.#isInHours = step.tier === HOURS;
    if (count > 0) {
      this.firstSeen = Math.min(this.firstSeen, step.start);
      this.#endGap(step);
      if (step.start <= this.#doubtsUntil) this.#doubtBaseline(step);
      this.#addOutcomes(step);
      const isFirstOfMany = step.start === this.firstSeen && step.tier !== SECONDS;
      if (isFirstOfMany) this.#doubtsUntil = step.end + DOUBTED_FOR;
    } else {
      if (tellsRate && this.firstSeen < step.start)
        this.#gaps.addEmpty(step, this.#rate, this.baseline);
      this.#gaps.noteHour(step);
    }
    const rate = this.#rate;
    // The first request may have come at any point of its step.
    const hasRate = tellsRate && rate.largestStep > 0;
    if (hasRate && (this.#isChanged('surge', step) || this.#gaps.silence())) return;
    if (!this.#learns) return;
    if (hasRate) rate.learn(count, step.end - step.start);
    rate.largestStep = Math.max(rate.largestStep, count);
  }

  findings(time: number): readonly Finding[] {
    let findings = this.#ended;
    for (const kind of EXCESS_KINDS) {
      const finding = findingOf(kind, this.#runs[kind]);
      if (!finding) continue;
      // Only requests can end a run, and a track may have had its last.
      if (time - finding.until < HOUR) finding.end = null;
      findings = withJoined(findings, finding);
    }
    const silence = this.#gaps.silence();
    return silence ? withJoined(findings, silence) : findings;
  }

  /** Traffic rises and falls over a day, so a surge is held against the last hour alone. */
  #leaveHours(): void {
    this.#endRun('surge');
    this.#rate = new Rate();
  }

  /** Begins a run where the step is high only if a change had begun within the first step. */
  #doubtBaseline(step: Step): void {
    for (const kind of ['failing', 'rejected', 'slow'] as const) {
      const usual = this.#runs[kind] ? undefined : this.baseline.doubted(kind);
      if (!usual || !isHigh(sampleOf(kind, step, usual), usual)) continue;
      const plain = this.usual(kind);
      if (kind === 'slow' && plain && isHigh(sampleOf(kind, step, plain), plain)) continue;
      this.#runs[kind] = { usual, change: undefined, samples: [] };
      this.#leads = { ...this.#leads, [kind]: { start: this.firstSeen, figure: null } };
    }
  }

  #addOutcomes(step: Step): void {
    const { baseline } = this;
    const { count, max } = step.period;
    const learns = this.#learns;
    if (!this.#isChanged('failing', step) && learns) {
      baseline.learnShare('failing', step.errors + step.shed, count);
    }
    if (!this.#isChanged('rejected', step) && learns) {
      baseline.learnShare('rejected', step.rejected, count);
    }
    // A new track's first long polls are longer than anything that it can have shown before.
    const age = step.end - this.firstSeen;
    const isNews = age <= 2 * MINUTE && max > Math.max(LEAST_LONG_POLL, (2 / 3) * age);
    if (isNews && 2 * step.aborted < count) {
      if (learns) baseline.learnLatencies(step, true);
      // Until now, the rate has been only that of the quick requests.
      this.#runs.surge = undefined;
      this.#rate = new Rate();
    } else if (!this.#isChanged('slow', step) && learns) baseline.learnLatencies(step, false);
  }

  /** Rules out most steps without allocating, which keeps the garbage collector's pauses rare. */
  #mayBegin(kind: ExcessKind, step: Step): boolean {
    const { start, end, period } = step;
    if (kind === 'failing') return step.errors + step.shed > 0;
    if (kind === 'rejected') return step.rejected > 0;
    if (kind === 'surge') return period.count * SECOND > 2 * this.rate * (end - start);
    return period.latencies.high > this.baseline.lastFastBin;
  }

  /** Takes the step into the run of that kind. Gives true if a change of that kind is going on. */
  #isChanged(kind: ExcessKind, step: Step): boolean {
    const known = this.#runs[kind];
    const lead = this.#leads?.[kind];
    if (lead) this.#leads = { ...this.#leads, [kind]: undefined };
    const usual = (known || this.#mayBegin(kind, step)) && this.usual(kind);
    if (!usual) return false;
    const sample = sampleOf(kind, step, usual, lead);
    if (step.tier !== SECONDS && !known?.change) {
      if (isRaised(sample, usual))
        this.#leads = { ...this.#leads, [kind]: { start: step.start, figure: usual.figure } };
    }
    if (!known && !isHigh(sample, usual)) return false;
    const run = known ?? { usual, change: undefined, samples: [] };
    this.#runs[kind] = run;
    if (extend(run, sample)) return run.change !== undefined;
    this.#endRun(kind);
    return false;
  }

  #endRun(kind: ExcessKind): void {
    const finding = findingOf(kind, this.#runs[kind]);
    this.#runs[kind] = undefined;
    if (!finding) return;
    this.#ended = withJoined(this.#ended, finding);
    if (kind === 'surge' && this.#learns) this.#rate.learnSurge(finding.worst);
  }

  #endGap(step: Step): void {
    const rate = this.#rate;
    const gap = this.#gaps.addTraffic(step, rate);
    if (typeof gap !== 'number') this.#ended = withJoined(this.#ended, gap);
    const length = typeof gap === 'number' ? gap : rate.isBursty ? gap.until - gap.start : 0;
    if (this.#learns) rate.longestGap = Math.max(rate.longestGap, length);
  }
}
