import { periodStart } from '../duration.ts';
import type { SeriesName } from '../labels.ts';
import type { Latency, RouteStats, Stats } from '../results.ts';
import type { StatsFilter } from '../types.ts';
import { summariseLatency } from './latency.ts';
import type { LatencySlice, Ledger, Rolling } from './ledger.ts';

/** One series' completions in one window. */
export interface Completed extends SeriesName {
  readonly count: number;
  readonly bytes: number;
  readonly slices: readonly LatencySlice[];
}

/** The start of the oldest period that lies wholly in the window that ends at `time`. */
export function oldestStart(time: number, window: number, length: number): number {
  return periodStart(time, length) + length - window;
}

export function matches(name: SeriesName, { method, route }: StatsFilter): boolean {
  return (method ?? name.method) === name.method && (route ?? name.route) === name.route;
}

export function collectCompleted(
  ledger: Ledger,
  time: number,
  rolling: Rolling,
  filter: StatsFilter,
): Completed[] {
  const cellsFrom = oldestStart(time, rolling.window, rolling.cell);
  const slicesFrom = oldestStart(time, rolling.window, rolling.slice) - rolling.slice;
  const completed: Completed[] = [];
  for (const series of ledger.recent()) {
    if (!matches(series, filter)) continue;
    let count = 0;
    let bytes = 0;
    for (const cell of series.cells(rolling, cellsFrom, time)) {
      count += cell.count;
      bytes += cell.bytes;
    }
    const { method, route, status } = series;
    const slices = series.latencies(rolling, slicesFrom, time);
    // Without a count it may still have latencies in the slice that the window starts in.
    if (count > 0 || slices.length > 0)
      completed.push({ method, route, status, count, bytes, slices });
  }
  return completed;
}

/** Covers the slices inside the window, or if they are empty the one that the window starts in. */
function latencyOf(completed: readonly Completed[], time: number, rolling: Rolling): Latency {
  const from = oldestStart(time, rolling.window, rolling.slice);
  const slices = completed.flatMap((series) => series.slices);
  const inside = slices.filter((slice) => slice.start >= from);
  return inside.length > 0 || completed.every((series) => series.count === 0)
    ? summariseLatency(inside, time - from + 1)
    : summariseLatency(slices, time - from + 1 + rolling.slice);
}

export function stats(completed: readonly Completed[], time: number, rolling: Rolling): Stats {
  const totals = { count: 0, errors: 0, bytes: 0 };
  const statuses: Record<string, number> = {};
  for (const { status, count, bytes } of completed) {
    if (count === 0) continue;
    totals.count += count;
    totals.bytes += bytes;
    if (status >= 500 && status <= 599) totals.errors += count;
    statuses[status] = (statuses[status] ?? 0) + count;
  }
  return { ...totals, statuses, latency: latencyOf(completed, time, rolling) };
}

export const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export function routes(
  completed: readonly Completed[],
  time: number,
  rolling: Rolling,
): RouteStats[] {
  const groups = new Map<string, Completed[]>();
  for (const series of completed) {
    const key = `${series.method} ${series.route}`;
    const group = groups.get(key);
    if (group) group.push(series);
    else groups.set(key, [series]);
  }
  return [...groups.values()]
    .map((group) => {
      const { method, route } = group[0]!;
      return { method, route, ...stats(group, time, rolling) };
    })
    .filter((row) => row.count > 0)
    .sort((a, b) => b.count - a.count || byText(a.route, b.route) || byText(a.method, b.method));
}
