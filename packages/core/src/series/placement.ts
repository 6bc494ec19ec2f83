// Chooses the series for a completion whose own is not active: it keeps as much of the name as the
// limits allow. Labels give way first, so that a flood of their values never costs a route its series.
import type { SteadyClock } from '../clock.ts';
import { interned, isError, OTHER, OTHER_METHOD, OTHER_SERIES } from '../labels.ts';
import type { Settings } from '../options/settings.ts';
import { hashOf } from '../shm/candidates.ts';
import type { ShardOwner } from '../shm/owners.ts';
import type { Sample } from '../shm/series-store.ts';
import type { Shard } from '../shm/shard.ts';
import type { ShardReader } from '../shm/shard-reader.ts';
import { SLOW } from '../shm/weights.ts';
import { Detours } from './detours.ts';
import { Eviction, mayReturn } from './eviction.ts';
import type { Registry } from './registry.ts';
import { Room } from './room.ts';
import { Sampling } from './sampling.ts';
import {
  type Entry,
  type Ids,
  isCapped,
  NO_ID,
  ROUTE,
  type SeriesIndex,
  type Value,
} from './series-index.ts';
import { deadlineOf } from './steps.ts';
import type { Weight } from './weight.ts';

/** The registry has changed, so the choice must be made again. */
const AGAIN = null;
/** `undefined` if there is no room. */
type Choice = Entry | typeof AGAIN | undefined;

/** A completion's name, spelt as it is stored. One object is reused for all. */
export interface Name {
  method: string;
  status: number;
  /** By dimension. */
  readonly texts: string[];
  /** By dimension, or `undefined` for one that no series has. */
  readonly values: (Value | undefined)[];
  readonly ids: Ids;
}

export class Placement {
  readonly room: Room;
  readonly #reader: ShardReader;
  readonly #registry: Registry;
  readonly #index: SeriesIndex;
  readonly #settings: Settings;
  readonly #shard: Shard;
  readonly #owner: ShardOwner;
  readonly #clock: SteadyClock;
  readonly #sampling: Sampling;
  readonly #detours = new Detours();
  readonly #name: Name;
  readonly #sample: Sample;
  /** The name's values, with `(other)` for those that have been given up. */
  readonly #kept: (Value | undefined)[];
  #isSampled = false;
  /** Once set, the room that was made for its heavy values is not for the light ones. */
  #hasClaimed = false;

