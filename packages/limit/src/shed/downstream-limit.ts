// Keeps requests from piling up behind the server. It limits nothing until latency shows such a queue.
//
// It then lets as many run at once as the completions' rate times the target latency, by Little's law.
// A dependency that has merely become slower can look the same, so the limit is on trial at first: it
// starts fewer requests than end, and if the completions fall with them, there was no queue and it lets go.
import { LatencyWatch } from './latency-watch.ts';

/** Over the limit, each completion starts this many, which leaves room for quiet clients as a queue drains. */
const DRAIN_GAIN = 0.65;
/** Completions below this share of their peak have fallen. */
const FALLEN = 0.7;
const FEW = 4;
const PEAK_MEMORY_MS = 2000;
/** The trial lasts for this many latencies, and `TRIAL_MS`. */
const TRIAL_LATENCIES = 2;
const TRIAL_MS = 600;
/** A limit that has held nothing back for this long is lifted. */
const UNUSED_MS = 2000;
/** A request that has run for this many latencies is a stream or a long poll, and counts no more. */
const LONG_LATENCIES = 3;
const COHORT_MS = 50;

/** The requests that started in one stretch. Those whose client left may still be in the queue. */
interface Cohort {
  readonly start: number;
  running: number;
  abandoned: number;
}

export class DownstreamLimit {
  readonly #watch: LatencyWatch;
  #state: 'off' | 'trial' | 'on' = 'off';
  #changedAt = -Infinity;
  #usedAt = 0;
  #now = 0;
  #credits = 0;
  #peakRate = 0;
  /** The latency at which the peak of `steady.rate` was seen. */
  #steady = { mean: 0, rate: 0 };
  /** Oldest first. */
  readonly #cohorts: Cohort[] = [];
  #running = 0;
  /** How many a millisecond turn out to be long, and how many have since the period began. */
  #longRate = 0;
  #long = 0;

  /** The target is half as much again as the usual latency, and `allowedWait`. */
  constructor(allowedWait: number, now: number) {
    this.#watch = new LatencyWatch(allowedWait, now);
  }

  /** Not while the limit holds requests back without proof that this helps, or has just let them go. */
  get mayShed(): boolean {
    return (
      this.#state === 'on' || (this.#state === 'off' && this.#now - this.#changedAt > TRIAL_MS)
    );
  }

  /** The completions in a millisecond, or 0 while starts are limited. */
  get freeRate(): number {
    return this.#state === 'off' ? this.#watch.rate : 0;
  }

  /** Whether nothing runs but streams and long polls. */
  get isIdle(): boolean {
    return this.#running === 0;
  }

  hasRoom(): boolean {
    if (this.#state === 'off' || this.#credits >= 1) return true;
    const limit = this.#peakRate * this.#watch.target + this.#longRate * this.#horizon;
    if (this.#running < (this.#state === 'on' ? Math.max(2, limit) : 1)) return true;
    this.#usedAt = this.#now;
    return false;
  }

  /** `weight` is how many requests this one stands for. */
  start(now: number, weight: number): void {
    this.#watch.start(weight);
    this.#credits = Math.max(0, this.#credits - 1);
    this.#running += weight;
    const latest = this.#cohorts.at(-1);
    if (latest !== undefined && now - latest.start < COHORT_MS) latest.running += weight;
    else this.#cohorts.push({ start: now, running: weight, abandoned: 0 });
  }

  end(started: number, abandoned: boolean, weight: number, now: number): void {
    this.#watch.end(now - started, abandoned, weight);
    const cohort = this.#cohorts.findLast(({ start }) => start <= started);
    if (cohort === undefined) return;
    cohort.running -= weight;
    if (abandoned) cohort.abandoned += weight;
    else {
      this.#running -= weight;
      if (this.#state !== 'off') this.#credits += DRAIN_GAIN * weight;
    }
  }

  advance(now: number): void {
    this.#now = now;
    while (now - (this.#cohorts[0]?.start ?? now) > this.#horizon) {
      const { running, abandoned } = this.#cohorts.shift() as Cohort;
      this.#running -= running + abandoned;
      this.#long += running;
    }
    const elapsed = this.#watch.advance(now, this.#state !== 'off');
    if (elapsed === 0) return;
    this.#longRate +=
      (this.#long / elapsed - this.#longRate) * (1 - Math.exp(-elapsed / this.#horizon));
    this.#long = 0;
    if (this.#state !== 'off') this.#steer(elapsed);
    else if (this.#watch.isRising) this.#turn('trial');
  }

  get #horizon(): number {
    const { mean, target } = this.#watch;
    return LONG_LATENCIES * (target === Infinity ? TRIAL_MS : Math.max(mean, target));
  }

  #turn(state: 'off' | 'trial' | 'on'): void {
    this.#state = state;
    this.#changedAt = this.#usedAt = this.#now;
    this.#credits = 0;
    this.#peakRate = state === 'on' ? this.#peakRate : this.#watch.rate;
  }

  #steer(elapsed: number): void {
    const watch = this.#watch;
    const { mean, rate, target, isAbandoned } = watch;
    // Credits that were not wanted must not add up to a burst.
    this.#credits = Math.min(this.#credits, 2);
    // What completes while clients give up says nothing of the capacity.
    const fades = this.#state === 'on' && !isAbandoned;
    this.#peakRate = Math.max(
      rate,
      this.#peakRate * (fades ? Math.exp(-elapsed / PEAK_MEMORY_MS) : 1),
    );

    if (this.#now - this.#usedAt > UNUSED_MS) this.#turn('off');
    else if (this.#state === 'trial') {
      const isOver = this.#now - this.#changedAt > TRIAL_LATENCIES * mean + TRIAL_MS;
      if (isAbandoned) this.#turn('on');
      else if (rate < FALLEN * this.#peakRate) this.#turn('off');
      else if (isOver || mean <= target) this.#turn('on');
    } else if (isAbandoned || Math.abs(mean - this.#steady.mean) > 0.15 * mean) {
      this.#steady = { mean, rate };
    } else if (mean > target && (rate < FALLEN * this.#steady.rate || rate * target < FEW)) {
      // Fewer requests at the same latency, or too few to queue: that latency is the dependency's own.
      watch.baseline = mean;
    } else this.#steady.rate = Math.max(this.#steady.rate, rate);
  }
}
