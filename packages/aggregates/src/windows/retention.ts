import { HOUR, MINUTE } from '@tallyring/core/internal';
import type { Settings } from './settings.ts';

/** Time that moves by more than this at once may come from a wrong clock. */
const JUMP = 5 * MINUTE;
/** How long time must go on after a jump before what the jump expired is deleted. */
const PROBATION = HOUR;

/**
 * Which windows are kept, going by the newest event. A host's clock can be wrong for a while, so
 * the windows that a jump expires are hidden at once but deleted later, and they come back if the
 * clock does.
 */
export class Retention {
  newest = -Infinity;
  /** The start of the oldest window that has not expired, and so of the oldest pane needed. */
  keptFrom = -Infinity;
  /** Panes before this can go. Those from here to `keptFrom` go only to make room. */
  deleteBefore = -Infinity;
  /** The start of the earliest window that had not ended at the newest time. */
  openFrom = -Infinity;
  /** Whether a window has more than one pane. */
  readonly overlaps: boolean;
  readonly #settings: Settings;
  #nextEnd = -Infinity;
  #nextExpiry = -Infinity;
  #beforeJump = -Infinity;
  #probationEnd = -Infinity;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.overlaps = settings.size > settings.step;
  }

  /** Makes `time` the newest, if it is newer. */
  advance(time: number): void {
    if (time <= this.newest) return;
    if (time - this.newest > JUMP && this.newest > -Infinity) {
      this.#beforeJump = this.newest;
      this.#probationEnd = time + PROBATION;
      this.deleteBefore = this.keptFrom;
    }
    this.#moveTo(time);
  }

  /** A newest event later than this was accepted by a clock that was ahead. */
  latestCredible(now: number): number {
    return now + this.#settings.maxAhead + JUMP;
  }

  /** Goes back if the clock has. */
  checkClock(): void {
    const now = this.#settings.clock();
    if (this.newest <= this.latestCredible(now)) return;
    const time = this.newest < this.#probationEnd ? Math.min(this.#beforeJump, now) : now;
    this.#probationEnd = -Infinity;
    this.#moveTo(time);
  }

  /** What `keptFrom` is when `time` is the newest. */
  keptFromAt(time: number): number {
    return this.#settings.grid.firstEndingAfter(time - this.#settings.expiration);
  }

  #moveTo(time: number): void {
    const { grid, expiration } = this.#settings;
    // Most moves expire nothing, and a calendar is slow to look up two periods by turns.
    if (time < this.newest || time >= this.#nextExpiry) {
      this.keptFrom = this.keptFromAt(time);
      this.#nextExpiry = grid.endOf(this.keptFrom) + expiration;
    }
    if (time < this.newest || time >= this.#nextEnd) {
      this.openFrom = grid.firstEndingAfter(time);
      this.#nextEnd = grid.endOf(this.openFrom);
    }
    this.newest = time;
    if (time >= this.#probationEnd) this.deleteBefore = this.keptFrom;
  }
}
