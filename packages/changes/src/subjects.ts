// The subjects that are followed: each route, and each value of a label that has several.
import { OTHER, type Work } from '@tallyring/core/internal';
import type { SeriesHistory, SeriesName } from '@tallyring/core/internal/query';
import { routeKey } from '@tallyring/core/internal/query';
import { NO_ROUTE, type Subject } from './change.ts';

/** A label's name, or `ROUTE`, which is no valid name. */
export type Dimension = string;
export const ROUTE: Dimension = '';

/** The series of one subject. */
export interface Group {
  /** Tells it from every other group. */
  readonly key: string;
  readonly dimension: Dimension;
  readonly subject: Subject;
  readonly series: SeriesHistory[];
}

const valueIn = (dimension: Dimension, { method, route, labels }: SeriesName): string =>
  dimension === ROUTE ? routeKey(method, route) : (labels[dimension] ?? '');

export const groupKey = (dimension: Dimension, name: SeriesName): string =>
  `${dimension}=${valueIn(dimension, name)}`;

export function subjectIn(dimension: Dimension, { method, route, labels }: SeriesName): Subject {
  if (dimension === ROUTE) return { method, route };
  return { ...NO_ROUTE, labels: { [dimension]: labels[dimension] ?? '' } };
}

/** Whether the value says whose requests they are. */
export const isNamed = (dimension: Dimension, name: SeriesName): boolean =>
  dimension === ROUTE ? name.route !== OTHER : ![OTHER, ''].includes(valueIn(dimension, name));

/** By dimension, with the routes first. */
export function* groupsOf(
  all: readonly SeriesHistory[],
  labelNames: readonly string[],
): Work<Map<Dimension, Group[]>> {
  const dimensions = new Map<Dimension, Group[]>();
  for (const dimension of [ROUTE, ...labelNames]) {
    const groups = new Map<string, Group>();
    for (const [at, series] of all.entries()) {
      if (at % 64 === 0) yield;
      const key = groupKey(dimension, series.name);
      if (groups.get(key)?.series.push(series)) continue;
      groups.set(key, {
        key,
        dimension,
        subject: subjectIn(dimension, series.name),
        series: [series],
      });
    }
    if (dimension === ROUTE) dimensions.set(dimension, [...groups.values()]);
    else if (groups.size > 1) {
      const hasValue = ({ subject }: Group) => subject.labels?.[dimension] !== '';
      dimensions.set(dimension, [...groups.values()].filter(hasValue));
    }
  }
  return dimensions;
}
