// Remembers where names without a series of their own went, so that steady overflow costs one more
// lookup. All values that no series has share a detour. One holds until the second ends or the registry changes.
import { type Entry, hashOf, hasIds, type Ids } from './series-index.ts';

const BITS = 10;

class Detour {
  method = '';
  status = 0;
  epoch = 0;
  version = 0;
  entry: Entry | undefined;
}

const placeOf = (status: number, ids: Ids) => hashOf(status, ids, 0, ids.length) >>> (32 - BITS);

export class Detours {
  #all: (Detour | undefined)[] = [];
  #ids: Ids = new Int32Array(0);

  get(
    method: unknown,
    status: number,
    ids: Ids,
    epoch: number,
    version: number,
  ): Entry | undefined {
    if (this.#all.length === 0) return undefined;
    const place = placeOf(status, ids);
    const detour = this.#all[place];
    if (detour === undefined || detour.epoch !== epoch || detour.version !== version)
      return undefined;
    const isSame = detour.status === status && detour.method === method;
    return isSame && hasIds(this.#ids, place, ids) ? detour.entry : undefined;
  }

  set(
    method: string,
    status: number,
    ids: Ids,
    epoch: number,
    version: number,
    entry: Entry,
  ): void {
    if (this.#all.length === 0) {
      this.#all = Array.from({ length: 2 ** BITS });
      this.#ids = new Int32Array(2 ** BITS * ids.length);
    }
    const place = placeOf(status, ids);
    this.#ids.set(ids, place * ids.length);
    this.#all[place] ??= new Detour();
    const detour = this.#all[place];
    detour.method = method;
    detour.status = status;
    detour.epoch = epoch;
    detour.version = version;
    detour.entry = entry;
  }
}
