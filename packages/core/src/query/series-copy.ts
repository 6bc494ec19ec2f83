import { addEachPacked, MAX_PACKED_BYTES, pack } from '../histogram/packing.ts';
import { Period } from '../histogram/period.ts';
import type { SeriesName } from '../labels.ts';
import type { Lifetime, Series, Tier } from './reader.ts';
import { oldestStart } from './span.ts';

/** The most periods in any tier's window. */
const MAX_PERIODS = 60;

/** Sums a series over its writers and packs it, so that a copy does not grow with the threads. */
export class HistoryPacker {
  readonly #periods = Array.from({ length: MAX_PERIODS }, () => new Period());
  readonly #draft = new Uint8Array(MAX_PERIODS * MAX_PACKED_BYTES);

  pack(series: Series, tier: Tier, time: number): Uint8Array {
    const from = oldestStart(time, tier.window, tier.period);
    series.addHistory(tier, from, time, (start) => this.#periods[(start - from) / tier.period]!);
    let end = 0;
    this.#periods.forEach((period, index) => {
      if (!period.isEmpty()) end = pack(period, from + index * tier.period, this.#draft, end);
      period.clear();
    });
    return this.#draft.slice(0, end);
  }
}

/** A series in a snapshot. Reads ask only for the parts that the snapshot has. */
export class SeriesCopy implements Series {
  readonly name: SeriesName;
  readonly evicted: number | undefined;
  readonly #lifetime: Lifetime | undefined;
  readonly #tiers: readonly (Uint8Array | undefined)[];

  constructor(
    { name, evicted }: Series,
    lifetime: Lifetime | undefined,
    tiers: readonly (Uint8Array | undefined)[],
  ) {
    this.name = name;
    this.evicted = evicted;
    this.#lifetime = lifetime;
    this.#tiers = tiers;
  }

  addHistory(tier: Tier, from: number, to: number, target: (start: number) => Period): void {
    addEachPacked(this.#tiers[tier.index]!, from, to, target);
  }

  lifetime(): Lifetime {
    return this.#lifetime!;
  }
}
