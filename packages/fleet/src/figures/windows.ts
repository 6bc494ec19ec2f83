import {
  HOUR,
  type KeySlice,
  MINUTE,
  RESOLUTIONS,
  type RecentSeries,
  ROLLING,
  type Rolling,
  SECOND,
  type SeriesName,
  seriesKey,
  type Timeline,
} from '@tallyring/core/internal';
import type { ArrivalsRow, KeysRow, RecentRow, Row } from '../format/schema.ts';
import { fromSteps } from '../format/steps.ts';
import { ArrivalRing } from './arrivals.ts';
import { RollingCompletions } from './completions.ts';

const [BY_MINUTE, BY_HOUR] = ROLLING;

/** How far back the rings of seconds, minutes and hours reach. */
const REACH = new Map([
  [SECOND, HOUR + MINUTE],
  [MINUTE, 25 * HOUR],
  [HOUR, 61 * HOUR],
]);

type Recent = { name: SeriesName } & Record<Rolling['name'], RollingCompletions>;

/** A fleet's time trails the store's by up to two intervals, and its windows with it. */
export function earliestViewTime(storeTime: number, interval: number): number {
  return storeTime - Math.max(10 * SECOND, 3 * interval);
}

/** The figures that age out: arrivals, completions and keys, in the store's time. */
export class Windows {
  readonly #rings = RESOLUTIONS.map((resolution) => new ArrivalRing(resolution));
  readonly #recent = new Map<string, Recent>();
  readonly #keys = new Map<string, KeysRow>();

  add(row: Row): void {
    if (row[0] === 'arrivals') this.#addArrivals(row);
    else if (row[0] === 'recent') this.#addRecent(row);
    else if (row[0] === 'keys') this.#addKeys(row);
  }

  #addArrivals([, resolution, since, steps]: ArrivalsRow): void {
    const ring = this.#rings[RESOLUTIONS.indexOf(resolution)] as ArrivalRing;
    ring.since = Math.max(ring.since, since ?? -Infinity);
    ring.add(fromSteps(steps));
  }

  #addRecent([, method, route, status, minute, hour]: RecentRow): void {
    const name = { method, route, status };
    const key = seriesKey(name);
    let recent = this.#recent.get(key);
    if (!recent) {
      const [byMinute, byHour] = [BY_MINUTE, BY_HOUR].map((each) => new RollingCompletions(each));
      recent = { name, '1m': byMinute, '1h': byHour } as Recent;
      this.#recent.set(key, recent);
    }
    recent['1m'].add(minute);
    recent['1h'].add(hour);
  }

  /** A summary of keys cannot be cut into changes, so a later one replaces its source's earlier. */
  #addKeys(row: KeysRow): void {
    const [, window, source, revision] = row;
    const key = `${window} ${source}`;
    if (revision >= (this.#keys.get(key)?.[3] ?? 0)) this.#keys.set(key, row);
  }

  /** Drops what no window that ends at `time` or later reads. */
  age(time: number, exactWindow: number): void {
    // `peak` needs the second before the exact window too.
    const exact = exactWindow + SECOND;
    for (const ring of this.#rings) ring.dropBefore(time - (REACH.get(ring.resolution) ?? exact));
    for (const [key, recent] of this.#recent) {
      recent['1m'].age(time);
      recent['1h'].age(time);
      if (recent['1m'].empty && recent['1h'].empty) this.#recent.delete(key);
    }
    for (const [key, [, name, , , period]] of this.#keys) {
      const { window, slice } = name === '1m' ? BY_MINUTE : BY_HOUR;
      if (period * slice <= time - window) this.#keys.delete(key);
    }
  }

  *rows(): Generator<Row> {
    for (const ring of this.#rings) yield* ring.rows();
    for (const { name, '1m': minute, '1h': hour } of this.#recent.values()) {
      yield ['recent', name.method, name.route, name.status, minute.stored(), hour.stored()];
    }
    yield* this.#keys.values();
  }

  /** The longest window ending at `time` whose peak is known to the millisecond. */
  exactWindow(time: number): number {
    return Math.max(1, time - SECOND - (this.#rings[0] as ArrivalRing).since);
  }

  timeline(total: number): Timeline {
    return { total: () => total, rings: this.#rings.map((ring) => ring.marks(total)) };
  }

  recent(): RecentSeries[] {
    return Array.from(this.#recent.values(), (recent) => ({
      ...recent.name,
      cells: (rolling, from, to) => recent[rolling.name].cells(from, to),
      latencies: (rolling, from, to) => recent[rolling.name].latencies(from, to),
    }));
  }

  keySlices(rolling: Rolling, from: number, to: number): KeySlice[] {
    const slices: KeySlice[] = [];
    for (const [, window, , , period, floor, entries] of this.#keys.values()) {
      const start = period * rolling.slice;
      if (window !== rolling.name || start < from || start > to) continue;
      const keys = entries.map(([key, count, error]) => ({ key, count, error }));
      slices.push({ start, floor, keys });
    }
    return slices;
  }
}
