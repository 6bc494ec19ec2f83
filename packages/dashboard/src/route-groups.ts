import type { Change } from '@tallyring/changes';
import type { Work } from '@tallyring/core/internal';
import type { Reader, SeriesHistory, SeriesName } from '@tallyring/core/internal/query';

/** The series of one method and route. */
export interface RouteGroup {
  readonly method: string;
  readonly route: string;
  readonly series: SeriesHistory[];
}

export const routeKey = ({ method, route }: Pick<Change, 'method' | 'route'>): string =>
  `${method} ${route}`;

export function* groupByRoute(
  reader: Reader,
  matches: (name: SeriesName) => boolean,
): Work<RouteGroup[]> {
  const groups = new Map<string, RouteGroup>();
  for (const series of reader.series()) {
    yield;
    if (!matches(series.name)) continue;
    const { method, route } = series.name;
    const key = routeKey(series.name);
    const group = groups.get(key) ?? { method, route, series: [] };
    groups.set(key, group);
    group.series.push(series);
  }
  return [...groups.values()];
}
