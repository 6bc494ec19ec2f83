// What a step and a run of steps amount to, for each kind of excess.
import { SECOND } from '@tallyring/core/internal';
import { NO_LATENCIES } from './baseline.ts';
import type { Finding } from './change.ts';
import type { Lead, Run, Sample, Usual } from './excess.ts';
import { countAbove, latencyAt } from './latencies.ts';
import type { Step } from './steps.ts';

export const EXCESS_KINDS = ['failing', 'rejected', 'slow', 'surge'] as const;
export type ExcessKind = (typeof EXCESS_KINDS)[number];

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

/** None while the run may be chance. */
export function findingOf(kind: ExcessKind, run: Run | undefined): Finding | undefined {
  const change = run?.change;
  if (!change) return undefined;
  const { start, until, figure: baseline, events: size, exposure, givenUp } = change;
  const worst = kind === 'slow' ? change.worst : Math.max(change.worst, size / exposure);
  return { kind, start, end: until, until, baseline, worst, size, givenUp };
}
