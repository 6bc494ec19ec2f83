// Calls a listener when a figure crosses a threshold. Polled, because other threads move the
// figures, and an idle window empties with no write at all.
import { checkFunction, checkOptions, mustBe } from './options/check.ts';
import { periodStart, SECOND, toMilliseconds } from './options/duration.ts';
import { checkInteger, parseDecimal } from './options/number.ts';
import { Pacer } from './pacing.ts';
import { arrivalsOf, count, parseWindow } from './query/arrivals.ts';
import { selectionOf } from './query/filter.ts';
import type { Reader } from './query/reader.ts';
import { spanOf } from './query/span.ts';
import { statsOf } from './query/stats.ts';
import type { Stats } from './results.ts';
import type { WatchEvent, WatchOptions } from './types.ts';

const METRICS = ['arrivals', 'errorRate', 'p50', 'p90', 'p95', 'p99'];
const ARRIVALS_POLL_MS = 50;
/** Reading completions costs more with every series, so the pause grows to hold it to this share. */
const THREAD_SHARE = 0.02;
const MIN_PAUSE_MS = 250;
const MAX_PAUSE_MS = 10 * SECOND;

type Figures = Omit<WatchEvent, 'state'>;

/** The state of one watch, and the listener to tell when it turns. */
interface Alarm {
  isOn(): boolean;
  /** Compares the value with the threshold that would turn the state. */
  judge(figures: Figures & { value: number }): void;
  clear(figures: Figures): void;
}

function checkThreshold(name: string, value: unknown, max: number, allowed: string): number {
  const number = typeof value === 'number' ? value : parseDecimal(value);
  if (number === undefined) throw new TypeError(mustBe(name, allowed, value));
  if (!(number >= 0 && number <= max)) throw new RangeError(mustBe(name, allowed, value));
  return number;
}

/** Gives the function that stops it. `onFault` hears of a listener that throws or rejects. */
export function startWatch(
  reader: Reader,
  options: WatchOptions,
  listener: (event: WatchEvent) => unknown,
  onFault: () => void,
): () => void {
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
  checkFunction('listener', listener);

  let state: WatchEvent['state'] = 'below';
  async function turn(event: WatchEvent): Promise<void> {
    if (event.state === state) return;
    state = event.state;
    try {
      await listener(event);
    } catch {
      onFault();
    }
  }
  const alarm: Alarm = {
    isOn: () => state === 'above',
    judge(figures) {
      const threshold = state === 'below' ? above : below;
      void turn({ state: figures.value > threshold ? 'above' : 'below', ...figures });
    },
    clear: (figures) => void turn({ state: 'below', ...figures }),
  };
  return metric === 'arrivals'
    ? watchArrivals(reader, options, alarm)
    : watchCompletions(reader, options, metric, alarm, onFault);
}

function watchArrivals(reader: Reader, options: WatchOptions, alarm: Alarm): () => void {
  const window = parseWindow(options.window);
  for (const name of ['filter', 'minCount'] as const) {
    if (options[name] === undefined) continue;
    const allowed = "left out when metric is 'arrivals', since it applies to completed requests";
    throw new TypeError(mustBe(name, allowed, options[name]));
  }
  const timer = setInterval(() => {
    const arrived = count(arrivalsOf(reader), window);
    alarm.judge({ value: arrived, count: arrived });
  }, ARRIVALS_POLL_MS).unref();
  return () => clearInterval(timer);
}

function watchCompletions(
  reader: Reader,
  { window, filter: given = {}, minCount: givenMinCount = 1 }: WatchOptions,
  metric: Exclude<WatchOptions['metric'], 'arrivals' | undefined>,
  alarm: Alarm,
  onFault: () => void,
): () => void {
  spanOf(reader.now(), window);
  selectionOf(reader, given);
  const minCount = checkInteger('minCount', givenMinCount, 0, Number.MAX_SAFE_INTEGER);
  const length = toMilliseconds('window', window);
  // A copy, so that the caller can reuse the object for the next watch.
  const filter = given.labels ? { ...given, labels: { ...given.labels } } : { ...given };

  function decide({ count, errors, latency, partial }: Stats): void {
    const value = count === 0 ? null : metric === 'errorRate' ? errors / count : latency[metric];
    // Only half, so that traffic which hovers around `minCount` does not turn the alarm on and off.
    const enough = count >= (alarm.isOn() ? minCount / 2 : minCount);
    const rest = { count, ...(partial && { partial }) };
    if (value !== null && enough) alarm.judge({ value, ...rest });
    else alarm.clear({ value, ...rest });
  }

  const pacer = new Pacer();
  let stopped = false;
  let timer = setTimeout(look, MIN_PAUSE_MS).unref();

  async function look(): Promise<void> {
    try {
      const now = reader.now();
      // The second that is still filling starts empty, which would end the alarm once a second.
      const time = length === SECOND ? periodStart(now, SECOND) - 1 : now;
      const stats = await pacer.run(statsOf(reader, time, window, filter));
      if (!stopped) decide(stats);
    } catch {
      onFault();
    }
    const pause = Math.max(MIN_PAUSE_MS, Math.min(MAX_PAUSE_MS, pacer.cost / THREAD_SHARE));
    if (!stopped) timer = setTimeout(look, pause).unref();
  }

  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
