// Counters to alert on. A series appears with its first completions already counted, and a backend's
// `rate()` cannot see those. These sums of the series are there at 0 before the first error.
import { isError, OTHER, routeKey } from '../labels.ts';
import { forEachInSteps, type Work } from '../pacing.ts';
import type { Lifetime, Series } from '../query/reader.ts';
import type { Labels, Sums } from './family.ts';

const SUCCESS: Labels = { outcome: 'success' };
const ERROR: Labels = { outcome: 'error' };

/** By identity, since a tally's own label may be named `outcome` too. */
export const isOutcome = (labels: Labels): boolean => labels === SUCCESS || labels === ERROR;

type Counted = Pick<Lifetime, 'name' | 'count' | 'startTime'>;

/** `all` has what stands for the evicted series, without which the sums would fall. */
export function* sumsOf(lifetimes: readonly Counted[], all: readonly Series[]): Work<Sums> {
  const success = { labels: SUCCESS, value: 0 };
  const error = { labels: ERROR, value: 0 };
  const routes = new Map<string, { labels: Labels; value: number; startTime: number }>();
  function add({ name: { method, route, status }, count, startTime }: Counted, isOfRoute: boolean) {
    (isError(status) ? error : success).value += count;
    if (!isOfRoute) return;
    const key = routeKey(method, route);
    const errors = routes.get(key) ?? { labels: { method, route }, value: 0, startTime };
    routes.set(key, errors);
    errors.startTime = Math.min(errors.startTime, startTime);
    if (isError(status)) errors.value += count;
  }
  yield* forEachInSteps(lifetimes, (lifetime) => add(lifetime, true));
  yield* forEachInSteps(all, (series) => {
    // A route that has left takes its counter along. Under (other), its errors would seem new.
    if (series.evicted)
      add({ ...series.lifetime(), count: series.evicted }, series.name.route !== OTHER);
  });
  // A race or a death can leave a series with no completion. It shows no counter, but must not move
  // the start of one when it gets its first. A fleet gives a start that it does not know as 0.
  yield* forEachInSteps(all, (series) => {
    const { name, count, startTime } = series.lifetime();
    if (count > 0 || startTime === 0 || (series.evicted !== undefined && name.route === OTHER))
      return;
    const errors = routes.get(routeKey(name.method, name.route));
    if (errors) errors.startTime = Math.min(errors.startTime, startTime);
  });
  return { outcomes: [success, error], routeErrors: [...routes.values()] };
}
