// How many requests a track usually has, and how unevenly they come.
import { MINUTE, SECOND } from '@tallyring/core/internal';
import { erringHigh, type Usual } from './excess.ts';

const LEAST_SECONDS = 10;
/** In seconds of the usual traffic. */
const LEAST_SURGE_SECONDS = 5;
/** Traffic rises and falls over a day, so older steps count for less and less. */
export const RATE_MEMORY = 10 * MINUTE;
const LATEST_RATE_MEMORY = 10 * SECOND;
const GAP_BETWEEN_BATCHES = 10 * SECOND;
/** After this many surges that came and went, the track is taken to be bursty. */
const SURGES_TO_LEARN = 2;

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

export class Rate {
  readonly #slow = new FadingRate();
  readonly #latest = new FadingRate();
  #steps = 0;
  #aStepAgo = 0;
  #surges = 0;
  /** The highest rate of any surge that has ended. */
  #peak = 0;
  /** The most requests in one step, and the longest time without any. */
  largestStep = 0;
  longestGap = 0;

  learn(requests: number, length: number): void {
    this.#aStepAgo = this.#present;
    this.#slow.add(requests, length, RATE_MEMORY);
    this.#latest.add(requests, length, LATEST_RATE_MEMORY);
    this.#steps++;
  }

  learnSurge(peak: number): void {
    this.#surges++;
    this.#peak = Math.max(this.#peak, peak);
  }

  /** Requests a second. */
  get usual(): number {
    return this.#slow.perSecond;
  }

  get isKnown(): boolean {
    return this.#steps >= 2 && this.#slow.seconds >= LEAST_SECONDS;
  }

  get isBursty(): boolean {
    return this.#surges >= SURGES_TO_LEARN;
  }

  /** Follows a fall quickly, so that the calm after a past surge does not look like a silence. */
  get #present(): number {
    return Math.min(this.usual, 2 * this.#latest.perSecond);
  }

  /** The rate that a gap is held against. The gap may have begun within the latest step. */
  get beforeGap(): number {
    return Math.max(this.#present, this.#aStepAgo);
  }

  surge(): Usual | undefined {
    if (!this.isKnown) return undefined;
    // If the requests come in batches, more batches like an earlier one are no surge.
    const { requests, seconds } = this.#slow;
    const batch = this.longestGap >= GAP_BETWEEN_BATCHES ? this.largestStep : 0;
    const burst = this.isBursty ? this.#peak : 0;
    return {
      isShare: false,
      seen: { events: requests, exposure: seconds },
      level: Math.max(erringHigh(requests) / seconds, (batch * SECOND) / MINUTE, burst),
      leastExcess: Math.max(2 * batch, LEAST_SURGE_SECONDS * this.usual, (burst * MINUTE) / SECOND),
      figure: this.usual,
    };
  }
}
