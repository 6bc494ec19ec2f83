import { MINUTE } from '@tallyring/core/internal';
import { FOLD_AFTER } from './fold.ts';
import type { Catalog } from './read/catalog.ts';

/** Tells from names alone when there may be a member to fold, so that most members never read. */
export class Lookout {
  #quiet = new Map<string, { seq: number; since: number; wait: number }>();
  #lookedAt = -Infinity;

  isDue(now: number): boolean {
    return Math.abs(now - this.#lookedAt) >= MINUTE;
  }

  /** After an outage everyone has been silent, and must be given time to come back. */
  reset(): void {
    this.#quiet.clear();
  }

  /** Whether some member has now been quiet for long enough. */
  look({ shelves, time }: Catalog): boolean {
    const before = this.#quiet;
    this.#quiet = new Map();
    this.#lookedAt = time;
    let found = false;
    for (const [id, { entries }] of shelves) {
      const seq = entries.reduce((newest, entry) => Math.max(newest, entry.seq), 0);
      const known = before.get(id);
      const quiet = known?.seq === seq ? known : { seq, since: time, wait: FOLD_AFTER };
      this.#quiet.set(id, quiet);
      if (time - quiet.since < quiet.wait) continue;
      // One that cannot be folded, because it is damaged, is tried ever less often.
      quiet.wait = 2 * (time - quiet.since);
      found = true;
    }
    return found;
  }
}
