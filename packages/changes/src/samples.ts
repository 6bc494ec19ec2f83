// What a step and a run of steps amount to, for each kind of excess.
import { SECOND } from '@tallyring/core/internal';
import { countAbove, latencyAt, NO_LATENCIES } from './baseline.ts';
import type { Finding } from './change.ts';
import { type Lead, type Run, type Sample, sumOf, type Usual } from './excess.ts';
import type { Step } from './steps.ts';

/** The worst figure is taken over at least this many requests: one error in one is not 100%. */
const LEAST_FOR_WORST = 20;

export type ExcessKind = 'failing' | 'rejected' | 'slow' | 'surge';

export function sampleOf(kind: ExcessKind, step: Step, usual: Usual, lead?: Lead): Sample {
  const { start, end, period } = step;
  const sample = { start, end, events: 0, exposure: period.count, givenUp: 0, p99: 0, lead };
  if (kind === 'surge') {
    [sample.events, sample.exposure] = [period.count, (end - start) / SECOND];
  } else if (kind === 'failing') {
    [sample.events, sample.givenUp] = [step.errors + step.shed, step.shed];
  } else if (kind === 'rejected') {
    sample.events = step.rejected;
  } else {
    const slow = countAbove(period.latencies, usual.lastFastBin ?? Infinity);
    sample.givenUp = Math.min(slow, step.aborted);
    sample.events = usual === NO_LATENCIES ? sample.givenUp : slow;
    sample.exposure = Math.max(period.count, slow);
    if (slow > 0) sample.p99 = Math.min(period.max, latencyAt(period.latencies, 0.99));
  }
  return sample;
}

function worstOf(kind: ExcessKind, samples: readonly Sample[]): number {
  if (kind === 'slow') return Math.max(...samples.map(({ p99 }) => p99));
  const whole = sumOf(samples);
  let worst = whole.events / whole.exposure;
  let [events, exposure] = [0, 0];
  for (const sample of samples) {
    events += sample.events;
    exposure += sample.exposure;
    if ((kind === 'surge' ? events : exposure) < LEAST_FOR_WORST) continue;
    worst = Math.max(worst, events / exposure);
    events = exposure = 0;
  }
  return worst;
}

export function findingOf(kind: ExcessKind, run: Run, lasts: boolean): Finding {
  const samples = run.samples.slice(0, run.length);
  const first = samples[0]!;
  const until = samples.at(-1)!.end;
  return {
    kind,
    start: (first.lead ?? first).start,
    end: lasts ? null : until,
    until,
    baseline: (first.lead ?? run.usual).figure,
    worst: worstOf(kind, samples),
    size: sumOf(samples).events,
    givenUp: samples.reduce((sum, { givenUp }) => sum + givenUp, 0),
  };
}
