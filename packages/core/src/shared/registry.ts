// The series' names, in one order that all threads agree on: a series' id is its position.
//
// A thread writes a name in its own lane, and publishes it with one compare-and-swap of the first
// empty position. A loser reads the winner and tries the next, so a name is never there twice, the
// cap is exact, a death leaves nothing half done, and nobody waits.
import { OTHER_METHOD, OTHER_ROUTE, type SeriesName, seriesKey } from '../labels.ts';
import type { Lanes } from './lanes.ts';
import { OTHER_SERIES } from './layout.ts';
import type { Memory } from './memory.ts';
import { wordsAt } from './views.ts';

const EMPTY = 0;

export class Registry {
  /** For each series, the number of the lane that holds its name, plus one. */
  readonly #holders: Int32Array;
  readonly #lanes: Lanes;
  readonly #maxSeries: number;
  readonly #names: SeriesName[] = [];
  readonly #ids = new Map<string, number>();
  #named = 0;

  constructor({ control, settings }: Memory, lanes: Lanes) {
    this.#holders = wordsAt(control, lanes.layout.registryAt, lanes.layout.seriesCapacity * 4);
    this.#lanes = lanes;
    this.#maxSeries = settings.maxSeries;
  }

  /** Every name published so far, by id. */
  names(): readonly SeriesName[] {
    for (let id = this.#names.length; id < this.#holders.length; id++) {
      const holder = Atomics.load(this.#holders, id);
      if (holder === EMPTY) break;
      const name = this.#lanes.used()[holder - 1]!.block(id)!.readName();
      this.#names.push(name);
      this.#ids.set(seriesKey(name), id);
      if (name.route !== OTHER_ROUTE) this.#named++;
    }
    return this.#names;
  }

  /** How many series count against `maxSeries`. */
  named(): number {
    this.names();
    return this.#named;
  }

  /** The series' id, registering it from `lane` if it is new. Past `maxSeries`, an `(other)` one. */
  idOf(name: SeriesName, lane: number): number {
    const hasRoom = () => this.#named < this.#maxSeries;
    const own = name.route === OTHER_ROUTE ? undefined : this.#register(name, lane, hasRoom);
    if (own !== undefined) return own;

    const other = { ...name, route: OTHER_ROUTE };
    const hasRoomForOther = () => this.#names.length - this.#named < OTHER_SERIES;
    const statusClass = name.status - (name.status % 100);
    return (
      this.#register(other, lane, hasRoomForOther) ??
      this.#register({ ...other, method: OTHER_METHOD, status: statusClass }, lane, () => true)!
    );
  }

  #register(name: SeriesName, lane: number, hasRoom: () => boolean): number | undefined {
    const key = seriesKey(name);
    for (;;) {
      const next = this.names().length;
      const known = this.#ids.get(key);
      if (known !== undefined || !hasRoom()) return known;
      this.#lanes.used()[lane]!.blockToWrite(next).writeName(name);
      // After the name, or a reader would adopt half of one.
      Atomics.compareExchange(this.#holders, next, EMPTY, lane + 1);
    }
  }
}
