// Finds a series by its parts, without building a string, and counts what the limits apply to. It is
// one thread's own.
import { isError, OTHER } from '../labels.ts';
import type { SeriesId } from '../shm/series-store.ts';
import type { Weight } from './weight.ts';

/** A series' dimensions are its route, and then each label. */
export const ROUTE = 0;

/** Series that give way together. */
export class SeriesSet {
  series: Entry[] = [];
  /** How many of them are not retired. */
  active = 0;
}

/** A route, or one value of a label. It has its name while one of its series is active. */
export class Value extends SeriesSet {
  readonly text: string;
  /** For the index's hash. */
  readonly id: number;
  /** Stands for a route in the tables of keys. All threads agree on it, and no other route gets it. */
  routeId = 0;
  /** At the latest ranking. */
  weight: Weight | undefined;
  /** The second in which this thread last noted that it was counted as `(other)`. */
  notedEpoch = 0;

  constructor(text: string, id: number) {
    super();
    this.text = text;
    this.id = id;
  }
}

export class Entry implements SeriesId {
  readonly slot: number;
  readonly generation: number;
  readonly method: string;
  readonly status: number;
  readonly isError: boolean;
  /** By dimension. */
  readonly values: readonly Value[];
  /** By the wall clock. */
  readonly startTime: number;
  /** Of the slot's latest change. */
  version = 0;
  shard = 0;
  isActive = false;
  /** When an archive took it over. */
  evictedAt: number | undefined;
  /** In the index's chain. */
  next: Entry | undefined;

  constructor(id: SeriesId, method: string, status: number, values: Value[], startTime: number) {
    this.slot = id.slot;
    this.generation = id.generation;
    this.method = method;
    this.status = status;
    this.isError = isError(status);
    this.values = values;
    this.startTime = startTime;
  }

  get route(): Value {
    return this.values[ROUTE]!;
  }

  /** False for those that collect `(other)`, which have room of their own. */
  get isNamed(): boolean {
    const { values } = this;
    const hasLabel = values.some(({ text }, at) => at !== ROUTE && text !== OTHER);
    return this.route.text !== OTHER && (hasLabel || values.length === 1);
  }
}

export class Dimension {
  /** Those that have a series, by text. */
  readonly values = new Map<unknown, Value>();
  readonly other = new Value(OTHER, 0);
  /** How many have an active series, less `''` and `(other)`. */
  named = 0;

  constructor() {
    this.values.set(OTHER, this.other);
  }
}

export const isCapped = (text: string): boolean => text !== '' && text !== OTHER;

const mix = (hash: number, id: number) => Math.imul(hash ^ id, 0x9e3779b1);
const groupKey = (method: string, route: string, status: number) => `${method} ${status} ${route}`;

function hashOf(status: number, values: readonly (Value | undefined)[]): number {
  let hash = status << 20;
  for (let at = 0; at < values.length; at++) hash = mix(hash, values[at]!.id);
  return hash;
}

function addTo(set: SeriesSet, entry: Entry): void {
  // A push would reserve room for 16 more, and most routes have few.
  if (set.series.length === 0) set.series = [entry];
  else set.series.push(entry);
}

/** Tells whether that was its last. */
function removeFrom({ series }: SeriesSet, entry: Entry): boolean {
  series.splice(series.indexOf(entry), 1);
  return series.length === 0;
}

export class SeriesIndex {
  readonly dimensions: readonly Dimension[];
  /** With labels, the series of each method, route and status. */
  readonly groups = new Map<string, SeriesSet>();
  /** How many are active: named series, groups, and series whose route is `(other)`. */
  readonly active = { series: 0, groups: 0, otherRoutes: 0 };
  #chains: (Entry | undefined)[] = new Array(16).fill(undefined);
  #shift = 28;
  #size = 0;

  constructor(dimensions: number) {
    this.dimensions = Array.from({ length: dimensions }, () => new Dimension());
  }

  /** In any state. A value is `undefined` if no series has it. */
  find(method: unknown, status: number, values: readonly (Value | undefined)[]): Entry | undefined {
    let hash = status << 20;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (value === undefined) return undefined;
      hash = mix(hash, value.id);
    }
    for (let entry = this.#chains[hash >>> this.#shift]; entry !== undefined; entry = entry.next) {
      if (entry.status !== status || entry.method !== method) continue;
      let at = 0;
      while (at < values.length && entry.values[at] === values[at]) at++;
      if (at === values.length) return entry;
    }
    return undefined;
  }

  group(method: string, route: string, status: number): SeriesSet | undefined {
    return this.groups.get(groupKey(method, route, status));
  }

  /** `id` is for a value that is new. */
  value(dimension: number, text: string, id: number): Value {
    const { values } = this.dimensions[dimension]!;
    const value = values.get(text) ?? new Value(text, id);
    values.set(text, value);
    return value;
  }

  add(entry: Entry): void {
    if (++this.#size > this.#chains.length / 2) this.#grow();
    this.#link(entry);
    for (const value of entry.values) addTo(value, entry);
    const key = this.#keyOf(entry);
    if (key === undefined) return;
    const group = this.groups.get(key) ?? new SeriesSet();
    this.groups.set(key, group);
    addTo(group, entry);
  }

  remove(entry: Entry): void {
    this.setActive(entry, false);
    this.#size--;
    const chain = hashOf(entry.status, entry.values) >>> this.#shift;
    let before = this.#chains[chain]!;
    if (before === entry) this.#chains[chain] = entry.next;
    else {
      while (before.next !== entry) before = before.next!;
      before.next = entry.next;
    }
    entry.values.forEach((value, at) => {
      const isLast = removeFrom(value, entry);
      if (isLast && value.text !== OTHER) this.dimensions[at]!.values.delete(value.text);
    });
    const key = this.#keyOf(entry);
    if (key !== undefined && removeFrom(this.groups.get(key)!, entry)) this.groups.delete(key);
  }

  setActive(entry: Entry, isActive: boolean): void {
    if (entry.isActive === isActive) return;
    entry.isActive = isActive;
    const step = isActive ? 1 : -1;
    /** Tells whether the set has got its first, or lost its last. */
    function turns(set: SeriesSet): boolean {
      set.active += step;
      return set.active === Number(isActive);
    }
    entry.values.forEach((value, at) => {
      if (!turns(value)) return;
      value.weight = undefined;
      value.notedEpoch = 0;
      if (isCapped(value.text)) this.dimensions[at]!.named += step;
    });
    const key = this.#keyOf(entry);
    if (key !== undefined && turns(this.groups.get(key)!)) this.active.groups += step;
    if (entry.route.text === OTHER) this.active.otherRoutes += step;
    else if (entry.isNamed) this.active.series += step;
  }

  #keyOf({ method, route, status, values }: Entry): string | undefined {
    const isGrouped = values.length > 1 && route.text !== OTHER;
    return isGrouped ? groupKey(method, route.text, status) : undefined;
  }

  #link(entry: Entry): void {
    const chain = hashOf(entry.status, entry.values) >>> this.#shift;
    entry.next = this.#chains[chain];
    this.#chains[chain] = entry;
  }

  #grow(): void {
    const old = this.#chains;
    this.#chains = new Array(2 * old.length).fill(undefined);
    this.#shift--;
    for (let entry of old) {
      while (entry !== undefined) {
        const { next } = entry;
        this.#link(entry);
        entry = next;
      }
    }
  }
}
