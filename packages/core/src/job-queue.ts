/** Gives a function that runs jobs one after another, in the order of the calls. */
export function jobQueue() {
  let settled: Promise<unknown> = Promise.resolve();
  return <Result>(job: () => Promise<Result>): Promise<Result> => {
    const result = settled.then(job);
    settled = Promise.allSettled([result]).then(() => {});
    return result;
  };
}
