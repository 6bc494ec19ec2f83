// A tally's series as readers see them: summed over the shards, or taken from an archive.
import { Histogram } from '../histogram/histogram.ts';
import type { Period } from '../histogram/period.ts';
import { OTHER, type SeriesName } from '../labels.ts';
import { SECOND } from '../options/duration.ts';
import type { Exemplar, Lifetime, Series, Tier } from '../query/reader.ts';
import { historyOf, type StoredArchive } from '../series/archive.ts';
import type { Entry } from '../series/series-index.ts';
import type { Memory } from './memory.ts';
import type { Shards } from './shards.ts';

interface Tally {
  readonly memory: Memory;
  readonly shards: Shards;
}

/** Nothing here yields, so this serves every series. */
let bucketCounts = new Float64Array(0);

export class SummedSeries implements Series {
  readonly name: SeriesName;
  readonly entry: Entry;
  readonly #tally: Tally;

  constructor(tally: Tally, entry: Entry) {
    const { method, route, status, values } = entry;
    const labels = tally.memory.settings.labels.map((label, at) => [label, values[at + 1]!.text]);
    this.name = { method, route: route.text, status, labels: Object.fromEntries(labels) };
    this.entry = entry;
    this.#tally = tally;
  }

  addHistory(tier: Tier, from: number, to: number, target: (start: number) => Period): void {
    for (const { series: store } of this.#tally.shards.used()) {
      const series = store.find(this.entry);
      if (series !== 0) store.history.read(series, tier, from, to, target);
    }
  }

  lifetime(spare?: Lifetime): Lifetime {
    const { name, entry } = this;
    const bounds = this.#tally.memory.settings.buckets;
    if (bucketCounts.length <= bounds.length) bucketCounts = new Float64Array(bounds.length + 1);
    const counts = bucketCounts.fill(0);
    const exponential = spare?.exponential.clear() ?? new Histogram();
    const sums = { milliseconds: 0, bytes: 0, buckets: counts, exponential };
    const exemplars: (Exemplar | undefined)[] = [];
    for (const { series: store } of this.#tally.shards.used()) {
      const series = store.find(entry);
      if (series === 0) continue;
      store.addLifetime(series, sums);
      store.exemplars.addTo(series, exemplars);
    }
    let count = 0;
    const buckets = spare?.buckets ?? bounds.map((le) => ({ le, count }));
    for (let at = 0; at < buckets.length; at++) {
      count += counts[at]!;
      buckets[at]!.count = count;
    }
    count += counts[buckets.length]!;
    const { bytes } = sums;
    const durationSum = sums.milliseconds / SECOND;
    const { startTime } = entry;
    return { name, startTime, count, bytes, durationSum, buckets, exponential, exemplars };
  }
}

/** Its lifetime is empty, because a count that moved to `(other)` would be taken for traffic. */
export function evictedSeries(
  name: SeriesName,
  evicted: number,
  startTime: number,
  addHistory: Series['addHistory'] = () => {},
): Series {
  const empty = { count: 0, bytes: 0, durationSum: 0, buckets: [], exemplars: [] };
  const lifetime = () => ({ name, startTime, exponential: new Histogram(), ...empty });
  return { name, evicted, addHistory, lifetime };
}

export function archivedSeries(
  { method, route, statuses }: StoredArchive,
  labelNames: readonly string[],
): Series[] {
  const labels = Object.fromEntries(labelNames.map((label) => [label, OTHER]));
  return statuses.map((archived) => {
    const { status, count, startTime } = archived;
    return evictedSeries({ method, route, status, labels }, count, startTime, historyOf(archived));
  });
}
