// A window is a subtraction. Edges are read oldest first: totals only grow, so a writer that is
// busy meanwhile cannot make a difference negative.
import { HOUR, MINUTE, periodStart, SECOND } from '../duration.ts';
import type { Bounds, Counts } from '../results.ts';
import type { Timeline } from './ledger.ts';
import { edgeAt } from './timeline.ts';

export interface Arrivals {
  readonly time: number;
  readonly exactWindow: number;
  /** The lifetime total is at least this. A fleet's includes what arrived after `time`. */
  readonly received: number;
  readonly timelines: readonly Timeline[];
}

export function counts({ time, timelines, received }: Arrivals): Counts {
  const hourAgo = edgeAt(timelines, time - HOUR).estimate;
  const minuteAgo = edgeAt(timelines, time - MINUTE).estimate;
  const secondAgo = edgeAt(timelines, time - SECOND).estimate;
  const now = edgeAt(timelines, time).estimate;
  return {
    second: Math.max(0, now - secondAgo),
    minute: Math.max(0, now - minuteAgo),
    hour: Math.max(0, now - hourAgo),
    total: Math.max(now, received),
  };
}

export function count({ time, timelines }: Arrivals, window: number): number {
  const start = edgeAt(timelines, time - window);
  return Math.max(0, edgeAt(timelines, time).estimate - start.estimate);
}

export function bounds({ time, timelines }: Arrivals, window: number): Bounds {
  const start = edgeAt(timelines, time - window);
  const end = edgeAt(timelines, time);
  return { min: Math.max(0, end.min - start.max), max: end.max - start.min };
}

export function history({ time, timelines }: Arrivals, window: number, step: number): number[] {
  const start = periodStart(time, step) + step - window;
  let before = edgeAt(timelines, start - 1).estimate;
  return Array.from({ length: window / step }, (_, index) => {
    const last = Math.min(time, start + (index + 1) * step - 1);
    const arrived = Math.max(0, edgeAt(timelines, last).estimate - before);
    before += arrived;
    return arrived;
  });
}
