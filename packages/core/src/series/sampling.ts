// Chooses the completions that are weighed when they go to `(other)`: all of them on a quiet thread,
// and at most about a hundred successes and a hundred errors a second on a busy one.
import type { Sample } from '../shm/series-store.ts';
import type { Shard } from '../shm/shard.ts';
import { FAST, Usage } from '../shm/weights.ts';
import { sampleSize } from './weight.ts';

const RANGE = 2 ** 30;

export class Sampling {
  readonly #shard: Shard;
  readonly #sample: Sample;
  /** At random, because every tenth completion may be one client's. */
  readonly #random = Int32Array.of(0x2545f491);
  /** For successes and for errors: the chance of being taken, out of `RANGE`. */
  readonly #chances = Int32Array.of(RANGE, RANGE);
  #epoch = 0;
  #size = 1;

  constructor(shard: Shard, sample: Sample) {
    this.#shard = shard;
    this.#sample = sample;
  }

  takes(isError: boolean): boolean {
    if (this.#epoch !== this.#sample.epoch) this.#adjust();
    let random = this.#random[0]!;
    random ^= random << 13;
    random ^= random >>> 17;
    random ^= random << 5;
    this.#random[0] = random;
    const chance = this.#chances[isError ? 1 : 0]!;
    if (random >>> 2 >= chance) return false;
    this.#size = RANGE / chance;
    this.#adjust();
    return true;
  }

  /** How many completions the one that was last taken stands for. */
  get size(): number {
    return this.#size;
  }

  #adjust(): void {
    const usage = new Usage();
    this.#shard.weigh(this.#sample.time, usage);
    this.#chances[0] = Math.ceil(RANGE / sampleSize(usage.traffic[FAST]!));
    this.#chances[1] = Math.ceil(RANGE / sampleSize(usage.errors[FAST]!));
    this.#epoch = this.#sample.epoch;
  }
}
