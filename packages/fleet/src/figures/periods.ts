import { Period } from '@tallyring/core/internal/query';

/**
 * A few periods, by their start. After `clear` they are reused, so it allocates nothing. A `Map` would:
 * each clearing makes a new table, which the old one keeps alive through young collections.
 */
export class Periods {
  readonly #starts: number[] = [];
  readonly #periods: Period[] = [];
  #size = 0;

  get(start: number): Period | undefined {
    for (let index = this.#size - 1; index >= 0; index--) {
      if (this.#starts[index] === start) return this.#periods[index];
    }
    return undefined;
  }

  /** Adds an empty one if need be. */
  readonly at = (start: number): Period => {
    const found = this.get(start);
    if (found) return found;
    this.#starts[this.#size] = start;
    this.#periods[this.#size] ??= new Period();
    return this.#periods[this.#size++]!.clear();
  };

  each(visit: (start: number, period: Period) => void): void {
    for (let index = 0; index < this.#size; index++)
      visit(this.#starts[index]!, this.#periods[index]!);
  }

  clear(): this {
    this.#size = 0;
    return this;
  }
}
