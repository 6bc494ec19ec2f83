/** Gives a function that runs jobs one after another, in the order of the calls. */
export function jobQueue() {
  let settled: Promise<unknown> = Promise.resolve();
  return <Result>(job: () => Promise<Result>): Promise<Result> => {
    const result = settled.then(job);
    settled = Promise.allSettled([result]).then(() => {});
    return result;
  };
}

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
