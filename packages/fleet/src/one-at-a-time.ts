import { jobQueue } from '@tallyring/core/internal';

/** Each call gets a run that starts after it. Runs never overlap, and callers that wait share one. */
export function oneAtATime<Result>(run: () => Promise<Result>, enqueue = jobQueue()) {
  let next: Promise<Result> | undefined;
  return (): Promise<Result> => {
    next ??= enqueue(() => {
      next = undefined;
      return run();
    });
    return next;
  };
}
