/** Clocks that agree still differ by this much, because each is rounded down. */
const ROUNDING_MS = 2;

/**
 * Estimates a store's clock from the times in its answers. The store read its clock between the
 * question and the answer, so each answer bounds the offset. The estimate moves only as far as a
 * bound proves it wrong, so an answer that is slow, or is read late, changes nothing.
 */
export class StoreClock {
  /** The store's time less the local one. */
  offset: number;
  readonly #local: () => number;

  /** `offset` is a guess. With `-Infinity`, the estimate is too early rather than too late. */
  constructor(local: () => number, offset: number) {
    this.#local = local;
    this.offset = offset;
  }

  now(): number {
    return this.#local() + this.offset;
  }

  /** The store has just answered with `storeTime` to what it was asked at the local time `asked`. */
  observe(asked: number, storeTime: number): void {
    const least = storeTime - this.#local();
    const most = storeTime - asked;
    if (this.offset < least - ROUNDING_MS) this.offset = least;
    else if (this.offset > most + ROUNDING_MS) this.offset = most;
  }
}
