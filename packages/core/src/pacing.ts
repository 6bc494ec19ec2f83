// Long reads are generators that yield after each small piece, so that one piece of code serves a
// caller who wants the answer now and one who must keep the event loop turning.
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';

export type Work<Result> = Generator<undefined, Result, undefined>;

/** How long paced work may keep requests waiting. */
const TIME_SLICE_MS = 1;

export function runNow<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Runs work in time slices, and knows what that costs, for a caller who repeats it within a CPU share. */
export class Pacer {
  /**
   * A run's own milliseconds, without what the event loop did in between. It is the lesser of the
   * last two, so that one garbage collection or one long first run does not slow the next ones down.
   */
  cost = 0;
  #lastCost = 0;

  async run<Result>(work: Work<Result>): Promise<Result> {
    for (let cost = 0; ; ) {
      const began = performance.now();
      let step = work.next();
      while (!step.done && performance.now() - began < TIME_SLICE_MS) step = work.next();
      cost += performance.now() - began;
      // After the last slice too, or short runs would add up to a stall.
      await setImmediate();
      if (!step.done) continue;
      this.cost = Math.min(cost, this.#lastCost);
      this.#lastCost = cost;
      return step.value;
    }
  }
}

export function runPaced<Result>(work: Work<Result>): Promise<Result> {
  return new Pacer().run(work);
}

/** Gives the number of items. For light ones, reading the clock after each would cost more than they do. */
export function* forEachInSteps<Item>(
  items: Iterable<Item>,
  visit: (item: Item, index: number) => void,
  itemsPerStep = 32,
): Work<number> {
  let count = 0;
  for (const item of items) {
    visit(item, count);
    if (++count % itemsPerStep === 0) yield;
  }
  return count;
}

/** For items of which one may take a whole time slice. */
export async function eachPaced<Item>(items: Iterable<Item>, visit: (item: Item) => void) {
  await runPaced(forEachInSteps(items, visit, 1));
}
