// Watches completions for the sign of a queue behind the server, as at a connection pool: latency that
// keeps rising while completions do not.

/** A period is half a latency long, within these bounds, and has `MIN_SAMPLES` if it can. */
const MIN_PERIOD_MS = 50;
const MAX_PERIOD_MS = 1000;
const MIN_SAMPLES = 8;
/** A request that takes longer than this, and than three means, is taken for a stream or a long poll. */
const LONG_MS = 2000;
const BASELINE_MEMORY_MS = 5000;
const RATE_MEMORY_MS = 300;

/** The new highs of latency that make a rise: a few if starts far outrun completions, else more. */
const STEEP_HIGHS = 3;
const STEEP = 1.25;
const SLOW_HIGHS = 6;
/** After this many periods without a new high, latency has stopped rising. */
const PATIENCE = 3;
/** Answers have stopped once this share of the clients leave without one. */
const STOPPED = 0.9;

const newPeriod = (start: number) => ({
  start,
  starts: 0,
  /** The completions that were seen, which stand for `count`. */
  samples: 0,
  count: 0,
  abandoned: 0,
  sum: 0,
  squares: 0,
});

/** Times are milliseconds, and rates are completions in one. */
export class LatencyWatch {
  /** Of the latest period with completions. */
  mean = 0;
  /** The latency when nothing queues. */
  baseline = Infinity;
  rate = 0;
  /** Whether most of the latest period's clients left before their answer. */
  isAbandoned = false;
  /** Whether latency has just made another high of a rise or ended all answers, and is surely over the target. */
  isRising = false;
  readonly #allowedWait: number;
  #period: ReturnType<typeof newPeriod>;
  #answeredAt = -Infinity;
  #rise = { highs: 0, high: Infinity, sinceHigh: 0, rate: 0 };

  constructor(allowedWait: number, now: number) {
    this.#allowedWait = allowedWait;
    this.#period = newPeriod(now);
  }

  /** The latency that a queue may raise it to. */
  get target(): number {
    return 1.5 * this.baseline + this.#allowedWait;
  }

  start(weight: number): void {
    this.#period.starts += weight;
  }

  end(latency: number, abandoned: boolean, weight: number): void {
    if (latency > LONG_MS && latency > 3 * this.mean) return;
    const period = this.#period;
    period.samples++;
    period.count += weight;
    period.sum += weight * latency;
    period.squares += weight * latency * latency;
    if (abandoned) period.abandoned += weight;
  }

  /** Ends the period if it is due, and gives its length, or else 0. While `isLimited`, no rise is looked for. */
  advance(now: number, isLimited: boolean): number {
    const { start, starts, samples, count, abandoned, sum, squares } = this.#period;
    const elapsed = now - start;
    const length = Math.min(MAX_PERIOD_MS, Math.max(MIN_PERIOD_MS, this.mean / 2));
    if (elapsed < (samples < MIN_SAMPLES ? MAX_PERIOD_MS : length)) return 0;
    this.#period = newPeriod(now);
    const weight = 1 - Math.exp(-elapsed / Math.max(RATE_MEMORY_MS, this.mean));
    this.rate += ((count - abandoned) / elapsed - this.rate) * weight;
    this.isRising = false;
    if (count === 0) return elapsed;

    const mean = sum / count;
    const margin = 2 * Math.sqrt(Math.max(0, squares / count - mean * mean) / samples);
    this.mean = mean;
    this.isAbandoned = abandoned > count / 2;
    if (samples >= MIN_SAMPLES || this.baseline === Infinity)
      this.baseline = Math.min(this.baseline, mean + margin);

    const rise = this.#rise;
    const rate = count / elapsed;
    // After a step in latency the completions come back, which behind a full pool they cannot.
    const isRecovering =
      rise.highs > 0 && count - count / Math.sqrt(samples) > 1.5 * rise.rate * elapsed;
    if (!isLimited && !isRecovering && mean > 1.03 * rise.high && starts > count) {
      const highs = rise.highs + 1;
      this.#rise = { highs, high: mean, sinceHigh: 0, rate: highs > 1 ? rise.rate : rate };
      this.isRising =
        highs >= (starts > STEEP * count ? STEEP_HIGHS : SLOW_HIGHS) && mean - margin > this.target;
    } else if (isLimited || isRecovering || rise.highs === 0 || ++rise.sinceHigh >= PATIENCE) {
      this.#rise = { highs: 0, high: mean, sinceHigh: 0, rate };
      if (!isLimited && !this.isAbandoned)
        this.baseline += (mean - this.baseline) * Math.min(1, length / BASELINE_MEMORY_MS);
    }
    // A rise ends at the clients' timeout, so one that was missed shows as answers that have stopped.
    if (!this.isAbandoned) this.#answeredAt = now;
    const hasStopped = samples >= MIN_SAMPLES && abandoned > STOPPED * count;
    this.isRising ||= hasStopped && now - this.#answeredAt < LONG_MS && mean - margin > this.target;
    return elapsed;
  }
}
