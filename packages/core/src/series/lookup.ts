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
import { type Entry, findInRoute, ROUTE, type SeriesIndex, type Value } from './series-index.ts';

/** Turns a completion, as the user gave it, into its series. */
export class SeriesLookup {
  readonly placement: Placement;
  readonly #index: SeriesIndex;
  readonly #slots: Slots;
  /** By dimension, the values by their texts. */
  readonly #known: readonly Map<unknown, Value>[];
  readonly #routes: Map<unknown, Value>;
  readonly #values: Name['values'];
  readonly #owner: ShardOwner;
  readonly #shard: Shard;
  readonly #labelNames: readonly string[];
  /** A text is set only where its value is not. */
  readonly #name: Name;

  constructor(reader: ShardReader, owner: ShardOwner, clock: SteadyClock, sample: Sample) {
    const { registry, labelNames } = reader;
    this.#index = registry.index;
    this.#slots = registry.slots;
    this.#known = registry.index.dimensions.map(({ values }) => values);
    this.#owner = owner;
    this.#shard = reader.shards.open(owner.index);
    this.#labelNames = labelNames.map(interned);
    const texts = this.#known.map(() => '');
    this.#name = { method: '', status: 0, texts, values: texts.map(() => undefined) };
    this.#routes = this.#known[ROUTE]!;
    this.#values = this.#name.values;
    this.placement = new Placement(reader, owner, clock, this.#name, sample);
    // Reads the names that exist now, so that the first request does not have to.
    registry.update();
  }

  /** The owner is then `writing` the series. There is none if the status is no status. */
  find({ method, route, status, labels }: Completion): Entry | undefined {
    const ofRoute = this.#routes.get(route ?? UNMATCHED_ROUTE);
    const entry =
      labels === undefined && this.#labelNames.length === 0
        ? findInRoute(ofRoute, method, status)
        : this.#findWithLabels(ofRoute, method, status, labels);
    return entry !== undefined && this.#hold(entry)
      ? entry
      : this.#findOther(ofRoute, method, route, status);
  }

  #findWithLabels(route: Value | undefined, method: unknown, status: number, labels: unknown) {
    const values = this.#values;
    this.#readLabels(labels);
    values[0] = route;
    return this.#index.find(method, status, values);
  }

  #hold(entry: Entry): boolean {
    this.#owner.setWriting(entry.generation);
    // After that, so that either this thread sees a retirement, or the one that evicts sees this.
    return entry.isActive === true && this.#slots.isAt(entry.slot, entry.version);
  }

  #findOther(ofRoute: Value | undefined, method: unknown, route: unknown, status: number) {
    const { texts, values } = this.#name;
    values[ROUTE] = ofRoute;
    if (ofRoute === undefined || route === '') {
      if (typeof route !== 'string' && route !== undefined && route !== null)
        this.#shard.noteDrop();
      texts[ROUTE] = typeof route === 'string' ? routeLabel(route) : UNMATCHED_ROUTE;
      if (texts[ROUTE] !== route) {
        values[ROUTE] = this.#routes.get(texts[ROUTE]);
        const entry = this.#index.find(method, status, values);
        if (entry !== undefined && this.#hold(entry)) return entry;
      }
    }
    return this.placement.placeAsBefore(method, status) ?? this.#place(method, status);
  }

  #place(method: unknown, status: unknown): Entry | undefined {
    const code = statusLabel(status);
    if (code === undefined) return undefined;
    const name = this.#name;
    const { texts, values } = name;
    name.method = methodLabel(method);
    name.status = code;
    for (let at = 0; at < values.length; at++) texts[at] = values[at]?.text ?? texts[at]!;
    return this.placement.place();
  }

  #readLabels(labels: unknown): void {
    const names = this.#labelNames;
    /** A bit for each label that has been read. */
    let read = 0;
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
    this.#values[dimension] = value ?? this.#respell(dimension, given);
  }

  #respell(dimension: number, given: unknown): Value | undefined {
    const text = valueLabel(given);
    if (text === undefined) this.#shard.noteDrop();
    this.#name.texts[dimension] = text ?? '';
    return typeof given === 'string' && text === given
      ? undefined
      : this.#known[dimension]!.get(text ?? '');
  }
}
