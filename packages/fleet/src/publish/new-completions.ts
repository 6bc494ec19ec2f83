// What one series has counted since it was last read: the difference from a copy of its newest periods.
import type { SeriesRow as Series } from '@tallyring/core';
import {
  BIN_COUNT,
  type LatencySlice,
  periodStart,
  type RecentSeries,
  type Rolling,
} from '@tallyring/core/internal';
import type { Completions, SeriesRow, Slice } from '../format/schema.ts';
import { binsToSteps } from '../format/steps.ts';

/** One reading of a tally, in the tally's time. */
export interface Reading {
  /** Periods that ended before this are final, and were read before. */
  readonly from: number;
  readonly previous: number;
  readonly now: number;
  /** The store's time less the tally's. */
  readonly offset: number;
}

export interface SeenLifetime {
  count: number;
  nanoseconds: bigint;
  /** Cumulative. */
  buckets: number[];
}

/** By the period's start. */
export interface SeenPeriods {
  cells: Map<number, [count: number, bytes: number]>;
  slices: Map<number, Omit<LatencySlice, 'start' | 'min' | 'max'> & { count: number }>;
}

/** Updates `seen`. */
export function newLifetime(series: Series, seen: SeenLifetime): SeriesRow {
  const buckets: number[] = [];
  let below = 0;
  series.buckets.forEach(({ le, count }, at) => {
    const upTo = count - (seen.buckets[at] ?? 0);
    if (upTo > below) buckets.push(le, upTo - below);
    below = upTo;
    seen.buckets[at] = count;
  });
  const count = series.count - seen.count;
  const nanoseconds = BigInt(Math.round(series.durationSum * 1e9)) - seen.nanoseconds;
  seen.count += count;
  seen.nanoseconds += nanoseconds;
  return ['series', series.method, series.route, series.status, count, `${nanoseconds}`, buckets];
}

/** The store's period for what is new in one of the tally's: where it fell since the last reading. */
function storePeriod(start: number, length: number, { previous, now, offset }: Reading): number {
  const last = Math.min(now, start + length - 1);
  const first = Math.min(last, Math.max(start, previous));
  return Math.floor(((first + last) / 2 + offset) / length);
}

/** Groups the lanes' periods by their start. */
export function byStart<Period extends { start: number }>(
  periods: Period[],
): Map<number, Period[]> {
  const groups = new Map<number, Period[]>();
  for (const period of periods) {
    if (!groups.get(period.start)?.push(period)) groups.set(period.start, [period]);
  }
  return groups;
}

const scratch = new Float64Array(BIN_COUNT);

function sumSlices(lanes: readonly LatencySlice[]) {
  const firstBin = Math.min(...lanes.map((lane) => lane.firstBin));
  const end = Math.max(...lanes.map((lane) => lane.firstBin + lane.bins.length));
  const total = { firstBin, end, count: 0, sum: 0, min: Infinity, max: 0 };
  scratch.fill(0, firstBin, end);
  for (const { firstBin, bins, sum, min, max } of lanes) {
    for (let index = 0; index < bins.length; index++) {
      (scratch[firstBin + index] as number) += bins[index] as number;
      total.count += bins[index] as number;
    }
    total.sum += sum;
    total.min = Math.min(total.min, min);
    total.max = Math.max(total.max, max);
  }
  return total;
}

function newSlices(series: RecentSeries, rolling: Rolling, seen: SeenPeriods, reading: Reading) {
  const from = periodStart(reading.from, rolling.slice);
  const slices: Slice[] = [];
  for (const start of seen.slices.keys()) if (start < from) seen.slices.delete(start);
  for (const [start, lanes] of byStart(series.latencies(rolling, from, reading.now))) {
    const { firstBin, end, count, sum, min, max } = sumSlices(lanes);
    const before = seen.slices.get(start) ?? { count: 0, sum: 0, firstBin, bins: [] };
    if (count <= before.count) continue;
    seen.slices.set(start, { count, sum, firstBin, bins: scratch.slice(firstBin, end) });
    for (let index = 0; index < before.bins.length; index++) {
      (scratch[before.firstBin + index] as number) -= before.bins[index] as number;
    }
    const steps = binsToSteps(firstBin, scratch.subarray(firstBin, end));
    const period = storePeriod(start, rolling.slice, reading);
    slices.push([period, Math.max(0, sum - before.sum), min, max, steps]);
  }
  return slices;
}

function newCells(series: RecentSeries, rolling: Rolling, seen: SeenPeriods, reading: Reading) {
  const from = periodStart(reading.from, rolling.cell);
  const cells: number[] = [];
  for (const start of seen.cells.keys()) if (start < from) seen.cells.delete(start);
  for (const [start, lanes] of byStart(series.cells(rolling, from, reading.now))) {
    const count = lanes.reduce((sum, lane) => sum + lane.count, 0);
    const bytes = lanes.reduce((sum, lane) => sum + lane.bytes, 0);
    const [countBefore, bytesBefore] = seen.cells.get(start) ?? [0, 0];
    if (count < countBefore || (count === countBefore && bytes <= bytesBefore)) continue;
    seen.cells.set(start, [count, bytes]);
    const period = storePeriod(start, rolling.cell, reading);
    cells.push(period, count - countBefore, Math.max(0, bytes - bytesBefore));
  }
  return cells;
}

/** Updates `seen`. */
export function newCompletions(
  series: RecentSeries,
  rolling: Rolling,
  seen: SeenPeriods,
  reading: Reading,
): Completions {
  return [newCells(series, rolling, seen, reading), newSlices(series, rolling, seen, reading)];
}
