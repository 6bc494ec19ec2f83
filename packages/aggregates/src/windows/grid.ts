import { periodStart } from '@tallyring/core/internal';

/** Windows by their starts, both included. Empty if `first > last`. */
export interface Span {
  first: number;
  last: number;
}

/**
 * Where windows and panes lie, in epoch milliseconds. A pane is a stretch that no window starts or
 * ends in, so an event is stored once however many windows hold it.
 */
export interface Grid {
  /** Set if the windows are a calendar's. */
  readonly calendar?: { unit: 'day' | 'week' | 'month'; timeZone: string };
  /** The start of the earliest window that ends after `time`. */
  firstEndingAfter(time: number): number;
  /** The start of the latest window that has begun by `time`. */
  lastBegunBy(time: number): number;
  /** The start of the pane that holds `time`. */
  paneOf(time: number): number;
  /** The end of the window that begins at `start`. */
  endOf(start: number): number;
  /** The start of the window that is `windows` later than the one at `start`. */
  shift(start: number, windows: number): number;
  count(span: Span): number;
}

/**
 * Windows of one length, which start on multiples of `step`. Size 5, step 2:
 *
 *     panes    |0|1|2|3|4|5|6|7|8|
 *     windows  [---------)
 *                  [---------)
 *                      [---------)
 */
export class FixedGrid implements Grid {
  readonly #size: number;
  readonly #step: number;
  /** How far into a step windows end. */
  readonly #cut: number;

  constructor(size: number, step: number) {
    this.#size = size;
    this.#step = step;
    this.#cut = size % step;
  }

  firstEndingAfter(time: number): number {
    return periodStart(time - this.#size, this.#step) + this.#step;
  }

  lastBegunBy(time: number): number {
    return periodStart(time, this.#step);
  }

  paneOf(time: number): number {
    const start = this.lastBegunBy(time);
    return time - start >= this.#cut ? start + this.#cut : start;
  }

  endOf(start: number): number {
    return start + this.#size;
  }

  shift(start: number, windows: number): number {
    return start + windows * this.#step;
  }

  count({ first, last }: Span): number {
    return first > last ? 0 : (last - first) / this.#step + 1;
  }
}
