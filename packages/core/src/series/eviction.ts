// Evicts retired series into archives, and frees their slots. Any thread may do it, or die doing it:
// nothing shows until the one change that adds the archive.
//
// The two waits keep exported counters true. A series stays until every scraper has seen its last
// count, and then its name stays away until every scraper has seen it gone.
import type { Period } from '../histogram/period.ts';
import { OTHER, routeKey } from '../labels.ts';
import { MINUTE, SECOND } from '../options/duration.ts';
import type { Shard } from '../shm/shard.ts';
import type { ShardReader } from '../shm/shard-reader.ts';
import { SummedSeries } from '../shm/summed-series.ts';
import { Usage } from '../shm/weights.ts';
import { type Addition, historyOf, mergeStatuses, type StoredArchive } from './archive.ts';
import type { Archive, Registry } from './registry.ts';
import { Entry, ROUTE } from './series-index.ts';
import { CHANGE_COST, type Deadline, Job, type Steps } from './steps.ts';
import { IDLE } from './weight.ts';

/** The silence after which a retired series goes, once half of the room for them is taken. Else it is `IDLE`. */
const LEAST_SILENCE = 5 * MINUTE;
/** This also lets a read that began before the eviction finish. */
export const ABSENCE = 90 * SECOND;
const PAUSE = 20 * SECOND;
/** These two bound the work of one change. */
const BATCH = 32;
const MAX_REPLACED = 256;

/** Whether it has been gone for long enough to lose its slot, and to come back. */
export const mayReturn = (entry: Entry, now: number): boolean => now - entry.evictedAt! >= ABSENCE;

interface Due {
  readonly entry: Entry;
  /** While this stands, it has stayed retired. */
  readonly version: number;
  readonly lastUsed: number;
}

export class Eviction {
  readonly #job: Job;
  readonly #reader: ShardReader;
  readonly #registry: Registry;
  readonly #shard: Shard;
  #dueAt = -Infinity;
  /** Reused within a sweep, or it would leave enough garbage to bring on a collection. */
  #periods: Period[] = [];

  /** `shard` is this thread's. */
  constructor(reader: ShardReader, shard: Shard, isLate: Deadline) {
    this.#job = new Job(() => this.#sweep(), isLate);
    this.#reader = reader;
    this.#registry = reader.registry;
    this.#shard = shard;
  }

  /** For a caller who has retired a series, which may have been idle for long enough already. */
  hurry(): void {
    this.#dueAt = Math.min(this.#dueAt, this.#shard.newest() + SECOND);
  }

  /** Tells whether there is more to do at once. */
  step(now: number): boolean {
    const { retired, evicted } = this.#registry;
    if (!this.#job.isRunning) {
      if (now < this.#dueAt || retired.size + evicted.size === 0) return false;
      this.#dueAt = now + PAUSE;
    }
    this.#job.step();
    return this.#job.isRunning;
  }

  *#sweep(): Steps {
    const { retired } = this.#registry;
    const { shards } = this.#reader;
    yield* this.#free(this.#registry.evicted);
    const silence = retired.size > shards.layout.maxRetired / 2 ? LEAST_SILENCE : IDLE;
    // By route, because each batch rewrites the archive of every route in it.
    const byRoute = new Map<unknown, Due[]>();
    for (const entry of [...retired]) {
      const due = this.#check(entry, silence);
      if (due && !byRoute.get(entry.route)?.push(due)) byRoute.set(entry.route, [due]);
      yield 2 * shards.used().length;
    }
    const all = [...byRoute.values()].flat();
    for (let at = 0; at < all.length; at += BATCH) yield* this.#evictAll(all.slice(at, at + BATCH));
    this.#periods = [];
  }

  *#free(items: Iterable<Entry | Archive>): Steps {
    const registry = this.#registry;
    for (const item of items) {
      yield 1;
      // An archive has been copied by all that read it.
      if (item instanceof Entry && !mayReturn(item, this.#reader.shards.newest())) continue;
      registry.update();
      if (registry.evicted.has(item)) registry.free(item);
      yield CHANGE_COST;
    }
  }

  #check(entry: Entry, silence: number): Due | undefined {
    const { shards, owners } = this.#reader;
    if (!this.#registry.retired.has(entry)) return undefined;
    const usage = new Usage();
    for (const shard of shards.used()) {
      // A thread that was paused before the retirement may still write. No other will.
      if (owners.all[shard.index]!.writing() === entry.generation) return undefined;
      shard.series.weigh(entry, false, 0, usage);
    }
    const { lastUsed } = usage;
    return shards.newest() - lastUsed > silence
      ? { entry, version: entry.version, lastUsed }
      : undefined;
  }

  /** A route keeps its archive while it has a series, so that its count of errors does not fall. */
  #archiveRoute({ method, route }: Entry, batch: readonly Due[]): string {
    const stays = (other: Entry) => other.method === method && staysAfter(batch, other);
    return route.series.some(stays) ? route.text : OTHER;
  }

