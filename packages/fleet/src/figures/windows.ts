import { HOUR, MINUTE, SECOND, type Work } from '@tallyring/core/internal';
import { KEY_WINDOWS, RESOLUTIONS, TIERS } from '@tallyring/core/internal/query';
import { fromSteps } from '../format/encodings.ts';
import type { ExemplarsRow, KeysRow, Row, StoredExemplar } from '../format/v2.ts';
import { ArrivalRing } from './arrivals.ts';
import { History } from './history.ts';

export const LONGEST_REACH = 61 * HOUR;

/** How far back the rings of seconds, minutes and hours reach. */
const REACH = new Map([
  [SECOND, HOUR + MINUTE],
  [MINUTE, 25 * HOUR],
  [HOUR, LONGEST_REACH],
]);

/** A fleet's time trails the store's by up to two intervals, and its windows with it. */
export function earliestViewTime(storeTime: number, interval: number): number {
  return storeTime - Math.max(10 * SECOND, 3 * interval);
}

/** For periods of a given length, the earliest start that is wanted. */
export type From = (length: number) => number;
const EVERYTHING: From = () => -Infinity;

/** The figures that age out, in the store's time: arrivals, completions, exemplars and keys. */
export class Windows {
  readonly rings = RESOLUTIONS.map((resolution) => new ArrivalRing(resolution));
  readonly histories = new Map<string, History>();
  /** By series, oldest first. */
  readonly exemplars = new Map<string, readonly StoredExemplar[]>();
  readonly keys = new Map<string, KeysRow>();
  /** The earliest time at which a window may still end. */
  #horizon = -Infinity;
  #sweptAt = -Infinity;

  add(row: Row, from = EVERYTHING): void {
    switch (row[0]) {
      case 'arrivals':
      case 'arrived': {
        const ring = this.rings[RESOLUTIONS.indexOf(row[1])]!;
        ring.since = Math.max(ring.since, row[2] ?? -Infinity);
        ring.add(fromSteps(row[3]), from(ring.resolution));
        break;
      }
      case 'history':
        for (const tier of TIERS) {
          const periods = row[2 + tier.index] as string;
          this.#historyOf(row[1]).add({ periods, tier, from }, this.#horizon);
        }
        break;
      case 'delta':
        this.#historyOf(row[1]).add({ periods: row[2], tier: undefined, from }, this.#horizon);
        break;
      case 'exemplars':
        this.#addExemplars(row);
        break;
      case 'keys': {
        // A summary of keys cannot be cut into deltas, so a later one replaces its source's earlier.
        const source = `${row[1]} ${row[2]}`;
        if (row[3] >= (this.keys.get(source)?.[3] ?? 0)) this.keys.set(source, row);
      }
    }
  }

  #historyOf(key: string): History {
    const history = this.histories.get(key) ?? new History();
    this.histories.set(key, history);
    return history;
  }

  /** Keeps the latest for each doubling of latency, since readers' buckets may differ. */
  #addExemplars([, key, added]: ExemplarsRow): void {
    const all = [...(this.exemplars.get(key) ?? []), ...added].sort((a, b) => a[2] - b[2]);
    const latest = new Map(all.map((exemplar) => [Math.ceil(Math.log2(exemplar[1])), exemplar]));
    this.exemplars.set(
      key,
      [...latest.values()].sort((a, b) => a[2] - b[2]),
    );
  }

  /** Drops what no window that ends at `time` or later reads. */
  *age(time: number, exactWindow: number): Work<void> {
    this.#horizon = time;
    // `peak` needs the second before the exact window too.
    const exact = exactWindow + SECOND;
    for (const ring of this.rings) ring.dropBefore(time - (REACH.get(ring.resolution) ?? exact));
    for (const [source, [, name, , , start]] of this.keys) {
      if (start <= time - KEY_WINDOWS[name === '1m' ? 0 : 1].window) this.keys.delete(source);
    }
    // A series with traffic ages as it is added to, so this pass is only for those without.
    if (time - this.#sweptAt < 10 * MINUTE) return;
    this.#sweptAt = time;
    for (const [key, history] of this.histories) {
      if (!history.merge(time)) this.histories.delete(key);
      yield;
    }
    for (const key of this.exemplars.keys())
      if (!this.histories.has(key)) this.exemplars.delete(key);
  }

  /** The periods from the one that holds `from`, up to the one that holds `to` and without it. */
  *periodRows(from = -Infinity, to = Infinity): Generator<Row> {
    for (const ring of this.rings) yield* ring.rows('arrivals', from, to);
    for (const [key, history] of this.histories) {
      const tiers = history.stored(this.#horizon, from, to);
      if (tiers.some((periods) => periods !== '')) yield ['history', key, ...tiers];
    }
  }

  /** Everything but the period that holds `to`, and later ones. */
  *rows(to = Infinity): Generator<Row> {
    yield* this.periodRows(-Infinity, to);
    for (const [key, exemplars] of this.exemplars) yield ['exemplars', key, [...exemplars]];
    yield* this.keys.values();
  }
}
