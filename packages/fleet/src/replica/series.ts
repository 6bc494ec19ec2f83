// The series of a fleet as one reader shows them. No count ever moves from one series to another, since a
// backend would take that for traffic: a series that is not shown counts as evicted.
import { isError, OTHER } from '@tallyring/core/internal';
import type { Exemplar, Series, SeriesName } from '@tallyring/core/internal/query';
import { ABSENCE, evictedSeries, isTraceId } from '@tallyring/core/internal/query';
import type { SeriesTotal, TotalsSum } from '../figures/totals.ts';
import { STREAMS } from '../format/blocks.ts';
import { addPeriod, routeOf, seriesName } from '../format/encodings.ts';
import type { Archive } from './archive.ts';
import type { View } from './view.ts';

/** Members that each have other junk must not make a scrape too large to serve. */
const MOST_SHOWN = 10_000;

function lifetimeOf(name: SeriesName, total: SeriesTotal, bounds: readonly number[]) {
  const exemplars: (Exemplar | undefined)[] = [];
  for (const [traceId, seconds, time] of total.terms.flatMap(([{ row }]) => row[7] ?? [])) {
    if (!isTraceId(traceId)) continue;
    while (exemplars.length <= bounds.length) exemplars.push(undefined);
    const at = bounds.filter((bound) => bound < seconds).length;
    if (time >= (exemplars[at]?.time ?? time)) exemplars[at] = { traceId, seconds, time };
  }
  return { name, ...total.sum().figures(bounds), exemplars };
}

function historyOf(key: string, { timelines }: View): Series['addHistory'] {
  // By the tier's index, since the caller may be another copy of the package.
  return ({ index }, from, to, target) => {
    for (const [start, { periods }] of timelines.get(STREAMS.completions[index]!) ?? []) {
      if (start < from || start > to) continue;
      for (const period of periods.get(key) ?? []) addPeriod(period, target(start));
    }
  };
}

/** The lightest series past the limit. Every reader finds the same. */
function pastLimit({ series }: TotalsSum, maxSeries: number): Set<string> {
  const limit = Math.max(MOST_SHOWN, 2 * maxSeries);
  const named =
    series.size > limit ? [...series].filter(([key]) => key.split(' ')[2] !== OTHER) : [];
  named.sort(([a, first], [b, second]) => second.count - first.count || (a < b ? -1 : 1));
  return new Set(named.slice(limit).map(([key]) => key));
}

export function* fleetSeries(archive: Archive, totals: TotalsSum, view: View) {
  const { settings, timelines, storeTime } = view;
  const names = new Map<string, SeriesName>();
  const sums = STREAMS.completions.flatMap((track) => [...(timelines.get(track)?.values() ?? [])]);
  for (const keys of [totals.series, ...sums.map(({ periods }) => periods)]) {
    for (const key of keys.keys()) if (!names.has(key)) yield void names.set(key, seriesName(key));
    yield;
  }
  const found = new Set([...names.values()].flatMap(({ labels }) => Object.keys(labels)));
  const labelNames = [...new Set([...settings.labels, ...[...found].sort()])];
  function labelled(name: SeriesName, absent: string): SeriesName {
    const others = Object.fromEntries(labelNames.map((label) => [label, absent]));
    return { ...name, labels: { ...others, ...name.labels } };
  }

  const series: Series[] = [];
  const { completed = 0, errors = 0 } = totals.counters;
  /** The successes and the errors that no series accounts for. */
  const rest = [completed - errors, errors];
  function add(each: Series, count = each.evicted!): undefined {
    series.push(each);
    rest[Number(isError(each.name.status))]! -= count;
  }

  const hidden = pastLimit(totals, settings.maxSeries);
  const isAbsent = (key: string) =>
    archive.left.size > 0 && storeTime - archive.leftAt(key) < ABSENCE;
  for (const [key, stored] of names) {
    const [name, addHistory] = [labelled(stored, ''), historyOf(key, view)];
    // A route that has left is not kept in view by its count of errors.
    const total = isAbsent(routeOf(key)) ? undefined : totals.series.get(key);
    if (total && !hidden.has(key) && !isAbsent(key)) {
      const lifetime = () => lifetimeOf(name, total, settings.buckets);
      // Made here, in time slices, because a snapshot is taken in one go.
      const made = view.withLifetimes ? lifetime() : undefined;
      yield add({ name, addHistory, lifetime: () => made ?? lifetime() }, total.count);
    } else
      yield add(evictedSeries(name, total?.count ?? 0, total?.sum().startTime ?? 0, addHistory));
  }
  for (const [, key, count, startTime] of archive.rows('evicted')) {
    yield add(evictedSeries(labelled(seriesName(key), OTHER), count, startTime));
  }
  for (const [at, status] of [200, 500].entries()) {
    const name = labelled({ method: 'GET', route: OTHER, status, labels: {} }, OTHER);
    if (rest[at]! > 0) add(evictedSeries(name, rest[at]!, 0));
  }
  return { series, labelNames };
}
