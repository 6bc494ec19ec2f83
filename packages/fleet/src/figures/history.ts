// One series' completions by second, minute and hour, from any number of members.
//
// Additions wait in a list and are merged in batches, since each merge copies the whole history.
// Nothing that `reader` has seen is ever changed, so a reader needs no copy.
import { Buffer } from 'node:buffer';
import { periodStart } from '@tallyring/core/internal';
import {
  addEachPacked,
  addPacked,
  packedLength,
  packedStart,
  type SeriesHistory,
  TIERS,
  type Tier,
} from '@tallyring/core/internal/query';
import { bytesOf, packPeriods } from '../format/encodings.ts';
import { Periods } from './periods.ts';

/** In characters of base64. */
const MAX_WAITING = 4096;
const NOTHING: Uint8Array = new Uint8Array(0);

interface Addition {
  readonly periods: string;
  /** The one tier that they are for. Without it they are seconds, which count in every tier. */
  readonly tier: Tier | undefined;
  /** Periods that start before this are left out. */
  readonly from: (length: number) => number;
}

type Target = Parameters<SeriesHistory['addHistory']>[3];

function addWaiting(
  waiting: readonly Addition[],
  tier: Tier,
  from: number,
  to: number,
  target: Target,
) {
  for (const addition of waiting) {
    if ((addition.tier ?? tier) !== tier) continue;
    // A coarser period may begin before `from` and still be owed the seconds after it.
    const earliest = Math.max(from, addition.from(addition.tier ? tier.period : TIERS[0].period));
    const bytes = bytesOf(addition.periods);
    for (let at = 0; at < bytes.length; at += packedLength(bytes, at)) {
      const exact = packedStart(bytes, at);
      const start = periodStart(exact, tier.period);
      if (exact >= earliest && start >= from && start <= to) addPacked(bytes, at, target(start));
    }
  }
}

const changed = new Periods();

export class History {
  #tiers: readonly Uint8Array[] = TIERS.map(() => NOTHING);
  #waiting: Addition[] = [];
  #waitingLength = 0;

  /** `horizon` is the earliest time at which a window may still end. */
  add(addition: Addition, horizon: number): void {
    if (addition.periods === '') return;
    this.#waiting.push(addition);
    this.#waitingLength += addition.periods.length;
    if (this.#waitingLength > MAX_WAITING) this.merge(horizon);
  }

  /** Merges what waits, and drops what has aged out. Tells whether anything is left. */
  merge(horizon: number): boolean {
    this.#tiers = TIERS.map((tier) => {
      const oldest = horizon - tier.window;
      addWaiting(this.#waiting, tier, oldest, Infinity, changed.clear().at);
      const old = this.#tiers[tier.index]!;
      const kept = Buffer.allocUnsafe(old.length);
      let end = 0;
      for (let at = 0, length = 0; at < old.length; at += length) {
        length = packedLength(old, at);
        const start = packedStart(old, at);
        if (changed.get(start)) addPacked(old, at, changed.at(start));
        else if (start >= oldest) {
          kept.set(old.subarray(at, at + length), end);
          end += length;
        }
      }
      const added = packPeriods(changed);
      if (end === old.length && added.length === 0) return old;
      const merged = new Uint8Array(end + added.length);
      merged.set(kept.subarray(0, end));
      merged.set(added, end);
      return merged;
    });
    this.#waiting = [];
    this.#waitingLength = 0;
    return this.#tiers.some((bytes) => bytes.length > 0);
  }

  /** For each tier: from the period that holds `from`, up to the one that holds `to` and without it. */
  stored(horizon: number, from: number, to: number): [string, string, string] {
    this.merge(horizon);
    return TIERS.map(({ index, period }) => {
      const bytes = this.#tiers[index]!;
      const wanted: Uint8Array[] = [];
      for (let at = 0; at < bytes.length; at += packedLength(bytes, at)) {
        const end = packedStart(bytes, at) + period;
        if (end > from && end <= to) wanted.push(bytes.subarray(at, at + packedLength(bytes, at)));
      }
      return Buffer.concat(wanted).toString('base64');
    }) as [string, string, string];
  }

  reader(): SeriesHistory['addHistory'] {
    const [tiers, waiting, { length }] = [this.#tiers, this.#waiting, this.#waiting];
    return (given, from, to, target) => {
      // By its index, since the caller may be another copy of the package.
      const tier = TIERS[given.index]!;
      addEachPacked(tiers[tier.index]!, from, to, target);
      addWaiting(waiting.slice(0, length), tier, from, to, target);
    };
  }
}
