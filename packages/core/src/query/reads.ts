import { checkInteger, checkOptions, refusal } from '../check.ts';
import { HOUR, parseDuration, toMilliseconds } from '../duration.ts';
import { methodLabel, routeLabel } from '../labels.ts';
import type { Reads, StatsFilter } from '../types.ts';
import { ROLLING, type Rolling } from './ledger.ts';
import { routes, stats } from './stats.ts';
import type { View } from './view.ts';
import { bounds, count, history } from './windows.ts';

const MAX_WINDOW = 60 * HOUR;
/** Room for the longest window by the second. */
const MAX_STEPS = 250_000;

export const parseWindow = (window: unknown): number =>
  parseDuration('window', window, 1, MAX_WINDOW);

function parseRolling(window: unknown): Rolling {
  const length = toMilliseconds('window', window);
  const rolling = ROLLING.find((candidate) => candidate.window === length);
  if (!rolling) throw new RangeError(refusal('window', "'1m' or '1h'", window));
  return rolling;
}

function parseStep(step: unknown, window: number): number {
  const length = parseDuration('step', step, 1, window);
  if (window % length !== 0 || window / length > MAX_STEPS) {
    const allowed = `a duration that divides the window (${window} ms) into at most ${MAX_STEPS} steps`;
    throw new RangeError(refusal('step', allowed, step));
  }
  return length;
}

/** Spelt as `end` would label it, so that what went in can be asked for. */
function parseFilter(filter: StatsFilter): StatsFilter {
  checkOptions('filter', filter, ['method', 'route']);
  for (const [name, value] of Object.entries(filter)) {
    if (value !== undefined && typeof value !== 'string') {
      throw new TypeError(refusal(name, 'a string', value));
    }
  }
  const { method, route } = filter;
  return {
    method: method === undefined ? method : methodLabel(method),
    route: route === undefined ? route : routeLabel(route),
  };
}

/** The public reads: each checks its arguments and answers from one view. */
export function createReads(view: () => View): Reads {
  return {
    counts: () => view().counts(),
    count: (window) => count(view().arrivals(), parseWindow(window)),
    bounds: (window) => bounds(view().arrivals(), parseWindow(window)),
    peak: (window) => view().peak(parseDuration('window', window, 1, HOUR)),
    history(window, step) {
      const length = parseWindow(window);
      return history(view().arrivals(), length, parseStep(step, length));
    },
    inFlight: () => view().inFlight(),
    health: () => view().health(),
    series: () => view().series(),
    stats(window, filter = {}) {
      const rolling = parseRolling(window);
      const now = view();
      return stats(now.completed(rolling, parseFilter(filter)), now.time, rolling);
    },
    routes(window) {
      const rolling = parseRolling(window);
      const now = view();
      return routes(now.completed(rolling, {}), now.time, rolling);
    },
    top(window, n = 10) {
      checkInteger('n', n, 0, Number.MAX_SAFE_INTEGER);
      const { spanMs, keys } = view().top(parseRolling(window));
      return { spanMs, keys: keys.slice(0, n).map((entry) => ({ ...entry })) };
    },
  };
}
