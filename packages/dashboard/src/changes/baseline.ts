// What is usual for one route, learnt from its earlier steps. Each `usual` is `undefined` until
// there is enough to go by.

import { MINUTE, SECOND } from '@tallyring/core/internal';
import { binOf, Histogram, middleOf } from '@tallyring/core/internal/query';
import type { Amount, Usual } from './excess.ts';

const LEAST_REQUESTS = 10;
const LEAST_SECONDS = 10;
/** A route that has never failed or been slow is held against these shares. */
const LOWEST_ERROR_SHARE = 0.003;
const LOWEST_SLOW_SHARE = 0.01;
/** A request is slow only if it is also this much over p90, so that 1 ms to 3 ms is no incident. */
const LEAST_SLOWDOWN_MS = 20;
/** In seconds of the route's usual traffic. A pause for garbage collection stays below these. */
const LEAST_SLOW_SECONDS = 0.5;
const LEAST_SURGE_SECONDS = 5;
/** Traffic rises and falls over a day, so older steps count for less and less. */
export const RATE_MEMORY = 10 * MINUTE;
const LATEST_RATE_MEMORY = 10 * SECOND;
const GAP_BETWEEN_BATCHES = 10 * SECOND;

/** About two standard deviations up, because a short history may have been lucky. */
const erringHigh = (count: number) => count + 2 * Math.sqrt(count) + 2;

const usualShare = (seen: Amount, lowest: number) =>
  Math.min(0.99, Math.max(lowest, erringHigh(seen.events) / seen.exposure));

export function countAbove(latencies: Histogram, bin: number): number {
  let count = 0;
  for (let above = Math.max(bin + 1, latencies.low); above <= latencies.high; above++) {
    count += latencies.get(above);
  }
  return Math.max(0, count);
}

export const binAtShare = (latencies: Histogram, share: number): number =>
  latencies.binAtRank(Math.ceil(share * latencies.total()));

/** A rate in which a step's weight falls with its age. */
class FadingRate {
  requests = 0;
  seconds = 0;

  add(requests: number, length: number, memory: number): void {
    const kept = Math.exp(-length / memory);
    this.requests = this.requests * kept + requests;
    this.seconds = this.seconds * kept + length / SECOND;
  }

  get perSecond(): number {
    return this.seconds > 0 ? this.requests / this.seconds : 0;
  }
}

export class Baseline {
  #requests = 0;
  #errors = 0;
  #latencies = new Histogram();
  #latencyCount = 0;
  /** Worked out again only when the latencies have grown by a tenth. */
  #slow: { usual: Usual; latencyCount: number } | undefined;
  #rate = new FadingRate();
  #latestRate = new FadingRate();
  #rateSteps = 0;
  #rateAStepAgo = 0;
  /** The most requests in one step, and the longest time without any. */
  largestStep = 0;
  longestGap = 0;

  copy(): Baseline {
    const copy = Object.assign(new Baseline(), this);
    copy.#requests = this.#requests;
    copy.#errors = this.#errors;
    copy.#latencies.merge(this.#latencies);
    copy.#latencyCount = this.#latencyCount;
    copy.#slow = this.#slow;
    Object.assign(copy.#rate, this.#rate);
    Object.assign(copy.#latestRate, this.#latestRate);
    copy.#rateSteps = this.#rateSteps;
    copy.#rateAStepAgo = this.#rateAStepAgo;
    return copy;
  }

  learnErrors(errors: number, requests: number): void {
    this.#errors += errors;
    this.#requests += requests;
  }

  learnLatencies(latencies: Histogram, count: number): void {
    this.#latencies.merge(latencies);
    this.#latencyCount += count;
  }

  learnRate(requests: number, length: number): void {
    this.#rateAStepAgo = this.#presentRate;
    this.#rate.add(requests, length, RATE_MEMORY);
    this.#latestRate.add(requests, length, LATEST_RATE_MEMORY);
    this.#rateSteps++;
  }

  /** Requests a second. */
  get rate(): number {
    return this.#rate.perSecond;
  }

  get #knowsRate(): boolean {
    return this.#rateSteps >= 2 && this.#rate.seconds >= LEAST_SECONDS;
  }

  /** Follows a fall quickly, so that the calm after a past surge does not look like a silence. */
  get #presentRate(): number {
    return Math.min(this.rate, 2 * this.#latestRate.perSecond);
  }

  /** The rate that a gap is held against. The gap may have begun within the latest step. */
  get rateBeforeGap(): number {
    return this.#knowsRate ? Math.max(this.#presentRate, this.#rateAStepAgo) : 0;
  }

  failing(): Usual | undefined {
    if (this.#requests < LEAST_REQUESTS) return undefined;
    const seen = { events: this.#errors, exposure: this.#requests };
    return {
      isShare: true,
      seen,
      level: usualShare(seen, LOWEST_ERROR_SHARE),
      leastExcess: 0,
      figure: this.#errors / this.#requests,
    };
  }

  slow(): Usual | undefined {
    const latencyCount = this.#latencyCount;
    if (latencyCount < LEAST_REQUESTS) return undefined;
    if (this.#slow && latencyCount < 1.1 * this.#slow.latencyCount) return this.#slow.usual;
    const latencies = this.#latencies;
    const p90 = middleOf(binAtShare(latencies, 0.9));
    const lastFastBin = binOf(Math.max(2 * p90, p90 + LEAST_SLOWDOWN_MS));
    const seen = { events: countAbove(latencies, lastFastBin), exposure: latencyCount };
    const usual = {
      isShare: true,
      seen,
      level: usualShare(seen, LOWEST_SLOW_SHARE),
      leastExcess: LEAST_SLOW_SECONDS * this.rate,
      figure: middleOf(binAtShare(latencies, 0.99)),
      lastFastBin,
    };
    this.#slow = { usual, latencyCount };
    return usual;
  }

  surge(): Usual | undefined {
    if (!this.#knowsRate) return undefined;
    // If the route's requests come in batches, more batches like an earlier one are no surge.
    const batch = this.longestGap >= GAP_BETWEEN_BATCHES ? this.largestStep : 0;
    const { requests, seconds } = this.#rate;
    return {
      isShare: false,
      seen: { events: requests, exposure: seconds },
      level: Math.max(erringHigh(requests) / seconds, (batch * SECOND) / MINUTE),
      leastExcess: Math.max(2 * batch, LEAST_SURGE_SECONDS * this.rate),
      figure: this.rate,
    };
  }
}
