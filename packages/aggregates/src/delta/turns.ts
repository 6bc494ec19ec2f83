/** Runs the tasks of one key one after another, and those of different keys side by side. */
export class Turns {
  /** Tasks that are running or waiting. */
  pending = 0;
  readonly #lastInLine = new Map<string, Promise<void>>();

  take<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    this.pending++;
    const result = (this.#lastInLine.get(key) ?? Promise.resolve()).then(task);
    const leave = () => {
      this.pending--;
      if (this.#lastInLine.get(key) === done) this.#lastInLine.delete(key);
    };
    const done = result.then(leave, leave);
    this.#lastInLine.set(key, done);
    return result;
  }
}
