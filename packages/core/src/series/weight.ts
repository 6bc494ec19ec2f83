// The rules by which one value takes another's name. Each has a margin, so that equals do not swap.
import { HOUR, MINUTE } from '../options/duration.ts';
import { FAST, SLOW, type Usage } from '../shm/weights.ts';

/** Over an hour, so that an hourly job keeps its name, and no window in minutes needs the series. */
export const IDLE = HOUR + 5 * MINUTE;

/** A value with 2% of the traffic or the errors has this share of the fast count in about a minute. */
const HEAVY = 0.015;
/** By speed, the least count that is heavy. Below it, chance alone gives a value that share. */
const LEAST_TRAFFIC = [3.5, 3.5];
const LEAST_ERRORS = [2.5, 0.9];
/** By how much a heavy value must lead a light one, and any value must lead any other. */
const [HEAVY_MARGIN, MARGIN] = [1.25, 1.5];
const STANDARD_DEVIATIONS = 4;
/** The fast count holds about this many samples of `(other)`, however busy the server is. */
const SAMPLES = 4000;

/** How many completions one sample stands for. */
export const sampleSize = (fastCount: number): number => Math.max(1, fastCount / SAMPLES);

/** A share of the traffic or of the errors, whichever is larger. Each list is by speed. */
export class Weight {
  readonly share = [0, 0];
  /** The share if it is heavy, or else 0. */
  readonly heavy = [0, 0];
  /** The share, less what may be chance. */
  readonly certain = [0, 0];
  readonly lastUsed: number;
  readonly time: number;
  /** The fast count of all traffic. */
  readonly total: number;
  /** Set once it has found nothing to outweigh. */
  isRefused = false;

  constructor(own: Usage, all: Usage, time: number) {
    this.lastUsed = own.lastUsed;
    this.time = time;
    this.total = all.traffic[FAST]!;
    this.#add(own.traffic, all.traffic, LEAST_TRAFFIC);
    this.#add(own.errors, all.errors, LEAST_ERRORS);
  }

  #add(counts: number[], totals: number[], least: number[]): void {
    for (let speed = FAST; speed <= SLOW; speed++) {
      const count = counts[speed]!;
      // At least 1, or one old error would stay all of the errors for ever.
      const total = Math.max(1, totals[speed]!);
      const chance = STANDARD_DEVIATIONS * Math.sqrt(count * sampleSize(totals[FAST]!));
      this.share[speed] = Math.max(this.share[speed]!, count / total);
      this.certain[speed] = Math.max(this.certain[speed]!, (count - chance) / total);
      if (count >= Math.max(least[speed]!, HEAVY * total)) {
        this.heavy[speed] = Math.max(this.heavy[speed]!, count / total);
      }
    }
  }

  get isHeavy(): boolean {
    return this.heavy[FAST]! > 0 || this.heavy[SLOW]! > 0;
  }

  get isIdle(): boolean {
    return this.time - this.lastUsed > IDLE;
  }

  outweighs(other: Weight): boolean {
    // A burst counts only if it is heavy, and a long lead only if the other is not heavier now.
    if (this.heavy[FAST]! > 0 && this.#leads(other, FAST)) return true;
    return this.#leads(other, SLOW) && other.share[FAST]! < Math.max(HEAVY, this.share[FAST]!);
  }

  #leads(other: Weight, speed: number): boolean {
    const theirs = other.share[speed]!;
    if (theirs < HEAVY && this.heavy[speed]! > HEAVY_MARGIN * theirs) return true;
    return this.certain[speed]! > MARGIN * theirs;
  }
}
