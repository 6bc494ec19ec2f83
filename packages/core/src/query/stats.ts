// The reads of completions. Each takes its arguments as the user gave them, and yields after each
// series.
import { routeKey, type SeriesName } from '../labels.ts';
import { mustBe } from '../options/check.ts';
import type { Duration } from '../options/duration.ts';
import type { Work } from '../pacing.ts';
import type { BreakdownRow, RouteStats, Stats, TimelineStep } from '../results.ts';
import type { StatsFilter } from '../types.ts';
import { matcherOf, narrowed, type Selection, selectionOf } from './filter.ts';
import { Overflow } from './partial.ts';
import type { Reader, Series } from './reader.ts';
import { oldestStart, type Span, spanOf, stepOf } from './span.ts';
import { Totals } from './totals.ts';

export const byText = <T extends string | number>(a: T, b: T): number =>
  a < b ? -1 : Number(a > b);

function select(reader: Reader, selection: Selection): Series[] {
  const matches = matcherOf(selection);
  return reader.series().filter((series) => matches(series.name));
}

function* sum(all: readonly Series[], time: number, span: Span): Work<Stats> {
  const totals = new Totals();
  for (const series of all) {
    const period = totals.periodFor(series.name.status);
    series.addHistory(span.tier, span.from, time, () => period);
    yield;
  }
  return totals.toStats(span.spanMs);
}

/** The figures of each group that has a completion, with the name of one of its series. */
function* sumGroups(
  reader: Reader,
  time: number,
  span: Span,
  selection: Selection,
  keyOf: (name: SeriesName) => unknown,
  selectionFor: (name: SeriesName) => Selection,
): Work<[SeriesName, Stats][]> {
  const groups = new Map<unknown, Series[]>();
  for (const series of select(reader, selection)) {
    const key = keyOf(series.name);
    if (!groups.get(key)?.push(series)) groups.set(key, [series]);
  }
  const rows: [SeriesName, Stats][] = [];
  for (const group of groups.values()) {
    const stats = yield* sum(group, time, span);
    if (stats.count > 0) rows.push([group[0]!.name, stats]);
  }
  const overflow = new Overflow(reader, time, span);
  for (const [name, stats] of rows) stats.partial = yield* overflow.affects(selectionFor(name));
  return rows;
}

export function* statsOf(
  reader: Reader,
  time: number,
  window: Duration,
  filter?: StatsFilter,
): Work<Stats> {
  const span = spanOf(time, window);
  const selection = selectionOf(reader, filter);
  const stats = yield* sum(select(reader, selection), time, span);
  stats.partial = yield* new Overflow(reader, time, span).affects(selection);
  return stats;
}

export function* routesOf(
  reader: Reader,
  time: number,
  window: Duration,
  filter?: StatsFilter,
): Work<RouteStats[]> {
  const span = spanOf(time, window);
  const selection = selectionOf(reader, filter);
  const keyOf = ({ method, route }: SeriesName) => routeKey(method, route);
  const selectionFor = ({ method, route }: SeriesName) => ({ ...selection, method, route });
  return (yield* sumGroups(reader, time, span, selection, keyOf, selectionFor))
    .map(([{ method, route }, stats]) => ({ method, route, ...stats }))
    .sort((a, b) => b.count - a.count || byText(a.route, b.route) || byText(a.method, b.method));
}

function partNamed(reader: Reader, by: string): (name: SeriesName) => string | number {
  if (by === 'method' || by === 'route' || by === 'status') return (name) => name[by];
  if (reader.labelNames.includes(by)) return (name) => name.labels[by] ?? '';
  const parts = ['method', 'route', 'status', ...reader.labelNames];
  throw new TypeError(mustBe('by', `one of ${parts.join(', ')}`, by));
}

export function* breakdownOf(
  reader: Reader,
  time: number,
  window: Duration,
  by: string,
  filter?: StatsFilter,
): Work<BreakdownRow[]> {
  const span = spanOf(time, window);
  const partOf = partNamed(reader, by);
  const selection = selectionOf(reader, filter);
  const selectionFor = (name: SeriesName) => narrowed(selection, by, partOf(name));
  return (yield* sumGroups(reader, time, span, selection, partOf, selectionFor))
    .map(([name, stats]) => ({ value: partOf(name), ...stats }))
    .sort((a, b) => b.count - a.count || byText(a.value, b.value));
}

export function* timelineOf(
  reader: Reader,
  time: number,
  window: Duration,
  step: Duration,
  filter?: StatsFilter,
): Work<TimelineStep[]> {
  const span = spanOf(time, window);
  const length = stepOf(span, step);
  const from = oldestStart(time, span.length, length);
  const steps = Array.from({ length: span.length / length }, () => new Totals());
  const selection = selectionOf(reader, filter);
  for (const series of select(reader, selection)) {
    const { status } = series.name;
    series.addHistory(span.tier, from, time, (start) =>
      steps[Math.floor((start - from) / length)]!.periodFor(status),
    );
    yield;
  }
  const overflow = new Overflow(reader, time, { tier: span.tier, from });
  const wallOffset = reader.wallOffset();
  const timeline: TimelineStep[] = [];
  for (const [index, totals] of steps.entries()) {
    const start = from + index * length;
    const stats = totals.toStats(Math.min(length, time - start + 1));
    stats.partial = yield* overflow.affects(selection, start, start + length);
    timeline.push({ start: start + wallOffset, ...stats });
  }
  return timeline;
}
