// Finds a series by its parts, without building a string, and counts what the limits apply to. It is
// one thread's own.
import { interned, isError, OTHER } from '../labels.ts';
import type { OpenSeries, SeriesId } from '../shm/series-store.ts';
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
  /** Its place in its dimension's `byId`. */
  readonly id: number = 0;
  /** Stands for a route in the tables of keys. All threads agree on it, and no other route gets it. */
  routeId = 0;
  /** Of a route where there are no labels, the chain of its series. */
  first: Entry | undefined;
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

export class Entry implements OpenSeries {
  // Each number starts as one, so that V8 need not check its type on the request path.
  readonly slot: number = 0;
  readonly generation: number = 0;
  readonly status: number = 0;
  address = 0;
  epoch = 0;
  readonly method: string;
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
  /** By text: those that have a series, `(other)` and a label's `''`. */
  readonly values = new Map<unknown, Value>();
  /** The first is for `NO_ID`. */
  readonly byId: (Value | undefined)[] = [undefined];
  readonly #freeIds: number[] = [];
  readonly other: Value;
  /** How many have an active series, less `''` and `(other)`. */
  named = 0;

  constructor(isLabel: boolean) {
    // These always have room, so neither is ever taken for a value that is not known.
    this.other = this.open(OTHER);
    if (isLabel) this.open('');
  }

  /** The value, which is made if it is new. */
  open(text: string): Value {
    const known = this.values.get(text);
    if (known) return known;
    const value = new Value(interned(text), this.#freeIds.pop() ?? this.byId.length);
    this.values.set(value.text, value);
    this.byId[value.id] = value;
    return value;
  }

  remove({ text, id }: Value): void {
    this.values.delete(text);
    this.byId[id] = undefined;
    this.#freeIds.push(id);
  }
}

export const isCapped = (text: string): boolean => text !== '' && text !== OTHER;

const groupKey = (method: string, route: string, status: number) => `${method} ${status} ${route}`;

/** By dimension, or `undefined` for one that no series has. */
export type Values = readonly (Value | undefined)[];

/** By dimension, each value's `id`, or `NO_ID`. Unlike the values, they lie side by side in memory. */
export type Ids = Int32Array;
export const NO_ID = 0;

export function hashOf(status: number, ids: Ids, from: number, to: number): number {
  let hash = status << 20;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ ids[at]!, 0x9e3779b1);
  return hash;
}

/** Whether that row of the table has the ids. */
export function hasIds(table: Ids, row: number, ids: Ids): boolean {
  const { length } = ids;
  for (let at = 0; at < length; at++) if (table[row * length + at] !== ids[at]) return false;
  return true;
}

/** Without labels a route has few series, so a list beats a hash. */
export function findInRoute(route: Value | undefined, method: unknown, status: number) {
  let entry = route?.first;
  while (entry !== undefined && (entry.status !== status || entry.method !== method))
    entry = entry.next;
  return entry;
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
  #chains: (Entry | undefined)[] = Array.from({ length: 16 });
  #shift = 28;
  #size = 0;
  /** With labels, a row for each slot. */
  #ids: Ids = new Int32Array(0);
  readonly #wanted: Ids;

  constructor(dimensions: number) {
    this.#wanted = new Int32Array(dimensions);
    this.dimensions = Array.from({ length: dimensions }, (_, at) => new Dimension(at !== ROUTE));
  }

  /** In any state. A value is `undefined` if no series has it. */
  find(method: unknown, status: number, values: Values): Entry | undefined {
    if (values.length === 1) return findInRoute(values[ROUTE], method, status);
    for (let at = 0; at < values.length; at++) this.#wanted[at] = values[at]?.id ?? NO_ID;
    return this.findByIds(method, status, this.#wanted);
  }

  /** Only where there are labels. */
  findByIds(method: unknown, status: number, ids: Ids): Entry | undefined {
    let entry = this.#chains[hashOf(status, ids, 0, ids.length) >>> this.#shift];
    for (; entry !== undefined; entry = entry.next) {
      if (entry.status === status && entry.method === method && hasIds(this.#ids, entry.slot, ids))
        break;
    }
    return entry;
  }

  group(method: string, route: string, status: number): SeriesSet | undefined {
    return this.groups.get(groupKey(method, route, status));
  }

  add(entry: Entry): void {
    this.#size++;
    if (entry.values.length > 1) this.#addIds(entry);
    this.#link(entry);
    for (const value of entry.values) addTo(value, entry);
    const key = this.#keyOf(entry);
    if (key === undefined) return;
    const group = this.groups.get(key) ?? new SeriesSet();
    this.groups.set(key, group);
    addTo(group, entry);
  }

  #addIds({ slot, values }: Entry): void {
    if (this.#size > this.#chains.length / 2) this.#grow();
    const [old, from] = [this.#ids, slot * values.length];
    if (from >= old.length) {
      this.#ids = new Int32Array(2 * (from + values.length));
      this.#ids.set(old);
    }
    this.#ids.set(
      values.map(({ id }) => id),
      from,
    );
  }

  remove(entry: Entry): void {
    this.setActive(entry, false);
    this.#size--;
    let before = this.#firstLike(entry)!;
    if (before === entry) this.#setFirstLike(entry, entry.next);
    else {
      while (before.next !== entry) before = before.next!;
      before.next = entry.next;
    }
    entry.values.forEach((value, at) => {
      const isLast = removeFrom(value, entry);
      if (isLast && isCapped(value.text)) this.dimensions[at]!.remove(value);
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

  /** The first of the chain that the entry belongs in. */
  #firstLike(entry: Entry): Entry | undefined {
    return entry.values.length === 1 ? entry.route.first : this.#chains[this.#chainOf(entry)];
  }

  #setFirstLike(entry: Entry, first: Entry | undefined): void {
    if (entry.values.length === 1) entry.route.first = first;
    else this.#chains[this.#chainOf(entry)] = first;
  }

  #chainOf({ slot, status, values: { length } }: Entry): number {
    return hashOf(status, this.#ids, slot * length, (slot + 1) * length) >>> this.#shift;
  }

  /** It goes last, because the series that a route meets first is usually its commonest. */
  #link(entry: Entry): void {
    let last = this.#firstLike(entry);
    while (last?.next) last = last.next;
    entry.next = undefined;
    if (last) last.next = entry;
    else this.#setFirstLike(entry, entry);
  }

  #grow(): void {
    const old = this.#chains;
    this.#chains = [...old, ...old].fill(undefined);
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
