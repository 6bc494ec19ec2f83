// The report's tables and charts, from one reading of each series.
import type { BreakdownRow, RouteStats, Stats, TimelineStep } from '@tallyring/core';
import type { Work } from '@tallyring/core/internal';
import { Period, type Span, Totals } from '@tallyring/core/internal/query';
import type { RouteGroup } from './route-groups.ts';

export interface Completions {
  stats: Stats;
  timeline: TimelineStep[];
  /** Those with traffic, in no order. So are each label's values. */
  routes: RouteStats[];
  labels: { name: string; values: BreakdownRow[] }[];
}

export function* readCompletions(
  groups: readonly RouteGroup[],
  labelNames: readonly string[],
  time: number,
  { tier, from, spanMs }: Span,
): Work<Completions> {
  const all = new Totals();
  const routes: RouteStats[] = [];
  const byLabel = labelNames.map((name) => ({ name, values: new Map<string, Totals>() }));
  const steps: { start: number; totals: Totals; ofSeries: Period }[] = [];
  for (let start = from; start <= time; start += tier.period) {
    steps.push({ start, totals: new Totals(), ofSeries: new Period() });
  }
  const target = (start: number) => steps[(start - from) / tier.period]?.ofSeries as Period;
  const ofSeries = new Period();

  for (const { method, route, series } of groups) {
    const ofRoute = new Totals();
    for (const one of series) {
      yield;
      const { status, labels } = one.name;
      one.addHistory(tier, from, time, target);
      ofSeries.clear();
      for (const step of steps) {
        if (step.ofSeries.isEmpty()) continue;
        step.totals.periodFor(status).merge(step.ofSeries);
        ofSeries.merge(step.ofSeries);
        step.ofSeries.clear();
      }
      if (ofSeries.isEmpty()) continue;
      all.periodFor(status).merge(ofSeries);
      ofRoute.periodFor(status).merge(ofSeries);
      for (const { name, values } of byLabel) {
        const value = labels[name] ?? '';
        const totals = values.get(value) ?? new Totals();
        values.set(value, totals);
        totals.periodFor(status).merge(ofSeries);
      }
    }
    const stats = ofRoute.toStats(spanMs);
    if (stats.count > 0) routes.push({ method, route, ...stats });
  }

  const timeline: TimelineStep[] = [];
  for (const { start, totals } of steps) {
    yield;
    timeline.push({ start, ...totals.toStats(Math.min(tier.period, time - start + 1)) });
  }
  const labels: Completions['labels'] = [];
  for (const { name, values } of byLabel) {
    const rows: BreakdownRow[] = [];
    for (const [value, totals] of values) {
      yield;
      rows.push({ value, ...totals.toStats(spanMs) });
    }
    labels.push({ name, values: rows });
  }
  return { stats: all.toStats(spanMs), timeline, routes, labels };
}
