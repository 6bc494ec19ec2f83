import { mustBe } from '../options/check.ts';
import { HOUR, MINUTE, parseDuration, toMilliseconds } from '../options/duration.ts';
import { checkInteger } from '../options/number.ts';
import { runNow, type Work } from '../pacing.ts';
import type { Counts, Peak, SeriesRow } from '../results.ts';
import type { Reads, SnapshotPart } from '../types.ts';
import { arrivalsOf, bounds, count, counts, history, parseWindow } from './arrivals.ts';
import { loopOf } from './loop.ts';
import { peak } from './peak.ts';
import { pendingOf } from './pending.ts';
import { KEY_WINDOWS, type KeyWindow, type Lifetime, type Reader } from './reader.ts';
import { tierOf } from './span.ts';
import { breakdownOf, routesOf, statsOf, timelineOf } from './stats.ts';
import { topOf } from './top.ts';

/** Room for the longest window by the second. */
const MAX_STEPS = 250_000;

function parseKeyWindow(window: unknown): KeyWindow {
  const length = toMilliseconds('window', window);
  const known = KEY_WINDOWS.find((candidate) => candidate.window === length);
  if (!known) throw new RangeError(mustBe('window', "'1m' or '1h'", window));
  return known;
}

function parseStep(step: unknown, window: number): number {
  const length = parseDuration('step', step, 1, window);
  if (window % length !== 0 || window / length > MAX_STEPS) {
    const allowed = `a duration that divides the window (${window} ms) into at most ${MAX_STEPS} steps`;
    throw new RangeError(mustBe('step', allowed, step));
  }
  return length;
}

function toRow({ name, count, bytes, durationSum, buckets }: Lifetime): SeriesRow {
  const { method, route, status, labels } = name;
  const copied = buckets.map((bucket) => ({ le: bucket.le, count: bucket.count }));
  return {
    method,
    route,
    status,
    labels: { ...labels },
    count,
    bytes,
    durationSum,
    buckets: copied,
  };
}

/** The series that have a completion. */
export function lifetimesIn(reader: Reader): Lifetime[] {
  return reader
    .series()
    .map((series) => series.lifetime())
    .filter((lifetime) => lifetime.count > 0);
}

/** Makes each read refuse an argument that it has no use for, such as a filter on arrivals. */
function refusingExtras(reads: Reads): Reads {
  const entries = Object.entries(reads).map(
    ([name, read]: [string, (...given: unknown[]) => unknown]) => {
      const { length } = read;
      const checked = (...given: unknown[]) => {
        for (let index = length; index < given.length; index++) {
          if (given[index] === undefined || given[index] === null) continue;
          const allowed = 'left out (stats, routes, breakdown and timeline take a filter)';
          throw new TypeError(mustBe(`argument ${index + 1} of ${name}()`, allowed, given[index]));
        }
        return read(...given);
      };
      return [name, checked];
    },
  );
  return Object.fromEntries(entries);
}

/** What a snapshot without the arrival rings still knows. */
export interface Headline {
  readonly counts: Counts;
  /** Of the last minute. */
  readonly peak: Peak;
}

/** The public reads. `open` gives the reader, and throws if it lacks that part. */
export function createReads(open: (part?: SnapshotPart) => Reader, headline?: Headline): Reads {
  const arrivals = (part: SnapshotPart = 'arrivals') => arrivalsOf(open(part));
  function run<T>(
    part: SnapshotPart | undefined,
    query: (reader: Reader, time: number) => Work<T>,
  ): T {
    const reader = open(part);
    return runNow(query(reader, reader.now()));
  }
  const statsPart = (window: unknown) => `stats:${tierOf(window).name}` as const;

  // No parameter has a default, so that each function's length is the most that it takes.
  return refusingExtras({
    counts: () => (headline ? { ...headline.counts } : counts(arrivals('counts'))),
    count: (window) => count(arrivals(), parseWindow(window)),
    bounds: (window) => bounds(arrivals(), parseWindow(window)),
    peak(window) {
      const length = parseDuration('window', window, 1, HOUR);
      const { count, at } =
        headline && length === MINUTE ? headline.peak : peak(arrivals(), length);
      return { count, at: at === null ? null : at + open().wallOffset() };
    },
    history(window, step) {
      const length = parseWindow(window);
      return history(arrivals(), length, parseStep(step, length));
    },
    inFlight: () => open().inFlight(),
    pending() {
      const reader = open();
      return pendingOf(reader, reader.now());
    },
    health: () => open().health(),
    series: () => lifetimesIn(open('series')).map(toRow),
    stats: (window, filter) =>
      run(statsPart(window), (reader, time) => statsOf(reader, time, window, filter)),
    routes: (window, filter) =>
      run(statsPart(window), (reader, time) => routesOf(reader, time, window, filter)),
    breakdown: (window, by, filter) =>
      run(statsPart(window), (reader, time) => breakdownOf(reader, time, window, by, filter)),
    timeline: (window, step, filter) =>
      run(statsPart(window), (reader, time) => timelineOf(reader, time, window, step, filter)),
    loop(window) {
      const part = statsPart(window);
      return run(part === 'stats:1m' ? undefined : part, (reader, time) =>
        loopOf(reader, time, window),
      );
    },
    top(window, n) {
      const most = n === undefined ? 10 : checkInteger('n', n, 0, Number.MAX_SAFE_INTEGER);
      const { name } = parseKeyWindow(window);
      return run(`top:${name}`, (reader, time) => topOf(reader, time, name, most));
    },
  });
}
