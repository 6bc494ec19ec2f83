// Times and bins are stored as steps from the one before, which are short to write.

/** From pairs of a step and a count to pairs of a position and a count. */
export function fromSteps(steps: readonly number[]): number[] {
  const pairs = steps.slice();
  for (let at = 2; at < pairs.length; at += 2) (pairs[at] as number) += pairs[at - 2] as number;
  return pairs;
}

export function toSteps(pairs: readonly number[]): number[] {
  const steps = pairs.slice();
  for (let at = 2; at < steps.length; at += 2) (steps[at] as number) -= pairs[at - 2] as number;
  return steps;
}

/** The bins that are not empty, where `bins[0]` is bin `firstBin`. */
export function binsToSteps(firstBin: number, bins: ArrayLike<number>): number[] {
  const steps: number[] = [];
  for (let index = 0, before = 0; index < bins.length; index++) {
    const count = bins[index] as number;
    if (count <= 0) continue;
    steps.push(firstBin + index - before, count);
    before = firstBin + index;
  }
  return steps;
}
