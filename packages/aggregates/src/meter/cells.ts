/** A cell is three numbers in a flat array, which V8 stores unboxed: second, count, sum. */
const CELL = 3;

/**
 * One key's one-second cells, and the count and sum of the completed ones. Only seconds with events
 * have a cell, so a quiet key on a 24 h meter costs next to nothing.
 *
 * Nothing is ever subtracted, because 1e40 + 1 − 1e40 is 0. Completed cells pile up on `#incoming`
 * under one running total. When the oldest of them is due to leave, they are all turned over onto
 * `#outgoing`, where each holds the total of itself and the newer cells under it. The window is
 * then the top of `#outgoing` plus the running total, and each cell is moved once in its life.
 */
export class Cells {
  #outgoing: number[] = [];
  #incoming: number[] = [];
  #incomingCount = 0;
  #incomingSum = 0;
  #openSecond = 0;
  #openCount = 0;
  #openSum = 0;

  /** Whether the second last advanced to has a cell already. */
  get isOpen(): boolean {
    return this.#openCount > 0;
  }

  get size(): number {
    return (this.#outgoing.length + this.#incoming.length) / CELL + (this.isOpen ? 1 : 0);
  }

  get count(): number {
    return (this.#outgoing.at(-2) ?? 0) + this.#incomingCount;
  }

  get sum(): number {
    return (this.#outgoing.at(-1) ?? 0) + this.#incomingSum;
  }

  /** Adds to the second last advanced to. */
  add(value: number): void {
    this.#openCount++;
    this.#openSum += value;
  }

  /** Makes the window the `seconds` before `second`. Gives the number of cells that left it. */
  advance(second: number, seconds: number): number {
    if (second === this.#openSecond) return 0;
    const before = this.size;
    if (this.isOpen) this.#complete();
    this.#openSecond = second;

    const oldest = second - seconds;
    if ((this.#incoming[0] ?? oldest) < oldest) this.#turnOver(oldest);
    let length = this.#outgoing.length;
    while (length > 0 && (this.#outgoing[length - CELL] as number) < oldest) length -= CELL;
    this.#outgoing.length = length;
    return before - this.size;
  }

  #complete(): void {
    this.#incoming.push(this.#openSecond, this.#openCount, this.#openSum);
    this.#incomingCount += this.#openCount;
    this.#incomingSum += this.#openSum;
    this.#openCount = 0;
    this.#openSum = 0;
  }

  /** All of `#outgoing` is older than the incoming cell that is due, so it can be replaced. */
  #turnOver(oldest: number): void {
    const incoming = this.#incoming;
    this.#outgoing = [];
    let count = 0;
    let sum = 0;
    for (let at = incoming.length - CELL; at >= 0; at -= CELL) {
      const second = incoming[at] as number;
      if (second < oldest) break;
      count += incoming[at + 1] as number;
      sum += incoming[at + 2] as number;
      this.#outgoing.push(second, count, sum);
    }
    this.#incoming = [];
    this.#incomingCount = 0;
    this.#incomingSum = 0;
  }
}
