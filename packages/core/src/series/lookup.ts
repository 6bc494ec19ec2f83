import type { SteadyClock } from '../clock.ts';
import {
  interned,
  methodLabel,
  routeLabel,
  statusLabel,
  UNMATCHED_ROUTE,
  valueLabel,
} from '../labels.ts';
import type { ShardOwner } from '../shm/owners.ts';
import type { Sample } from '../shm/series-store.ts';
import type { Shard } from '../shm/shard.ts';
import type { ShardReader } from '../shm/shard-reader.ts';
import type { Slots } from '../shm/slots.ts';
import type { Completion } from '../types.ts';
import { type Name, Placement } from './placement.ts';
import {
  type Entry,
  findInRoute,
  type Ids,
  NO_ID,
  ROUTE,
  type SeriesIndex,
  type Value,
} from './series-index.ts';

/** Turns a completion, as the user gave it, into its series. */
export class SeriesLookup {
  readonly placement: Placement;
  readonly #index: SeriesIndex;
  readonly #slots: Slots;
  /** By dimension, the values by their texts. */
  readonly #known: readonly Map<unknown, Value>[];
  readonly #routes: Map<unknown, Value>;
  readonly #ids: Ids;
  readonly #owner: ShardOwner;
  readonly #shard: Shard;
  readonly #labelNames: readonly string[];
  readonly #hasLabels: boolean;
  /** The request path sets only its ids, and a text where there is no id. */
  readonly #name: Name;
  /** Whether one of the labels that were last read has a value that no series has. */
  #lacksValue = false;

  constructor(reader: ShardReader, owner: ShardOwner, clock: SteadyClock, sample: Sample) {
    const { registry, labelNames } = reader;
    this.#index = registry.index;
    this.#slots = registry.slots;
    this.#known = registry.index.dimensions.map(({ values }) => values);
    this.#owner = owner;
    this.#shard = reader.shards.open(owner.index);
    this.#labelNames = labelNames.map(interned);
    this.#hasLabels = labelNames.length > 0;
    const texts = this.#known.map(() => '');
    this.#ids = new Int32Array(texts.length);
    this.#name = {
      method: '',
      status: 0,
      texts,
      values: texts.map(() => undefined),
      ids: this.#ids,
    };
    this.#routes = this.#known[ROUTE]!;
    this.placement = new Placement(reader, owner, clock, this.#name, sample);
    // Reads the names that exist now, so that the first request does not have to.
    registry.update();
  }

  /** The owner is then `writing` the series. There is none if the status is no status. */
  find({ method, route, status, labels }: Completion): Entry | undefined {
    if (labels !== undefined || this.#hasLabels === true) this.#readLabels(labels);
    const ofRoute = this.#routes.get(route ?? UNMATCHED_ROUTE);
    return this.#own(ofRoute, method, status) ?? this.#other(ofRoute, method, route, status);
  }

  /** The name's own series, if that is active. */
  #own(route: Value | undefined, method: unknown, status: number): Entry | undefined {
    if (route === undefined || this.#lacksValue === true) return undefined;
    let entry: Entry | undefined;
    if (this.#hasLabels === true) {
      this.#ids[0] = route.id;
      entry = this.#index.findByIds(method, status, this.#ids);
    } else entry = findInRoute(route, method, status);
    if (entry === undefined || entry.isActive !== true) return undefined;
    this.#owner.setWriting(entry.generation);
    // After that, so that either this thread sees a retirement, or the one that evicts sees this.
    return this.#slots.isAt(entry.slot, entry.version) ? entry : undefined;
  }

  #other(asGiven: Value | undefined, method: unknown, route: unknown, status: number) {
    let ofRoute = asGiven;
    if (ofRoute === undefined) {
      if (typeof route !== 'string' && route !== undefined && route !== null)
        this.#shard.noteDrop();
      const text = typeof route === 'string' ? routeLabel(route) : UNMATCHED_ROUTE;
      this.#name.texts[ROUTE] = text;
      if (text !== route) {
        ofRoute = this.#routes.get(text);
        const entry = this.#own(ofRoute, method, status);
        if (entry !== undefined) return entry;
      }
    }
    this.#ids[0] = ofRoute === undefined ? NO_ID : ofRoute.id;
    return this.placement.placeAsBefore(method, status) ?? this.#place(method, status);
  }

  #place(method: unknown, status: unknown): Entry | undefined {
    const code = statusLabel(status);
    if (code === undefined) return undefined;
    const name = this.#name;
    const { texts, values, ids } = name;
    name.method = methodLabel(method);
    name.status = code;
    for (let at = 0; at < values.length; at++) {
      values[at] = this.#index.dimensions[at]!.byId[ids[at]!];
      texts[at] = values[at]?.text ?? texts[at]!;
    }
    return this.placement.place();
  }

  #readLabels(labels: unknown): void {
    const names = this.#labelNames;
    /** A bit for each label that has been read. */
    let read = 0;
    this.#lacksValue = false;
    try {
      let given = 0;
      if (typeof labels !== 'object' && labels !== undefined) this.#shard.noteDrop();
      else
        for (const name in labels) {
          // Users tend to give labels in the order that they declared them.
          const label = given < names.length && names[given] === name ? given : names.indexOf(name);
          given++;
          if (label < 0) this.#shard.noteDrop();
          else {
            this.#readValue(label + 1, (labels as Record<string, unknown>)[name]);
            read |= 1 << label;
          }
        }
      // These have no properties of their own, and would pass for no labels at all.
      if (given === 0 && (labels instanceof Promise || labels instanceof Map)) {
        this.#shard.noteDrop();
      }
    } catch {
      // A getter threw. The request still counts.
      this.#shard.noteDrop();
    }
    if (read === (1 << names.length) - 1) return;
    for (let label = 0; label < names.length; label++) {
      if ((read & (1 << label)) === 0) this.#readValue(label + 1, '');
    }
  }

  #readValue(dimension: number, given: unknown): void {
    const value = typeof given === 'string' ? this.#known[dimension]!.get(given) : undefined;
    this.#ids[dimension] = value === undefined ? this.#respell(dimension, given) : value.id;
  }

  /** Gives the id of the value as it is stored. */
  #respell(dimension: number, given: unknown): number {
    const text = valueLabel(given);
    if (text === undefined) this.#shard.noteDrop();
    const isAsGiven = typeof given === 'string' && text === given;
    const value = isAsGiven ? undefined : this.#known[dimension]!.get(text ?? '');
    if (value !== undefined) return value.id;
    this.#name.texts[dimension] = text!;
    this.#lacksValue = true;
    return NO_ID;
  }
}
