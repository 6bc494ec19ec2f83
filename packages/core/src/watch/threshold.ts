// A watch that turns when a figure crosses a threshold.
import { checkOptions, mustBe } from '../options/check.ts';
import { periodStart, SECOND, toMilliseconds } from '../options/duration.ts';
import { checkInteger, parseDecimal } from '../options/number.ts';
import type { Work } from '../pacing.ts';
import { arrivalsOf, count, parseWindow } from '../query/arrivals.ts';
import { selectionOf } from '../query/filter.ts';
import type { Reader } from '../query/reader.ts';
import { tierOf } from '../query/span.ts';
import { statsOf } from '../query/stats.ts';
import type { WatchEvent, WatchOptions } from '../types.ts';
import type { Watcher } from './watches.ts';

const METRICS = ['arrivals', 'errorRate', 'p50', 'p90', 'p95', 'p99'];
const ARRIVALS_PACE = { leastPause: 50 };
/** Reading completions costs more with every series. */
const COMPLETIONS_PACE = { leastPause: 250, longestPause: 10 * SECOND, share: 0.02 };

type State = WatchEvent['state'];

interface Gauge extends Pick<Watcher<State, WatchEvent>, 'parts' | 'pace'> {
  /** The options as they were understood. */
  readonly settings: unknown;
  readonly minCount: number;
  read(reader: Reader): Work<Omit<WatchEvent, 'state'>>;
}

function checkThreshold(name: string, value: unknown, max: number, allowed: string): number {
  const number = typeof value === 'number' ? value : parseDecimal(value);
  if (number === undefined) throw new TypeError(mustBe(name, allowed, value));
  if (!(number >= 0 && number <= max)) throw new RangeError(mustBe(name, allowed, value));
  return number;
}

function arrivalsGauge(options: WatchOptions): Gauge {
  const window = parseWindow(options.window);
  for (const name of ['filter', 'minCount'] as const) {
    if (options[name] === undefined) continue;
    const allowed = "left out when metric is 'arrivals', since it applies to completed requests";
    throw new TypeError(mustBe(name, allowed, options[name]));
  }
  return {
    parts: ['arrivals'],
    pace: ARRIVALS_PACE,
    settings: window,
    minCount: 0,
    *read(reader) {
      const arrived = count(arrivalsOf(reader), window);
      yield;
      return { value: arrived, count: arrived };
    },
  };
}

function completionsGauge(
  { window, filter: given = {}, minCount: givenMinCount = 1 }: WatchOptions,
  metric: Exclude<WatchOptions['metric'], 'arrivals' | undefined>,
  labelNames: readonly string[] = Object.keys(given?.labels ?? {}),
): Gauge {
  const tier = tierOf(window);
  const selection = selectionOf({ labelNames }, given);
  const minCount = checkInteger('minCount', givenMinCount, 0, Number.MAX_SAFE_INTEGER);
  const length = toMilliseconds('window', window);
  // A copy, so that the caller can reuse the object for the next watch.
  const filter = given.labels ? { ...given, labels: { ...given.labels } } : { ...given };
  return {
    parts: [`stats:${tier.name}`],
    pace: COMPLETIONS_PACE,
    settings: [length, selection, minCount],
    minCount,
    *read(reader) {
      const now = reader.now();
      // The second that is still filling starts empty, which would end the alarm once a second.
      const time = length === SECOND ? periodStart(now, SECOND) - 1 : now;
      const { count, errors, latency, partial } = yield* statsOf(reader, time, window, filter);
      const value = count === 0 ? null : metric === 'errorRate' ? errors / count : latency[metric];
      return { value, count, ...(partial && { partial }) };
    },
  };
}

/** Throws if the options are bad. Without `labelNames`, a filter's labels are checked at each look. */
export function thresholdWatcher(
  options: WatchOptions,
  labelNames?: readonly string[],
): Watcher<State, WatchEvent> {
  checkOptions('options', options, ['window', 'metric', 'above', 'below', 'filter', 'minCount']);
  const { metric = 'arrivals' } = options;
  if (!METRICS.includes(metric)) {
    throw new TypeError(mustBe('metric', `one of ${METRICS.join(', ')}`, metric));
  }
  const above =
    metric === 'errorRate'
      ? checkThreshold('above', options.above, 1, 'from 0 to 1, such as 0.05 for 5%')
      : checkThreshold('above', options.above, Number.MAX_VALUE, 'a finite number, at least 0');
  const { below: givenBelow = above } = options;
  const below = checkThreshold('below', givenBelow, above, `a number from 0 to above (${above})`);
  const { parts, pace, settings, minCount, read } =
    metric === 'arrivals' ? arrivalsGauge(options) : completionsGauge(options, metric, labelNames);

  return {
    name: JSON.stringify([metric, above, below, settings]),
    parts,
    pace,
    initial: 'below',
    *look(reader, before) {
      const figures = yield* read(reader);
      // Only half, so that traffic which hovers around `minCount` does not turn the alarm on and off.
      const [threshold, least] = before === 'above' ? [below, minCount / 2] : [above, minCount];
      const isAbove = figures.value !== null && figures.count >= least && figures.value > threshold;
      const state = isAbove ? 'above' : 'below';
      // Figures that may be too low or frozen give no all-clear.
      if (state === before || (!isAbove && reader.health().outdated))
        return { state: before, events: [] };
      return { state, events: [{ state, ...figures }] };
    },
  };
}
