import { epochNow, type SteadyClock } from '../clock.ts';
import { Histogram } from '../histogram/histogram.ts';
import type { Period } from '../histogram/period.ts';
import { publishPending } from '../in-flight.ts';
import type { SeriesName } from '../labels.ts';
import { realNow, sharedTime, TICK_MS } from '../loop/ticker.ts';
import { SECOND } from '../options/duration.ts';
import type { Work } from '../pacing.ts';
import type {
  Exemplar,
  KeySlice,
  KeyWindow,
  Lifetime,
  LoopPeriod,
  Reader,
  Series,
  Tier,
} from '../query/reader.ts';
import type { Health, PendingRow } from '../results.ts';
import type { Memory } from './memory.ts';
import { ShardOwners } from './owners.ts';
import { type Registered, Registry } from './registry.ts';
import type { Shard } from './shard.ts';
import { Shards } from './shards.ts';

/** Reads a tally's shared memory, summing the shards. It needs no shard of its own, and never waits. */
export class ShardReader implements Reader {
  readonly exactWindow: number;
  readonly labelNames: readonly string[];
  readonly startTime: number;
  readonly memory: Memory;
  readonly shards: Shards;
  readonly owners: ShardOwners;
  readonly registry: Registry;
  readonly #clock: SteadyClock;
  readonly #bucketCounts: Float64Array;
  #series: readonly Series[] = [];

  constructor(memory: Memory, clock: SteadyClock) {
    const { settings } = memory;
    this.exactWindow = settings.exactWindow;
    this.labelNames = settings.labels;
    this.startTime = memory.startTime;
    this.memory = memory;
    this.shards = new Shards(memory);
    this.owners = new ShardOwners(memory.control, settings.maxThreads);
    this.registry = new Registry(memory, this.shards);
    this.#clock = clock;
    this.#bucketCounts = new Float64Array(settings.buckets.length + 1);
  }

  received(): number {
    let total = 0;
    for (const shard of this.shards.used()) total += shard.total();
    return total;
  }

  /** A writer whose clock is ahead of this thread's must not have its writes left out. */
  now(): number {
    let now = epochNow(this.#clock);
    for (const shard of this.shards.used()) now = Math.max(now, shard.newest());
    return now;
  }

  /** By shard: the list only grows, and a position always means the same shard. */
  arrivalLogs(): readonly Shard[] {
    return this.shards.used();
  }

  /** Reads the names of the series that other threads have registered, one at a time. */
  *catchUp(): Work<void> {
    const { registry } = this;
    for (let known = registry.known.length; registry.all(known + 1).length > known; known++) yield;
  }

  inFlight(): number {
    return this.owners.all.reduce((sum, owner) => sum + owner.inFlight(), 0);
  }

  pending(time: number): PendingRow[] {
    publishPending(this.memory.id);
    return this.shards
      .used()
      .filter((shard) => this.owners.all[shard.index]!.inFlight() > 0)
      .flatMap((shard) => shard.pending.read())
      .map(([method, route, count, since]) => ({ method, route, count, oldestMs: time - since }));
  }

  health(): Health {
    const shards = this.shards.used();
    return {
      threads: this.owners.all.filter((owner) => owner.taken()).length,
      maxThreads: this.memory.settings.maxThreads,
      series: this.registry.named(),
      maxSeries: this.memory.settings.maxSeries,
      overflowed: shards.reduce((sum, shard) => sum + shard.overflowed(), 0),
      dropped: shards.reduce((sum, shard) => sum + shard.dropped(), 0),
      shed: shards.reduce((sum, shard) => sum + shard.shed(), 0),
    };
  }

  /** By id. A list that was given out never changes. */
  series(): readonly Series[] {
    const known = this.#series;
    const all = this.registry.all();
    if (all.length > known.length) {
      this.#series = all.map(({ name }, id) => known[id] ?? new SummedSeries(this, id, name));
    }
    return this.#series;
  }

  lifetimeOf(id: number): Lifetime {
    const { name, startTime } = this.registry.known[id] as Registered;
    const counts = this.#bucketCounts.fill(0);
    const sums = { milliseconds: 0, bytes: 0, buckets: counts, exponential: new Histogram() };
    const exemplars: (Exemplar | undefined)[] = [];
    for (const { series: store } of this.shards.used()) {
      const series = store.find(id);
      if (series === 0) continue;
      store.addLifetime(series, sums);
      store.exemplars.addTo(series, exemplars);
    }
    let count = 0;
    const buckets = this.memory.settings.buckets.map((le, bucket) => {
      count += counts[bucket]!;
      return { le, count };
    });
    count += counts[buckets.length]!;
    const { bytes, exponential } = sums;
    const durationSum = sums.milliseconds / SECOND;
    return { name, startTime, count, bytes, durationSum, buckets, exponential, exemplars };
  }

  *loopPeriods(tier: Tier, from: number, to: number): Iterable<LoopPeriod> {
    for (const shard of this.shards.used()) {
      const tickedAt = this.owners.all[shard.index]!.tickedAt();
      // Up to a tick late, it may only be this reader that ran first.
      const overdue = tickedAt === 0 ? 0 : sharedTime(realNow()) - tickedAt - TICK_MS;
      yield* shard.loop.read(tier, from, to, overdue > TICK_MS ? overdue : 0);
    }
  }

  *keySlices(window: KeyWindow, from: number, to: number): Iterable<KeySlice> {
    const routeOf = (id: number) =>
      (this.registry.known[id] ?? this.registry.all()[id]!).name.route;
    for (const shard of this.shards.used()) yield* shard.keys.slices(window, from, to, routeOf);
  }
}

class SummedSeries implements Series {
  readonly name: SeriesName;
  readonly #reader: ShardReader;
  readonly #id: number;

  constructor(reader: ShardReader, id: number, name: SeriesName) {
    this.name = name;
    this.#reader = reader;
    this.#id = id;
  }

  addHistory(tier: Tier, from: number, to: number, target: (start: number) => Period): void {
    for (const { series: store } of this.#reader.shards.used()) {
      const series = store.find(this.#id);
      if (series !== 0) store.history.read(series, tier, from, to, target);
    }
  }

  lifetime(): Lifetime {
    return this.#reader.lifetimeOf(this.#id);
  }
}
