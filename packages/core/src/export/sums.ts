// Counters to alert on. A series appears with its first completions already counted, and a backend's
// `rate()` cannot see those. These sums of the series are there at 0 before the first error.
import { isError } from '../labels.ts';
import { forEachInSteps, type Work } from '../pacing.ts';
import type { Lifetime } from '../query/reader.ts';
import type { Labels, Sums } from './family.ts';

const SUCCESS: Labels = { outcome: 'success' };
const ERROR: Labels = { outcome: 'error' };

/** By identity, since a tally's own label may be named `outcome` too. */
export const isOutcome = (labels: Labels): boolean => labels === SUCCESS || labels === ERROR;

type Counted = Pick<Lifetime, 'name' | 'count' | 'startTime'>;

export function* sumsOf(series: Iterable<Counted>): Work<Sums> {
  const success = { labels: SUCCESS, value: 0 };
  const error = { labels: ERROR, value: 0 };
  const routes = new Map<string, { labels: Labels; value: number; startTime: number }>();
  yield* forEachInSteps(series, ({ name: { method, route, status }, count, startTime }) => {
    // No method has a space in it.
    const key = `${method} ${route}`;
    let errors = routes.get(key);
    if (!errors) {
      errors = { labels: { method, route }, value: 0, startTime };
      routes.set(key, errors);
    }
    errors.startTime = Math.min(errors.startTime, startTime);
    if (isError(status)) {
      errors.value += count;
      error.value += count;
    } else {
      success.value += count;
    }
  });
  return { outcomes: [success, error], routeErrors: [...routes.values()] };
}
