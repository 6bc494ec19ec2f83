// When to sample: while the loop is saturated or has just stalled, and within a share of its time.
import { MINUTE, SECOND } from '../options/duration.ts';
import type { Tick } from './ticker.ts';

const SATURATED = 0.85;
/** Utilization is judged over stretches of this length. */
const STRETCH_MS = 250;
const AFTER_SATURATION_MS = SECOND;
/** Longer than a garbage collection usually is. */
const STALL_MS = 100;
const AFTER_STALL_MS = 5 * SECOND;

/** What one call of a hook costs a server on a slow machine, with its part of the bookkeeping. */
const CALL_MS = 0.002;
/** The hooks' cost is held to this share of the time by a token bucket of `BURST_MS`. */
const SHARE = 0.01;
const BURST_MS = 40;

export class SamplingSchedule {
  #wantedUntil = -Infinity;
  #stalledAt = -Infinity;
  #elapsed = 0;
  #busy = 0;
  #tokens = BURST_MS;
  /** From an empty bucket until it is full: short bursts would miss what follows an `await`. */
  #isResting = false;

  isWanted(now: number): boolean {
    return now < this.#wantedUntil;
  }

  isDue(now: number): boolean {
    return this.isWanted(now) && !this.#isResting;
  }

  want(now: number, forMs = AFTER_SATURATION_MS): void {
    this.#wantedUntil = Math.max(this.#wantedUntil, now + forMs);
  }

  /** `calls` is how often the hooks ran during the tick, and `cpu` the processor time that it got. */
  note({ elapsed, busy, delay }: Tick, calls: number, now: number, cpu = busy): void {
    if (Math.min(delay, busy) >= STALL_MS) {
      // A stall that comes back is waited for, since its start has to be seen.
      const gap = now - this.#stalledAt;
      this.want(now, gap < MINUTE ? Math.max(AFTER_STALL_MS, 2 * gap) : AFTER_STALL_MS);
      this.#stalledAt = now;
    }
    this.#elapsed += elapsed;
    this.#busy += busy;
    if (this.#elapsed >= STRETCH_MS) {
      if (this.#busy >= SATURATED * this.#elapsed) this.want(now);
      this.#elapsed = this.#busy = 0;
    }
    // Time spent waiting for a core earns nothing, or a throttled server would pay several times the share.
    const earned = SHARE * (elapsed - Math.max(0, busy - cpu));
    this.#tokens = Math.min(BURST_MS, this.#tokens + earned - CALL_MS * calls);
    if (this.#tokens <= 0 || this.#tokens === BURST_MS) this.#isResting = this.#tokens <= 0;
  }
}