  *#evictAll(batch: readonly Due[]): Steps {
    const parts = new Map<string, Due[]>();
    for (const due of batch) {
      const key = routeKey(due.entry.method, this.#archiveRoute(due.entry, batch));
      parts.set(key, [...(parts.get(key) ?? []), due]);
      yield 1;
    }
    for (const part of parts.values()) yield* this.#evict(part);
  }

  /** The archives that the batch's archive replaces: the one of its name, and those of routes that leave. */
  #replacedBy(batch: readonly Due[], method: string, route: string): Archive[] {
    const routes = new Set([route, ...batch.map(({ entry }) => entry.route.text)]);
    return [...routes].flatMap((each) => this.#registry.archives.get(routeKey(method, each)) ?? []);
  }

  *#evict(batch: readonly Due[]): Steps {
    const registry = this.#registry;
    const { method } = batch[0]!.entry;
    const route = this.#archiveRoute(batch[0]!.entry, batch);
    const archives = this.#replacedBy(batch, method, route);
    const base = archives.find((archive) => archive.route === route);
    const earlier = () =>
      archives
        .flatMap(({ replaces }) => replaces)
        .filter(([slot, generation]) => registry.holding({ slot, generation }));
    if (earlier().length > MAX_REPLACED) return;

    const additions: Addition[] = archives
      .flatMap((archive) => (archive === base ? [] : archive.statuses))
      .map((each) => ({ ...each, addHistory: historyOf(each) }));
    for (const { entry } of batch) {
      yield CHANGE_COST;
      const series = new SummedSeries(this.#reader, entry);
      const { count, startTime } = series.lifetime();
      additions.push({
        status: entry.status,
        count,
        startTime,
        addHistory: (...all) => series.addHistory(...all),
      });
    }
    yield 1;
    const statuses = yield* mergeStatuses(
      base?.statuses ?? [],
      additions,
      this.#reader.shards.newest(),
      this.#periods,
    );
    // Finite, because JSON has no infinity.
    const lastUsed = Math.max(
      ...[...batch, ...archives].map((each) => each.lastUsed),
      -Number.MAX_VALUE,
    );
    // So that the change below has a step to itself.
    yield Infinity;

    registry.update();
    const isUnchanged = ({ entry, version }: Due) =>
      registry.retired.has(entry) &&
      entry.version === version &&
      this.#archiveRoute(entry, batch) === route;
    const current = this.#replacedBy(batch, method, route);
    const isSame =
      current.length === archives.length && current.every((each) => archives.includes(each));
    // Otherwise the next sweep tries again.
    if (!isSame || !batch.every(isUnchanged)) return;
    this.#handOnHidden(batch, route === OTHER ? lastUsed : -Infinity);
    const now = this.#reader.shards.newest();
    const replaces: StoredArchive['replaces'] = [
      ...earlier(),
      ...[...batch.map(({ entry }) => entry), ...archives].map(
        ({ slot, generation }) => [slot, generation, now] as const,
      ),
    ];
    registry.addArchive(this.#shard.index, { method, route, lastUsed, replaces, statuses });
    yield 4 * CHANGE_COST;
    yield* this.#free(archives);
  }

  /** Their history becomes `(other)`, and what they knew of their values goes to series that stay. */
  #handOnHidden(batch: readonly Due[], routeHidden: number): void {
    for (const { entry, lastUsed } of batch) {
      entry.values.forEach((value, dimension) => {
        if (value.text === OTHER) return;
        const own = dimension === ROUTE ? routeHidden : lastUsed;
        this.#shard.noteHidden(dimension, own);
        const time = Math.max(own, this.#reader.shards.lastHidden(dimension, [entry]));
        const heir = time > -Infinity && value.series.find((other) => staysAfter(batch, other));
        if (heir) this.#shard.series.noteHidden(heir, dimension, time);
      });
    }
  }
}

function staysAfter(batch: readonly Due[], entry: Entry): boolean {
  return entry.evictedAt === undefined && !batch.some((due) => due.entry === entry);
}
