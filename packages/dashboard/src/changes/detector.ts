// Follows one route step by step. A step that belongs to a change is kept out of the baseline, so
// that a long incident does not become the usual.

import { SECOND } from '@tallyring/core/internal';
import { middleOf } from '@tallyring/core/internal/query';
import type { Change, ChangeKind } from '../report-types.ts';
import { Baseline, binAtShare, countAbove } from './baseline.ts';
import { extend, isHigh, type Run, type Sample, sumOf, type Usual } from './excess.ts';
import type { Step } from './steps.ts';

/** Chance leaves a gap where this many requests were due once in 500 million times. */
const LEAST_MISSING = 20;
const LEAST_SILENCE = 5 * SECOND;
/** Changes of one kind that are no further apart than this are one. */
const JOINING_GAP = 10 * SECOND;
/** The worst figure is taken over at least this many requests: one error in one is not 100%. */
const LEAST_FOR_WORST = 20;

type ExcessKind = Exclude<ChangeKind, 'silent'>;

export interface Finding extends Omit<Change, 'method' | 'route'> {
  /** How many requests were slow, failed, came or did not come. */
  size: number;
}

interface Gap {
  readonly start: number;
  readonly rate: number;
  readonly end: number;
}

function worstOf(kind: ExcessKind, samples: readonly Sample[]): number {
  if (kind === 'slow') return Math.max(...samples.map((sample) => sample.p99 ?? 0));
  const whole = sumOf(samples);
  let worst = whole.events / whole.exposure;
  for (let first = 0, end = 1; end <= samples.length; end++) {
    const { events, exposure } = sumOf(samples.slice(first, end));
    if ((kind === 'surge' ? events : exposure) < LEAST_FOR_WORST) continue;
    worst = Math.max(worst, events / exposure);
    first = end;
  }
  return worst;
}

function findingOf(kind: ExcessKind, run: Run, lasts: boolean): Finding {
  const samples = run.samples.slice(0, run.length);
  return {
    kind,
    start: (samples[0] as Sample).start,
    end: lasts ? null : (samples.at(-1) as Sample).end,
    baseline: run.usual.figure,
    worst: worstOf(kind, samples),
    size: sumOf(samples).events,
  };
}

function sampleOf(kind: ExcessKind, { start, end, errors, period }: Step, usual: Usual): Sample {
  const { count, latencies, max } = period;
  if (kind === 'surge') return { start, end, events: count, exposure: (end - start) / SECOND };
  if (kind === 'failing') return { start, end, events: errors, exposure: count };
  const events = countAbove(latencies, usual.lastFastBin ?? Infinity);
  const p99 = events > 0 ? Math.min(max, middleOf(binAtShare(latencies, 0.99))) : 0;
  return { start, end, events, exposure: Math.max(count, events), p99 };
}

function withJoined(findings: readonly Finding[], next: Finding): Finding[] {
  const last = findings.findLast(({ kind }) => kind === next.kind);
  if (!last || next.start - Number(last.end) > JOINING_GAP) return [...findings, next];
  const worst = Math.max(last.worst, next.worst);
  const joined = { ...last, end: next.end, worst, size: last.size + next.size };
  return findings.map((finding) => (finding === last ? joined : finding));
}

export class Detector {
  #baseline = new Baseline();
  #runs = new Map<ExcessKind, Run>();
  #gap: Gap | undefined;
  #ended: Finding[] = [];
  #hasTraffic = false;

  copy(): Detector {
    const copy = new Detector();
    copy.#baseline = this.#baseline.copy();
    for (const [kind, run] of this.#runs)
      copy.#runs.set(kind, { ...run, samples: [...run.samples] });
    copy.#gap = this.#gap;
    copy.#ended = this.#ended;
    copy.#hasTraffic = this.#hasTraffic;
    return copy;
  }

  /** The usual requests a second. */
  get rate(): number {
    return this.#baseline.rate;
  }

  /** `tellsRate` is false for a step whose count says nothing of the rate, such as one still filling. */
  add(step: Step, tellsRate = true): void {
    const { count, latencies } = step.period;
    const baseline = this.#baseline;
    if (count > 0) {
      this.#endGap();
      if (!this.#isChanged('failing', step)) baseline.learnErrors(step.errors, count);
      if (!this.#isChanged('slow', step)) baseline.learnLatencies(latencies, count);
    }
    // The route's first request may have come at any point of its step.
    if (tellsRate && this.#hasTraffic) {
      if (count === 0) {
        const { start = step.start, rate = baseline.rateBeforeGap } = this.#gap ?? {};
        this.#gap = { start, rate, end: step.end };
      }
      if (this.#isChanged('surge', step) || this.#silence(null)) return;
      baseline.learnRate(count, step.end - step.start);
    }
    baseline.largestStep = Math.max(baseline.largestStep, count);
    this.#hasTraffic ||= count > 0;
  }

  findings(): Finding[] {
    let findings = this.#ended;
    for (const [kind, run] of this.#runs) {
      if (run.length > 0) findings = withJoined(findings, findingOf(kind, run, true));
    }
    const silence = this.#silence(null);
    return silence ? withJoined(findings, silence) : findings;
  }

  /** Rules out most steps without allocating, which keeps the garbage collector's pauses rare. */
  #mayBegin(kind: ExcessKind, { start, end, errors, period }: Step): boolean {
    if (kind === 'failing') return errors > 0;
    if (kind === 'surge') return period.count * SECOND > 2 * this.rate * (end - start);
    return period.latencies.high > (this.#baseline.slow()?.lastFastBin ?? Infinity);
  }

  /** Takes the step into the run of that kind. Gives true if a change of that kind is going on. */
  #isChanged(kind: ExcessKind, step: Step): boolean {
    const known = this.#runs.get(kind);
    if (!known && !this.#mayBegin(kind, step)) return false;
    const usual = known?.usual ?? this.#baseline[kind]();
    if (!usual) return false;
    const sample = sampleOf(kind, step, usual);
    if (!known && !isHigh(sample, usual)) return false;
    const run = known ?? { usual, samples: [], length: 0 };
    if (extend(run, sample)) {
      this.#runs.set(kind, run);
      return run.length > 0;
    }
    this.#runs.delete(kind);
    if (run.length > 0) this.#ended = withJoined(this.#ended, findingOf(kind, run, false));
    return false;
  }

  /** The gap that the route is in, if it is long enough to be a change. */
  #silence(end: number | null): Finding | undefined {
    if (!this.#gap) return undefined;
    const { start, rate } = this.#gap;
    const length = this.#gap.end - start;
    const size = (rate * length) / SECOND;
    const least = Math.max(LEAST_SILENCE, 3 * this.#baseline.longestGap);
    if (size < LEAST_MISSING || length < least) return undefined;
    return { kind: 'silent', start, end, baseline: rate, worst: 0, size };
  }

  #endGap(): void {
    if (!this.#gap) return;
    const { start, end } = this.#gap;
    const silence = this.#silence(end);
    if (silence) this.#ended = withJoined(this.#ended, silence);
    else this.#baseline.longestGap = Math.max(this.#baseline.longestGap, end - start);
    this.#gap = undefined;
  }
}