  constructor(
    reader: ShardReader,
    owner: ShardOwner,
    clock: SteadyClock,
    name: Name,
    sample: Sample,
  ) {
    this.#reader = reader;
    this.#registry = reader.registry;
    this.#index = reader.registry.index;
    this.#settings = reader.memory.settings;
    this.#shard = reader.shards.open(owner.index);
    this.#owner = owner;
    this.#clock = clock;
    this.#sampling = new Sampling(this.#shard, sample);
    this.#name = name;
    this.#sample = sample;
    this.#kept = [...name.values];
    const isLate = deadlineOf(clock, sample);
    this.room = new Room(reader, new Eviction(reader, this.#shard, isLate), isLate);
  }

  /**
   * The series that the same name has just gone to, which the owner is then `writing`. If there is
   * none, or this completion is a sample, call `place`.
   */
  placeAsBefore(method: unknown, status: number): Entry | undefined {
    const { slots } = this.#registry;
    const { ids } = this.#name;
    const entry = this.#detours.get(method, status, ids, this.#sample.epoch, slots.nextVersion);
    this.#isSampled = this.#sampling.takes(
      entry === undefined ? isError(Number(status)) : entry.isError,
    );
    if (entry === undefined || this.#isSampled) return undefined;
    this.#owner.setWriting(entry.generation);
    if (!slots.isCurrent()) return undefined;
    this.#shard.noteOverflow();
    return entry;
  }

  /** The series that takes the completion, which the owner is then `writing`. */
  place(): Entry {
    const registry = this.#registry;
    const { method, status, texts, values, ids } = this.#name;
    this.#hasClaimed = false;
    this.room.beginCompletion();
    for (let isFresh = registry.isCurrent(); ; isFresh = false) {
      if (!isFresh) {
        registry.update();
        for (let at = 0; at < values.length; at++) {
          values[at] = this.#index.dimensions[at]!.values.get(texts[at]);
          ids[at] = values[at]?.id ?? NO_ID;
        }
      }
      const entry = this.#choose();
      if (entry === AGAIN) continue;
      const hasOverflowed = this.#noteHidden(entry);
      this.#owner.setWriting(entry.generation);
      // After both notes, so that a thread that names a value or evicts this series sees them.
      if (!registry.isCurrent()) continue;
      if (!hasOverflowed) return entry;
      this.#shard.noteOverflow();
      if (this.#isSampled) this.#vote(entry);
      else if (!this.room.isRanking()) {
        this.#detours.set(
          method,
          status,
          ids,
          this.#sample.epoch,
          registry.slots.nextVersion,
          entry,
        );
      }
      return entry;
    }
  }

  #choose(): Entry | typeof AGAIN {
    const { method, status, texts, values } = this.#name;
    const kept = this.#kept;
    const { dimensions } = this.#index;
    kept[ROUTE] = values[ROUTE];
    for (let at = 1; at < kept.length; at++) {
      const value = values[at];
      const hasName = value !== undefined && value.active > 0;
      if (
        hasName ||
        dimensions[at]!.named < this.#settings.maxLabelValues ||
        !isCapped(texts[at]!)
      ) {
        kept[at] = value;
      } else if (this.room.make(this.room.ofValues[at]!, this.#weightOf(at), this.#sample))
        return AGAIN;
      else kept[at] = dimensions[at]!.other;
    }
    const ofRoute = texts[ROUTE] === OTHER ? undefined : this.#ofRoute();
    if (ofRoute !== undefined) return ofRoute;

    this.#giveUp(ROUTE);
    const other = this.#index.find(method, status, kept);
    if (other !== undefined) return other;
    if (this.#index.active.otherRoutes < OTHER_SERIES)
      return this.#activate(undefined, method, status);
    const statusClass = status - (status % 100);
    return (
      this.#index.find(OTHER_METHOD, statusClass, kept) ??
      this.#activate(undefined, OTHER_METHOD, statusClass)
    );
  }

  /** A series that keeps the method, route and status. */
  #ofRoute(): Choice {
    const { room } = this;
    const own = this.#find();
    if (own?.isActive) return own;
    if (!this.#hasGroupRoom()) {
      const claimant = this.#weightOf(ROUTE);
      const ranking = room.ofValues[ROUTE]!;
      return room.make(ranking, claimant?.isRefused ? undefined : claimant, this.#sample)
        ? AGAIN
        : undefined;
    }
    const whole = this.#hasClaimed ? undefined : this.#claim(own, undefined);
    if (whole !== undefined) return whole;

    const claimant = this.#keepHeavy();
    this.#hasClaimed ||= claimant !== undefined;
    const heavy = claimant && this.#claim(this.#find(), claimant);
    if (heavy !== undefined || room.firstOwner === ROUTE) return heavy;
    this.#giveUp(1);
    return this.#claim(this.#find(), undefined);
  }

  #find(): Entry | undefined {
    return this.#index.find(this.#name.method, this.#name.status, this.#kept);
  }

  /** With labels, methods, routes and statuses have a limit of their own. */
  #hasGroupRoom(): boolean {
    const { method, status, values } = this.#name;
    if (this.#index.active.groups < this.#settings.maxSeries) return true;
    const route = values[ROUTE];
    return route !== undefined && (this.#index.group(method, route.text, status)?.active ?? 0) > 0;
  }

  /** The series of what is kept, which `entry` is if it exists. */
  #claim(entry: Entry | undefined, claimant: Weight | undefined): Choice {
    if (entry?.isActive) return entry;
    const { room } = this;
    const isFull = this.#index.active.series >= this.#settings.maxSeries && this.#isNamed();
    const able = claimant?.isRefused ? undefined : claimant;
    if (isFull && able === undefined && !room.ofSeries.mayHaveIdle(this.#sample)) return undefined;
    if (this.#registry.evicted.size > 0 && this.#hasJustLeft(entry)) return undefined;
    if (isFull) return room.make(room.ofSeries, able, this.#sample) ? AGAIN : undefined;
    if (entry?.evictedAt === undefined)
      return this.#activate(entry, this.#name.method, this.#name.status);
    this.#registry.free(entry);
    return AGAIN;
  }

  #isNamed(): boolean {
    const { dimensions } = this.#index;
    for (let at = this.room.firstOwner; at < dimensions.length; at++) {
      if (this.#kept[at] !== dimensions[at]!.other) return true;
    }
    return false;
  }

  /** Whether a counter of the series, or of its route, would come back before its absence was seen. */
  #hasJustLeft(entry: Entry | undefined): boolean {
    const now = this.#reader.shards.newest();
    const isAway = (each: Entry) => each.evictedAt !== undefined && !mayReturn(each, now);
    if (entry && isAway(entry)) return true;
    const { method, values } = this.#name;
    const all = values[ROUTE]?.series ?? [];
    const stays = all.some((each) => each.method === method && each.evictedAt === undefined);
    return !stays && all.some((each) => each.method === method && isAway(each));
  }

  /** Gives up the values that are not heavy, and gives the lightest weight of the others. */
  #keepHeavy(): Weight | undefined {
    const { dimensions } = this.#index;
    let lightest: Weight | undefined;
    for (let at = this.room.firstOwner; at < dimensions.length; at++) {
      const { other } = dimensions[at]!;
      const weight = this.#kept[at] === other ? undefined : this.#weightOf(at);
      if (!weight?.isHeavy) this.#kept[at] = other;
      else if (!lightest || weight.share[SLOW]! < lightest.share[SLOW]!) lightest = weight;
    }
    return lightest;
  }

  /** A value without a name is weighed only for a sample. */
  #weightOf(dimension: number): Weight | undefined {
    const value = this.#name.values[dimension];
    if (value !== undefined && value.active > 0) return this.room.weightOf(dimension, value);
    if (!this.#isSampled) return undefined;
    return this.room.weighCandidate(dimension, this.#name.texts[dimension]!, value);
  }

  #giveUp(from: number): void {
    const { dimensions } = this.#index;
    for (let at = from; at < dimensions.length; at++) this.#kept[at] = dimensions[at]!.other;
  }

  /** Brings a retired series back, or adds one for what is kept. */
  #activate(entry: Entry | undefined, method: string, status: number): typeof AGAIN {
    const registry = this.#registry;
    const id = entry ?? registry.nextId();
    const texts = this.#kept.map((value, at) => value?.text ?? interned(this.#name.texts[at]!));
    const unnamed = texts.flatMap((text, at) =>
      text === OTHER || this.#kept[at]?.active ? [] : at,
    );
    const noteNamed = () => {
      for (const dimension of unnamed) {
        const time = this.#reader.shards.lastHidden(dimension);
        if (time > -Infinity) this.#shard.series.noteHidden(id, dimension, time);
      }
    };
    // Before, in case this thread dies; and after, for what other threads gave up meanwhile.
    noteNamed();
    const startTime = this.#sample.time + this.#clock.wallOffset();
    const isDone = entry
      ? registry.setActive(entry, true)
      : registry.add(this.#shard.index, method, status, texts, startTime);
    if (isDone) noteNamed();
    return AGAIN;
  }

  /** Notes what the series lacks of the name, for `partial`. Tells whether it lacks anything. */
  #noteHidden(entry: Entry): boolean {
    const { values } = this.#name;
    const { secondStart } = this.#sample;
    let lacks = false;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (entry.values[at] === value) continue;
      lacks = true;
      this.#shard.noteHidden(at, secondStart);
      if (value === undefined || value.active === 0 || value.notedEpoch === this.#sample.epoch)
        continue;
      value.notedEpoch = this.#sample.epoch;
      this.#shard.series.noteHidden(value.series.find((each) => each.isActive)!, at, secondStart);
    }
    return lacks;
  }

  #vote(entry: Entry): void {
    const { texts, values } = this.#name;
    const size = this.#sampling.size;
    values.forEach((value, at) => {
      if (entry.values[at] === value) return;
      this.#shard.candidates.add(at, hashOf(texts[at]!), entry.isError, size, this.#sample.time);
    });
  }
}
