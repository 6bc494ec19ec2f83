import type { Work } from '@tallyring/core/internal';
import type { Reader, Span } from '@tallyring/core/internal/query';
import type { LoopStep } from './report-types.ts';

/** One step for each of the report's timeline, with the figures of the thread where each is highest. */
export function* readLoopTimeline(
  reader: Reader,
  time: number,
  { tier, from }: Span,
): Work<LoopStep[]> {
  const steps: LoopStep[] = [];
  for (let start = from; start <= time; start += tier.period) {
    steps.push({ start, utilization: null, delay: null });
  }
  let seen = 0;
  for (const { start, busy, elapsed, max } of reader.loopPeriods(tier, from, time)) {
    const step = steps[(start - from) / tier.period];
    if (!step) continue;
    // So that a thread which ran for one busy moment does not speak for the whole step.
    const least = (Math.min(start + tier.period, time) - Math.max(start, reader.startTime)) / 2;
    const utilization = Math.min(1, busy / Math.max(elapsed, least) || 0);
    step.utilization = Math.max(step.utilization ?? 0, utilization);
    step.delay = Math.max(step.delay ?? 0, max);
    if (++seen % 64 === 0) yield;
  }
  return steps;
}
