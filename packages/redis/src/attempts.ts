/** Makes up to `most` attempts, with no pause, while they fail in a way that `mayRepeat` allows. */
export async function attempting<Result>(
  most: number,
  mayRepeat: (error: Error) => boolean,
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt();
    } catch (error) {
      if (attempts === most || !mayRepeat(error as Error)) throw error;
    }
  }
}
