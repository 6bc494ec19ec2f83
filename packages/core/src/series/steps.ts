// Ranking and eviction are done by completions, a step each. So they follow the tally's own clock,
// need no timer, and keep no request waiting for long.
import type { SteadyClock } from '../clock.ts';
import type { Sample } from '../shm/series-store.ts';

/** Yields what each piece of work cost. Reading one series in one shard costs 1. */
export type Steps<Result = void> = Generator<number, Result, undefined>;

/** About a tenth of a millisecond, once the code is compiled. */
const STEP_COST = 1024;
/** A step also stops when its completion has taken this many milliseconds, as code that is cold does. */
const STEP_MS = 0.2;
/** Of one change to the registry, and of packing or unpacking one period. */
export const [CHANGE_COST, PERIOD_COST] = [32, 16];

/** Tells whether the completion at hand has used up its time. */
export type Deadline = () => boolean;

export const deadlineOf =
  (clock: SteadyClock, sample: Sample): Deadline =>
  () =>
    clock.read() - sample.ended > STEP_MS;

/** Work that is done again and again. */
export class Job {
  readonly #start: () => Steps;
  readonly #isLate: Deadline;
  #steps: Steps | undefined;

  constructor(start: () => Steps, isLate: Deadline) {
    this.#start = start;
    this.#isLate = isLate;
  }

  get isRunning(): boolean {
    return this.#steps !== undefined;
  }

  /** Begins a run unless there is one. A run that throws is over. */
  step(): void {
    const steps = this.#steps ?? this.#start();
    this.#steps = undefined;
    let cost = 0;
    do {
      const next = steps.next();
      if (next.done) return;
      cost += next.value;
    } while (cost < STEP_COST && !this.#isLate());
    this.#steps = steps;
  }
}
