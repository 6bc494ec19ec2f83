import { periodStart } from '../options/duration.ts';
import type { ArrivalLog, RingReader, Run } from './reader.ts';

/** A reader never waits for a writer: after this many overwritten reads it takes a coarser ring. */
const TRIES = 3;

/** How many requests had arrived by some time. */
export interface Edge {
  min: number;
  max: number;
  estimate: number;
  /** Whether later arrivals have been lost, and are taken for earlier ones. */
  isPartial: boolean;
}

const timeAt = (run: Run, slot: number) => run.slots[(slot & run.mask) * 2]!;
const totalBefore = (run: Run, slot: number) => run.slots[(slot & run.mask) * 2 + 1]!;

function firstAfter(run: Run, time: number): number {
  let low = run.first;
  let high = run.end;
  if (low === high || timeAt(run, high - 1) <= time) return high;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeAt(run, middle) > time) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Adds the log's arrivals up to and including `time`, from the finest ring that reaches. */
function addEdge(log: ArrivalLog, time: number, sum: Edge): void {
  // Read before any head, so that every arrival in it has a slot that the run shows.
  const total = log.total();
  for (const ring of log.rings) {
    for (let tries = 0; tries < TRIES; tries++) {
      const run = ring.run();
      if (time < run.since) break;
      const next = firstAfter(run, time);
      let max = next < run.end ? totalBefore(run, next) : total;
      let min = max;
      let passed = 1;
      if (next > run.first) {
        const opened = timeAt(run, next - 1);
        const closes = periodStart(opened, ring.resolution) + ring.resolution;
        const before = totalBefore(run, next - 1);
        max = Math.max(max, before);
        passed = Math.min(1, (time + 1 - opened) / (closes - opened));
        min = passed < 1 ? before : max;
      }
      if (!ring.intact(run)) continue;
      if (time + 1 < (ring.lostUntil ?? -Infinity)) sum.isPartial = true;
      else sum.min += min;
      sum.max += max;
      sum.estimate += min + (max - min) * passed;
      return;
    }
  }
  sum.max += total;
}

export function edgeAt(logs: readonly ArrivalLog[], time: number): Edge {
  const sum = { min: 0, max: 0, estimate: 0, isPartial: false };
  for (const log of logs) addEdge(log, time, sum);
  sum.estimate = Math.round(sum.estimate);
  return sum;
}

/**
 * The slots from `from` to `to` as a run that no writer touches, with the total after the last.
 * It is empty, and tells of no time, if the writer overwrote every attempt.
 */
function copyRun(ring: RingReader, total: number, from: number, to: number): [Run, number] {
  for (let tries = 0; tries < TRIES; tries++) {
    const run = ring.run();
    const first = firstAfter(run, from - 1);
    const end = Math.max(first, firstAfter(run, to));
    const slots = new Float64Array((end - first) * 2);
    const start = (first & run.mask) * 2;
    const upToWrap = run.slots.subarray(start, start + slots.length);
    slots.set(upToWrap);
    slots.set(run.slots.subarray(0, slots.length - upToWrap.length), upToWrap.length);
    const after = end < run.end ? totalBefore(run, end) : Math.max(total, slots.at(-1) ?? 0);
    if (ring.intact(run)) return [runOf(slots, Math.max(from, run.since)), after];
  }
  return [runOf(new Float64Array(0), Infinity), total];
}

function runOf(slots: Float64Array, since: number): Run {
  return { slots, mask: -1, first: 0, end: slots.length / 2, since };
}

/** A ring over pairs of time and total before that nothing writes to. See `Run`. */
export function fixedRing(
  resolution: number,
  slots: Float64Array,
  since: number,
  lostUntil?: number,
): RingReader {
  const run = runOf(slots, since);
  return { resolution, lostUntil, run: () => run, intact: () => true };
}

/** The log as it stood at `time`. */
export function copyLog(log: ArrivalLog, time: number): ArrivalLog {
  // Taken first: a slot appended meanwhile then holds no arrival that the copy counts.
  const total = edgeAt([log], time).estimate;
  const rings = log.rings.map((ring) => {
    const [{ slots, since }] = copyRun(ring, total, -Infinity, time);
    for (let at = slots.length - 1; at > 0 && slots[at]! > total; at -= 2) slots[at] = total;
    return fixedRing(ring.resolution, slots, since, ring.lostUntil);
  });
  return { total: () => total, rings };
}

/** Calls `visit` for each slot of one ring from `from` to `to`, with the arrivals that it holds. */
export function eachSlot(
  log: ArrivalLog,
  level: number,
  from: number,
  to: number,
  visit: (time: number, count: number) => void,
): void {
  const [{ slots }, after] = copyRun(log.rings[level]!, log.total(), from, to);
  for (let at = 0; at < slots.length; at += 2) {
    visit(slots[at]!, (at + 2 < slots.length ? slots[at + 3]! : after) - slots[at + 1]!);
  }
}
