// Remembers where names without a series of their own went, so that steady overflow costs one more
// lookup. All values that no series has share a detour. One holds until the second ends or the registry changes.
import { type Entry, hashOf, hasName, type Value, type Values } from './series-index.ts';

const BITS = 10;

class Detour {
  method = '';
  status = 0;
  epoch = 0;
  version = 0;
  readonly values: (Value | undefined)[];
  entry: Entry;

  constructor(values: Values, entry: Entry) {
    this.values = [...values];
    this.entry = entry;
  }
}

const placeOf = (status: number, values: Values) => hashOf(status, values) >>> (32 - BITS);

export class Detours {
  #all: (Detour | undefined)[] = [];

  get(
    method: unknown,
    status: number,
    values: Values,
    epoch: number,
    version: number,
  ): Entry | undefined {
    if (this.#all.length === 0) return undefined;
    const detour = this.#all[placeOf(status, values)];
    if (detour === undefined || detour.epoch !== epoch || detour.version !== version)
      return undefined;
    return hasName(detour, method, status, values) ? detour.entry : undefined;
  }

  set(
    method: string,
    status: number,
    values: Values,
    epoch: number,
    version: number,
    entry: Entry,
  ): void {
    if (this.#all.length === 0) this.#all = Array.from({ length: 2 ** BITS });
    const place = placeOf(status, values);
    this.#all[place] ??= new Detour(values, entry);
    const detour = this.#all[place];
    for (let at = 0; at < values.length; at++) detour.values[at] = values[at];
    detour.method = method;
    detour.status = status;
    detour.epoch = epoch;
    detour.version = version;
    detour.entry = entry;
  }
}
