// Ranking and eviction are done by completions, a step each. So they follow the tally's own clock,
// need no timer, and keep no request waiting for long.

/** Yields what each piece of work cost. Reading one series in one shard costs 1. */
export type Steps<Result = void> = Generator<number, Result, undefined>;

/** Under a tenth of a millisecond, once the code is compiled. */
const STEP_COST = 1024;
/** Of one change to the registry, and of packing or unpacking one period. */
export const [CHANGE_COST, PERIOD_COST] = [32, 16];

/** Work that is done again and again. */
export class Job {
  readonly #start: () => Steps;
  #steps: Steps | undefined;

  constructor(start: () => Steps) {
    this.#start = start;
  }

  get isRunning(): boolean {
    return this.#steps !== undefined;
  }

  /** Begins a run unless there is one. A run that throws is over. */
  step(): void {
    const steps = this.#steps ?? this.#start();
    this.#steps = undefined;
    for (let cost = 0; cost < STEP_COST; ) {
      const next = steps.next();
      if (next.done) return;
      cost += next.value;
    }
    this.#steps = steps;
  }
}

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
  }
}
