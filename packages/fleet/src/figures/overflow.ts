// Holds a fleet's series to `maxSeries` as a tally holds its own: labels give way before routes do.
import { OTHER, type Work } from '@tallyring/core/internal';
import type { SeriesName } from '@tallyring/core/internal/query';
import { seriesKey } from '../format/encodings.ts';

export interface Move {
  readonly from: string;
  readonly to: string;
  /** False if the series' completions are in `overflowed` already. */
  readonly isNewOverflow: boolean;
}

/**
 * The series that do not fit, and where each goes. `ranked` has those with the best claim first. No
 * series is both the source and the target of a move.
 */
export function* overflowOf(
  ranked: Iterable<{ readonly key: string; readonly name: SeriesName }>,
  maxSeries: number,
): Work<Move[]> {
  const moves: Move[] = [];
  const routes = new Set<string>();
  let named = 0;
  for (const { key, name } of ranked) {
    yield;
    if (name.route === OTHER) continue;
    const values = Object.values(name.labels);
    const route = `${name.method} ${name.status} ${name.route}`;
    if (routes.size < maxSeries) routes.add(route);
    const keepsRoute = routes.has(route);
    const isAllOther = values.length > 0 && values.every((value) => value === OTHER);
    if (keepsRoute && (isAllOther || named++ < maxSeries)) continue;
    const labels = Object.fromEntries(Object.keys(name.labels).map((label) => [label, OTHER]));
    const to = seriesKey({ ...name, route: keepsRoute ? name.route : OTHER, labels });
    if (to !== key) moves.push({ from: key, to, isNewOverflow: !values.includes(OTHER) });
  }
  return moves;
}
