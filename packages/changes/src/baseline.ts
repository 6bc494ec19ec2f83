// How a track's requests usually end and how long they take, learnt from its earlier steps. Each
// `Usual` is `undefined` until there is enough to go by.
import { HOUR, SECOND } from '@tallyring/core/internal';
import { binOf } from '@tallyring/core/internal/query';
import { type Amount, erringHigh, type Usual } from './excess.ts';
import { countAbove, Latencies, latencyAt } from './latencies.ts';
import { HOURS, type Step } from './steps.ts';

const LEAST_REQUESTS = 10;
/** A track that has never had any is held against these shares. */
const LOWEST_SHARES = { failing: 0.003, rejected: 0.1, slow: 0.01 };
/** Latency drifts over a day, so a whole hour needs more. */
const LOWEST_SLOW_SHARE_OF_HOURS = 0.05;
/** What a track without a past is held against: three times these odds are 43%. */
const NEVER_USUAL = 0.2;
/** What is held against a first minute or hour that may be part of the change: 11%, 50% and 90% are high. */
const LOWEST_DOUBTED_SHARES = { failing: 0.04, rejected: 0.25, slow: 0.75 };
/** So that a track which fails two requests in three is failing, however long it has done so. */
const HIGHEST_ERROR_SHARE = 0.4;
/** A request is slow only if it is also this much over p90, so that 1 ms to 3 ms is no incident. */
const LEAST_SLOWDOWN_MS = 20;
/** In seconds of the usual traffic. A pause for garbage collection stays below it. */
const LEAST_SLOW_SECONDS = 0.5;
/** A p99 this long shows long polls, any number of which may wait their full time. */
const LONG_POLL_MS = 10 * SECOND;
/** Just under the shortest timeout that clients and proxies commonly have. */
const COMMON_TIMEOUT_MS = 29 * SECOND;

const usualShare = (seen: Amount, lowest: number, highest = 0.99) =>
  Math.min(highest, Math.max(lowest, erringHigh(seen.events) / seen.exposure));

const NO_PAST: Usual = {
  isShare: true,
  seen: { events: 0, exposure: 0 },
  level: NEVER_USUAL,
  neverUsual: NEVER_USUAL,
  leastExcess: 0,
  figure: null,
};
/** Only the requests that clients gave up on count against it. */
export const NO_LATENCIES: Usual = { ...NO_PAST, lastFastBin: binOf(COMMON_TIMEOUT_MS) };

export class Baseline {
  readonly #seen = { failing: { events: 0, exposure: 0 }, rejected: { events: 0, exposure: 0 } };
  readonly #latencies = new Latencies();
  #latencyCount = 0;
  /** Worked out again only when the latencies have changed by a tenth. */
  #slow: { lastFastBin: number; seen: Amount; figure: number } | undefined;

  learnShare(kind: 'failing' | 'rejected', events: number, requests: number): void {
    this.#seen[kind].events += events;
    this.#seen[kind].exposure += requests;
  }

  /** Older hours count for less and less. `isNews` makes the step count at once. */
  learnLatencies({ tier, start, end, period }: Step, isNews: boolean): void {
    if (tier === HOURS && this.#latencyCount > 100 * LEAST_REQUESTS) {
      const kept = 2 ** ((start - end) / HOUR);
      this.#latencies.scale(kept);
      this.#latencyCount *= kept;
    }
    this.#latencies.add(period.latencies);
    this.#latencyCount += period.count;
    const hasGrown = this.#latencyCount >= 1.1 * (this.#slow?.seen.exposure ?? 0);
    if (isNews || hasGrown || tier === HOURS) this.#slow = undefined;
  }

  failing(): Usual {
    const seen = { ...this.#seen.failing };
    if (seen.exposure < LEAST_REQUESTS) return NO_PAST;
    const level = usualShare(seen, LOWEST_SHARES.failing, HIGHEST_ERROR_SHARE);
    return { ...NO_PAST, seen, level, figure: seen.events / seen.exposure };
  }

  /** It needs a past, since some routes answer 4xx to everything by design. */
  rejected(): Usual | undefined {
    const seen = { ...this.#seen.rejected };
    if (seen.exposure < LEAST_REQUESTS) return undefined;
    const level = usualShare(seen, LOWEST_SHARES.rejected);
    return { isShare: true, seen, level, leastExcess: 0, figure: seen.events / seen.exposure };
  }

  /** Requests in later bins are slow. */
  get lastFastBin(): number {
    return this.#slowFigures()?.lastFastBin ?? NO_LATENCIES.lastFastBin!;
  }

  slow(rate: number, isOfHours = false): Usual {
    const figures = this.#slowFigures();
    if (!figures) return NO_LATENCIES;
    const lowest = isOfHours ? LOWEST_SLOW_SHARE_OF_HOURS : LOWEST_SHARES.slow;
    const level = usualShare(figures.seen, lowest);
    return { isShare: true, ...figures, level, leastExcess: LEAST_SLOW_SECONDS * rate };
  }

  /**
   * For a baseline of one minute or hour, within which a change may already have begun: as if that had
   * doubled its odds. Latency then goes by the fastest requests, which may be all that is left of the usual.
   */
  doubted(kind: 'failing' | 'rejected' | 'slow'): Usual | undefined {
    if (this.#latencyCount < LEAST_REQUESTS) return undefined;
    const lastFastBin = binOf(4 * latencyAt(this.#latencies, 0.1) + LEAST_SLOWDOWN_MS);
    const slow = { events: countAbove(this.#latencies, lastFastBin), exposure: this.#latencyCount };
    const seen = kind === 'slow' ? slow : { ...this.#seen[kind] };
    // One that had hardly any is a fair baseline.
    if (seen.events <= LOWEST_SHARES.slow * seen.exposure) return undefined;
    const level = Math.max(
      LOWEST_DOUBTED_SHARES[kind],
      seen.events / (2 * seen.exposure - seen.events),
    );
    return {
      isShare: true,
      seen,
      level,
      leastExcess: 0,
      figure: null,
      ...(kind === 'slow' && { lastFastBin }),
    };
  }

  /** How long all but one request in a thousand take, in milliseconds. */
  longest(): number | undefined {
    return this.#latencyCount < LEAST_REQUESTS ? undefined : latencyAt(this.#latencies, 0.999);
  }

  #slowFigures() {
    if (this.#slow || this.#latencyCount < LEAST_REQUESTS) return this.#slow;
    const latencies = this.#latencies;
    const p99 = latencyAt(latencies, 0.99);
    const usual = p99 >= LONG_POLL_MS ? p99 : latencyAt(latencies, 0.9);
    const lastFastBin = binOf(Math.max(2 * usual, usual + LEAST_SLOWDOWN_MS));
    const seen = { events: countAbove(latencies, lastFastBin), exposure: this.#latencyCount };
    this.#slow = { lastFastBin, seen, figure: p99 };
    return this.#slow;
  }
}
