// Finds an entry for a new key: an expired one if there is any, so that memory follows the keys in
// use. Each entry's expiry is noted in one dense array, which is quick to scan. A note is a hint,
// written after the entry, so the entry itself is always checked before it is reused.
// biome-ignore-all lint/style/noNonNullAssertion: each index is within its typed array
import { SHARED_ALLOWANCES } from '../decision.ts';
import type { Settings } from '../options.ts';
import type { History } from './history.ts';
import { allocateRegion, Region } from './region.ts';
import type { Allocator, Segment } from './segment.ts';
import { wordsOf } from './views.ts';

/** The entries before this one are the shared allowances, which no key owns. */
export const FIRST_OWN = SHARED_ALLOWANCES;

// The control words.
const ENTRIES = 0;
const RESETS = 1;

/** Below `maxKeys`, resets are worth a scan once they have freed this share of the entries. */
const RESET_SHARE = 1 / 16;

export interface ExpiryMemory {
  readonly times: Segment;
  readonly control: Segment;
}

export function allocateExpiry(make: Allocator, maxKeys: number): ExpiryMemory {
  return {
    times: allocateRegion(make, 'expiry-times', 2 * FIRST_OWN, 2 * (FIRST_OWN + maxKeys)),
    control: make('expiry-control', 8),
  };
}

export class Vacancies {
  readonly #times: Region;
  readonly #control: Int32Array;
  readonly #history: History;
  readonly #maxKeys: number;
  /** This thread's place in its scan, or `Infinity` between scans. */
  #cursor = Infinity;
  #resetsAtScan = 0;
  /** No entry that the scan has passed, and none made since, expires before this time. */
  nextExpiry = -Infinity;

  constructor({ times, control }: ExpiryMemory, { maxKeys }: Settings, history: History) {
    this.#times = new Region(times);
    this.#control = wordsOf(control);
    this.#history = history;
    this.#maxKeys = maxKeys;
  }

  note(entry: number, expiry: number): void {
    this.#times.reach(2 * entry + 2);
    this.#times.floats[entry] = expiry;
  }

  noteReset(entry: number): void {
    this.note(entry, -Infinity);
    Atomics.add(this.#control, RESETS, 1);
  }

  countLive(now: number): number {
    const end = this.end();
    const times = this.#times.floats;
    let live = 0;
    // Without a branch, which a mixture of live and expired entries would mispredict.
    for (let entry = FIRST_OWN; entry < end; entry++) live += +(times[entry]! > now);
    return live;
  }

  /** Opens the history on an entry that was vacant at its `version`. False if there is none. */
  find(now: number): boolean {
    for (;;) {
      const end = this.end();
      const entries = end - FIRST_OWN;
      if (this.#scan(end, now)) return true;
      const resets = Atomics.load(this.#control, RESETS);
      const freed = (resets - this.#resetsAtScan) >>> 0;
      const full = entries === this.#maxKeys;
      if (now >= this.nextExpiry || freed > (full ? 0 : entries * RESET_SHARE)) {
        this.#cursor = FIRST_OWN;
        this.#resetsAtScan = resets;
        this.nextExpiry = this.#history.expiry(now);
        continue;
      }
      // An entry is added only once the last has been used, so an abandoned one is not lost.
      if (entries > 0 && this.#isVacant(end - 1, now)) return true;
      if (full || !this.#history.hasRoomFor(end) || !this.#times.reach(2 * end + 2)) return false;
      Atomics.compareExchange(this.#control, ENTRIES, entries, entries + 1);
    }
  }

  /** The entry after the last that has been made. */
  end(): number {
    const end = FIRST_OWN + Atomics.load(this.#control, ENTRIES);
    this.#times.reach(2 * end);
    return end;
  }

  #scan(end: number, now: number): boolean {
    const times = this.#times.floats;
    let earliest = this.nextExpiry;
    let entry = Math.min(this.#cursor, end) | 0;
    for (; entry < end; entry++) {
      let expiry = times[entry]!;
      if (expiry <= now) {
        if (this.#isVacant(entry, now)) break;
        // Its writer has not noted it yet, or died first.
        expiry = this.#history.expiry();
        times[entry] = expiry;
      }
      if (expiry < earliest) earliest = expiry;
    }
    this.nextExpiry = earliest;
    // It stays on a vacant entry, in case the caller does not get to use it.
    this.#cursor = entry < end ? entry : Infinity;
    return entry < end;
  }

  #isVacant(entry: number, now: number): boolean {
    const history = this.#history;
    do history.open(entry);
    while (!history.unchanged());
    return history.expiry() <= now;
  }
}
