import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';

/** How long the fleet's work may keep requests waiting. */
const TURN_MS = 1;

/** Visits every item, letting the event loop run in between whenever a turn is used up. */
export async function eachPaced<Item>(items: Iterable<Item>, visit: (item: Item) => void) {
  let until = performance.now() + TURN_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + TURN_MS;
  }
  await setImmediate();
}

/** Each call gets a run that starts after it. Runs never overlap, and callers that wait share one. */
export function oneAtATime(run: () => Promise<void>): () => Promise<void> {
  let settled: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    if (next) return next;
    next = settled.then(() => {
      next = undefined;
      return run();
    });
    settled = next.catch(() => {});
    return next;
  };
}
