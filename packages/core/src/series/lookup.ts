import type { SteadyClock } from '../clock.ts';
import { methodLabel, routeLabel, statusLabel, UNMATCHED_ROUTE, valueLabel } from '../labels.ts';
import type { ShardOwner } from '../shm/owners.ts';
import type { Sample } from '../shm/series-store.ts';
import type { Shard } from '../shm/shard.ts';
import type { ShardReader } from '../shm/shard-reader.ts';
import type { Slots } from '../shm/slots.ts';
import type { Completion } from '../types.ts';
import { type Name, Placement } from './placement.ts';
import { type Entry, ROUTE, type SeriesIndex, type Value } from './series-index.ts';

/** Turns a completion, as the user gave it, into its series. */
export class SeriesLookup {
  readonly placement: Placement;
  readonly #index: SeriesIndex;
  readonly #slots: Slots;
  /** By dimension, the values by their texts. */
  readonly #known: readonly Map<unknown, Value>[];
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
    // Through an object's keys, which are interned and so compare by identity.
    this.#labelNames = Object.keys(Object.fromEntries(labelNames.map((name) => [name, 0])));
    const texts = this.#known.map(() => '');
    this.#name = { method: '', status: 0, texts, values: texts.map(() => undefined) };
    this.placement = new Placement(reader, owner, clock, this.#name, sample);
    // Reads the names that exist now, so that the first request does not have to.
    registry.update();
  }

  /** The owner is then `writing` the series. There is none if the status is no status. */
  find({ method, route, status, labels }: Completion): Entry | undefined {
    const { values } = this.#name;
    if (labels !== undefined || values.length > 1) this.#readLabels(labels);
    values[ROUTE] = this.#known[ROUTE]!.get(route ?? UNMATCHED_ROUTE);
    const entry = this.#index.find(method, status, values);
    if (entry?.isActive) {
      this.#owner.setWriting(entry.generation);
      // After that, so that either this thread sees a retirement, or the one that evicts sees this.
      if (this.#slots.isAt(entry.slot, entry.version)) return entry;
    }
    return this.#spell(method, route, status) ? this.placement.place() : undefined;
  }

  #spell(method: unknown, route: unknown, status: unknown): boolean {
    const code = statusLabel(status);
    if (code === undefined) return false;
    if (typeof route !== 'string' && route !== undefined && route !== null) this.#shard.noteDrop();
    const name = this.#name;
    const { texts, values } = name;
    name.method = methodLabel(method);
    name.status = code;
    if (values[ROUTE] === undefined) {
      const text = typeof route === 'string' ? routeLabel(route) : UNMATCHED_ROUTE;
      texts[ROUTE] = text;
      if (text !== route) values[ROUTE] = this.#known[ROUTE]!.get(text);
    }
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (value !== undefined) texts[at] = value.text;
    }
    return true;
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
    const known = this.#known[dimension]!;
    const { texts, values } = this.#name;
    const asGiven = typeof given === 'string' ? known.get(given) : undefined;
    values[dimension] = asGiven;
    if (asGiven !== undefined) return;
    const text = valueLabel(given);
    if (text === undefined) this.#shard.noteDrop();
    texts[dimension] = text ?? '';
    if (text !== given) values[dimension] = known.get(text ?? '');
  }
}
