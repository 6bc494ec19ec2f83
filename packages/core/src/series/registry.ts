// One thread's copy of the series and archives that the shared slots hold.
//
//   active ⇄ retired → evicted → its slot is free
//
// A retired series takes no completions and no room under the limits, but is still read and exported.
// It is evicted by the change that adds an archive which replaces it, so it is never read twice or missed.
import { routeKey } from '../labels.ts';
import type { Memory } from '../shm/memory.ts';
import type { SeriesId } from '../shm/series-store.ts';
import type { Shards } from '../shm/shards.ts';
import { ACTIVE, FREE, NONE, RETIRED, Slots } from '../shm/slots.ts';
import type { StoredArchive } from './archive.ts';
import { Entry, ROUTE, SeriesIndex } from './series-index.ts';

/** `texts` are by dimension. */
type StoredSeries = [
  method: string,
  status: number,
  texts: readonly string[],
  routeId: number,
  startTime: number,
];

export interface Archive extends SeriesId, StoredArchive {
  evictedAt: number | undefined;
}

export class Registry {
  readonly slots: Slots;
  readonly index: SeriesIndex;
  /** By slot. */
  readonly series: (Entry | undefined)[] = [];
  /** By `routeKey`: those that have not been replaced. */
  readonly archives = new Map<string, Archive>();
  /** In the order that this thread learnt of it. */
  readonly retired = new Set<Entry>();
  /** What has been replaced and still has its slot. */
  readonly evicted = new Set<Entry | Archive>();
  /** When this thread last learnt that a series had lost its slot. */
  freedAt = -Infinity;
  readonly #shards: Shards;
  readonly #archives: (Archive | undefined)[] = [];
  /** Archives that were read since this copy was last whole. */
  readonly #unapplied: Archive[] = [];
  readonly #seriesSlots: number;
  readonly #archiveSlots: number;
  /** No slot of a series before this one is free. */
  #firstFree = 0;

  constructor(memory: Memory, shards: Shards) {
    const { dimensions, seriesSlots, slots } = shards.layout;
    this.slots = new Slots(memory, shards);
    this.index = new SeriesIndex(dimensions);
    this.#shards = shards;
    this.#seriesSlots = seriesSlots;
    this.#archiveSlots = slots - seriesSlots;
  }

  /** Reads up to `limit` changed slots. Tells whether the copy is then whole. */
  update(limit = Infinity): boolean {
    for (let read = 0; read < limit; read++) {
      const slot = this.slots.nextChanged();
      if (slot === NONE) {
        while (this.#unapplied.length > 0) this.#apply(this.#unapplied.pop()!);
        return true;
      }
      if (slot < this.#seriesSlots) this.#readSeries(slot);
      else this.#readArchive(slot);
    }
    return false;
  }

  /** Whether the copy is whole, and nothing has changed since. */
  isCurrent(): boolean {
    return this.slots.isCurrent() && this.#unapplied.length === 0;
  }

  #readSeries(slot: number): void {
    let entry = this.series[slot];
    const found = this.slots.read(slot, entry?.generation);
    // A later change will bring the slot up again.
    if (found === null) return;
    if (entry && entry.generation !== found?.generation) {
      this.freedAt = this.#shards.newest();
      this.index.remove(entry);
      this.retired.delete(entry);
      this.evicted.delete(entry);
      entry = this.series[slot] = undefined;
      this.#firstFree = Math.min(this.#firstFree, slot);
    }
    if (!found) return;
    const { change, generation, text } = found;
    entry ??= this.#learn({ slot, generation }, JSON.parse(text!));
    entry.version = change.version;
    entry.shard = change.shard;
    this.index.setActive(entry, change.state === ACTIVE);
    if (entry.isActive) this.retired.delete(entry);
    else if (entry.evictedAt === undefined) this.retired.add(entry);
  }

  #learn(id: SeriesId, [method, status, texts, routeId, startTime]: StoredSeries): Entry {
    const values = texts.map((text, at) => this.index.dimensions[at]!.open(text));
    values[ROUTE]!.routeId = routeId;
    const entry = new Entry(id, method, status, values, startTime);
    this.index.add(entry);
    while (this.series.length < id.slot) this.series.push(undefined);
    this.series[id.slot] = entry;
    return entry;
  }

  #readArchive(slot: number): void {
    const known = this.#archives[slot - this.#seriesSlots];
    const found = this.slots.read(slot, known?.generation);
    if (found === null || found?.generation === known?.generation) return;
    if (known) {
      this.#evict(known, 0);
      this.evicted.delete(known);
    }
    const archive: Archive | undefined = found && {
      ...JSON.parse(found.text!),
      slot,
      generation: found.generation,
      evictedAt: undefined,
    };
    this.#archives[slot - this.#seriesSlots] = archive;
    if (archive) this.#unapplied.push(archive);
  }

  #apply(archive: Archive): void {
    for (const [slot, generation, time] of archive.replaces) {
      const replaced = this.holding({ slot, generation });
      if (replaced) this.#evict(replaced, time);
    }
    if (archive.evictedAt === undefined)
      this.archives.set(routeKey(archive.method, archive.route), archive);
  }

  #evict(item: Entry | Archive, time: number): void {
    item.evictedAt ??= time;
    this.evicted.add(item);
    if (item instanceof Entry) this.retired.delete(item);
    else if (this.archives.get(routeKey(item.method, item.route)) === item) {
      this.archives.delete(routeKey(item.method, item.route));
    }
  }

  /** The series or archive, if it still has its slot. */
  holding({ slot, generation }: SeriesId): Entry | Archive | undefined {
    const item =
      slot < this.#seriesSlots ? this.series[slot] : this.#archives[slot - this.#seriesSlots];
    return item?.generation === generation ? item : undefined;
  }

  // Each change below is false if another thread's came first. Either way the copy is whole afterwards.

  /** What `add` would give a series now. */
  nextId(): SeriesId {
    while (this.series[this.#firstFree] !== undefined) this.#firstFree++;
    return { slot: this.#firstFree, generation: this.slots.nextVersion };
  }

  add(shard: number, method: string, status: number, texts: readonly string[], startTime: number) {
    const { slot, generation } = this.nextId();
    const routeId = this.index.dimensions[ROUTE]!.values.get(texts[ROUTE])?.routeId || generation;
    const stored: StoredSeries = [method, status, texts, routeId, startTime];
    return this.#after(this.slots.fill(slot, shard, JSON.stringify(stored)));
  }

  setActive({ slot, shard }: Entry, isActive: boolean): boolean {
    return this.#after(this.slots.propose(slot, shard, isActive ? ACTIVE : RETIRED));
  }

  /** Also false if there is no slot for it. */
  addArchive(shard: number, archive: StoredArchive): boolean {
    let free = 0;
    while (this.#archives[free] !== undefined) free++;
    if (free >= this.#archiveSlots) return false;
    return this.#after(this.slots.fill(this.#seriesSlots + free, shard, JSON.stringify(archive)));
  }

  free({ slot }: Entry | Archive): boolean {
    return this.#after(this.slots.propose(slot, 0, FREE));
  }

  #after(isDone: boolean): boolean {
    this.update();
    return isDone;
  }
}
