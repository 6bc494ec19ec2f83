import { epochNow, type SteadyClock } from '../clock.ts';
import { publishPending } from '../in-flight.ts';
import { OTHER } from '../labels.ts';
import { realNow, sharedTime, TICK_MS } from '../loop/ticker.ts';
import { MINUTE } from '../options/duration.ts';
import type { Work } from '../pacing.ts';
import type { KeySlice, KeyWindow, LoopPeriod, Reader, Series, Tier } from '../query/reader.ts';
import type { Health, PendingRow } from '../results.ts';
import { Registry } from '../series/registry.ts';
import { ROUTE } from '../series/series-index.ts';
import type { Memory } from './memory.ts';
import { ShardOwners } from './owners.ts';
import type { Shard } from './shard.ts';
import { Shards } from './shards.ts';
import { archivedSeries, SummedSeries } from './summed-series.ts';

/** Reads a tally's shared memory, summing the shards. It needs no shard of its own, and never waits. */
export class ShardReader implements Reader {
  readonly exactWindow: number;
  readonly labelNames: readonly string[];
  readonly startTime: number;
  readonly wallStartTime: number;
  readonly memory: Memory;
  readonly shards: Shards;
  readonly owners: ShardOwners;
  readonly registry: Registry;
  readonly #clock: SteadyClock;
  /** By slot. */
  #summed: (SummedSeries | undefined)[] = [];
  #series: readonly Series[] = [];
  /** The registry's next version when `#series` was made. */
  #listedAt: number | undefined;

  constructor(memory: Memory, clock: SteadyClock) {
    const { settings } = memory;
    this.exactWindow = settings.exactWindow;
    this.labelNames = settings.labels;
    this.startTime = memory.startTime;
    this.wallStartTime = memory.wallStartTime;
    this.memory = memory;
    this.shards = new Shards(memory);
    this.owners = new ShardOwners(memory.control, settings.maxThreads);
    this.registry = new Registry(memory, this.shards);
    this.#clock = clock;
  }

  received(): number {
    let total = 0;
    for (const shard of this.shards.used()) total += shard.total();
    return total;
  }

  /** A writer whose clock is ahead of this thread's must not have its writes left out. */
  now(): number {
    return Math.max(epochNow(this.#clock), this.shards.newest());
  }

  wallOffset(): number {
    return this.#clock.wallOffset();
  }

  /** By shard: the list only grows, and a position always means the same shard. */
  arrivalLogs(): readonly Shard[] {
    return this.shards.used();
  }

  /** Reads what other threads have changed in the registry, a few slots at a time. */
  *catchUp(): Work<void> {
    while (!this.registry.update(8)) yield;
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
    const { registry } = this;
    registry.update();
    const archived = [...registry.archives.values()].flatMap(({ statuses }) => statuses);
    return {
      threads: this.owners.all.filter((owner) => owner.taken()).length,
      maxThreads: this.memory.settings.maxThreads,
      series: registry.index.active.series,
      maxSeries: this.memory.settings.maxSeries,
      overflowed: shards.reduce((sum, shard) => sum + shard.overflowed(), 0),
      evicted: archived.reduce((sum, { count }) => sum + count, 0),
      dropped: shards.reduce((sum, shard) => sum + shard.dropped(), 0),
      shed: shards.reduce((sum, shard) => sum + shard.shed(), 0),
    };
  }

  /** A list that was given out never changes. */
  series(): readonly Series[] {
    const { registry } = this;
    registry.update();
    if (this.#listedAt === registry.slots.nextVersion) return this.#series;
    this.#listedAt = registry.slots.nextVersion;
    this.#summed = registry.series.map((entry, slot) => {
      if (!entry || entry.evictedAt !== undefined) return undefined;
      const known = this.#summed[slot];
      return known?.entry === entry ? known : new SummedSeries(this, entry);
    });
    const archived = [...registry.archives.values()].flatMap((each) =>
      archivedSeries(each, this.labelNames),
    );
    this.#series = [...this.#summed.filter((series) => series !== undefined), ...archived];
    return this.#series;
  }

  lastHidden(part: string, text: string): number {
    const dimension = part === 'route' ? ROUTE : 1 + this.labelNames.indexOf(part);
    this.registry.update();
    const value = this.registry.index.dimensions[dimension]!.values.get(text);
    return this.shards.lastHidden(dimension, value?.active ? value.series : undefined);
  }

  /** A slot is freed 90 s after an eviction, at the earliest. The rest is a margin for threads' clocks. */
  isOutlasted(time: number): boolean {
    this.registry.update();
    return this.registry.freedAt - time >= MINUTE;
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
    this.registry.update();
    const routes = new Map<number, string>();
    for (const { routeId, text } of this.registry.index.dimensions[ROUTE]!.values.values())
      routes.set(routeId, text);
    const routeOf = (id: number) => routes.get(id) ?? OTHER;
    for (const shard of this.shards.used()) yield* shard.keys.slices(window, from, to, routeOf);
  }
}
