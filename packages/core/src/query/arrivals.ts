// A window is a subtraction. Edges are read oldest first: totals only grow, so a writer that is
// busy meanwhile cannot make a difference negative.
import { HOUR, MINUTE, parseDuration, periodStart, SECOND } from '../options/duration.ts';
import type { Bounds, Counts } from '../results.ts';
import { edgeAt } from './edges.ts';
import type { ArrivalLog, Reader } from './reader.ts';

/** As far back as the coarsest ring reaches. */
const MAX_WINDOW = 60 * HOUR;

export const parseWindow = (window: unknown): number =>
  parseDuration('window', window, 1, MAX_WINDOW);

export interface Arrivals {
  readonly time: number;
  readonly exactWindow: number;
  /** The lifetime total is at least this. A fleet's includes what arrived after `time`. */
  readonly received: number;
  readonly logs: readonly ArrivalLog[];
}

export function counts({ time, logs, received }: Arrivals): Counts {
  const hourAgo = edgeAt(logs, time - HOUR);
  const minuteAgo = edgeAt(logs, time - MINUTE);
  const secondAgo = edgeAt(logs, time - SECOND);
  const now = edgeAt(logs, time).estimate;
  const figures = {
    second: Math.max(0, now - secondAgo.estimate),
    minute: Math.max(0, now - minuteAgo.estimate),
    hour: Math.max(0, now - hourAgo.estimate),
    total: Math.max(now, received),
  };
  return hourAgo.isPartial || minuteAgo.isPartial ? { ...figures, partial: true } : figures;
}

export function count({ time, logs }: Arrivals, window: number): number {
  const start = edgeAt(logs, time - window);
  return Math.max(0, edgeAt(logs, time).estimate - start.estimate);
}

export function bounds({ time, logs }: Arrivals, window: number): Bounds {
  const start = edgeAt(logs, time - window);
  const end = edgeAt(logs, time);
  return { min: Math.max(0, end.min - start.max), max: end.max - start.min };
}

export function history({ time, logs }: Arrivals, window: number, step: number): number[] {
  const start = periodStart(time, step) + step - window;
  let before = edgeAt(logs, start - 1).estimate;
  return Array.from({ length: window / step }, (_, index) => {
    const last = Math.min(time, start + (index + 1) * step - 1);
    const arrived = Math.max(0, edgeAt(logs, last).estimate - before);
    before += arrived;
    return arrived;
  });
}

/** The reader's arrivals up to this instant. */
export function arrivalsOf(reader: Reader): Arrivals {
  // In this order, all of a tally's `received` had arrived by `time`.
  const received = reader.received();
  const time = reader.now();
  return { time, exactWindow: reader.exactWindow, received, logs: reader.arrivalLogs() };
}
