// Long reads are generators that yield after each small piece, so that one piece of code serves a
// caller who wants the answer now and one who must keep the event loop turning.
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';
import { threadTicker } from './loop/ticker.ts';

export type Work<Result> = Generator<undefined, Result, undefined>;

/** How long paced work may keep the requests of a calm server waiting. */
const TIME_SLICE_MS = 1;
/**
 * On a busy loop, all paced work together gets this many times what the rest takes each turn, up to
 * `MAX_SHARE_MS`. More than once, because a read also loses whole turns to accepting and to round trips.
 */
const SHARE = 2;
const MAX_SHARE_MS = 750;
/** With turns this long, a trip to the thread pool takes far longer than the work that it is for. */
const BUSY_LAG_MS = 20;

let running = 0;
let spentInAll = 0;

/** The milliseconds that all paced work has taken on this thread. */
export const pacedSoFar = (): number => spentInAll;

/** Whether work should be done in as few turns of the event loop as it can. */
export function isLoopBusy(): boolean {
  return threadTicker().lag >= BUSY_LAG_MS;
}

export function runNow<Result>(work: Generator<unknown, Result, undefined>): Result {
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
  lastCost = 0;

  async run<Result>(work: Work<Result>): Promise<Result> {
    const ticker = threadTicker();
    const share = () => Math.min(SHARE * ticker.lag, MAX_SHARE_MS);
    running++;
    try {
      for (let cost = 0; ; ) {
        ticker.want();
        const slice = Math.max(
          TIME_SLICE_MS,
          Math.min(share() / running, share() - ticker.pacedMs),
        );
        const began = performance.now();
        let step = work.next();
        while (!step.done && performance.now() - began < slice) step = work.next();
        const spent = performance.now() - began;
        cost += spent;
        spentInAll += spent;
        ticker.pacedMs += spent;
        // After the last slice too unless some share is left, or short runs would add up to a stall.
        if (!step.done || ticker.pacedMs >= share()) await setImmediate();
        if (!step.done) continue;
        this.cost = Math.min(cost, this.lastCost);
        this.lastCost = cost;
        return step.value;
      }
    } finally {
      running--;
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
