// One shard's heaviest keys: for each window of `top`, a table for each slice, reused in rotation.
// Assumes one writer, which may die at any statement; its successor calls `repair` first.
import { SECOND } from '../options/duration.ts';
import { KEY_WINDOWS, type KeySlice, type KeyWindow } from '../query/reader.ts';
import { SLICES, STATUS_CLASSES, TABLE_BYTES } from './key-layout.ts';
import { PackedKey } from './packed-key.ts';
import { SpaceSaving } from './space-saving.ts';

const [MINUTE_WINDOW, HOUR_WINDOW] = KEY_WINDOWS;
const [REFUSED, OTHER_STATUS] = [STATUS_CLASSES - 2, STATUS_CLASSES - 1];

export class KeyTables {
  readonly #buffer: SharedArrayBuffer;
  readonly #at: number;
  readonly #key = new PackedKey();
  readonly #tables: SpaceSaving[] = [];
  /** The second that the two open tables are for. */
  #second = Number.NaN;
  #ofMinute: SpaceSaving | undefined;
  #ofHour: SpaceSaving | undefined;

  /** The tables take `KEY_TABLES_BYTES` from `at`, which is a multiple of 8. */
  constructor(buffer: SharedArrayBuffer, at: number) {
    this.#buffer = buffer;
    this.#at = at;
  }

  /** `key` is a `keyLabel` and not empty, `second` never goes back, and `routeId` is at least 0. */
  add(key: string, second: number, status: number, routeId: number): void {
    if (second !== this.#second) {
      this.#ofMinute = this.#open(MINUTE_WINDOW, second);
      this.#ofHour = this.#open(HOUR_WINDOW, second);
      this.#second = second;
    }
    const byDigit = status >= 200 && status < 600 ? ((status / 100) | 0) - 2 : OTHER_STATUS;
    const statusClass = status === 429 ? REFUSED : byDigit;
    this.#key.pack(key);
    this.#ofMinute!.add(this.#key, statusClass, routeId);
    this.#ofHour!.add(this.#key, statusClass, routeId);
  }

  repair(): void {
    for (const window of KEY_WINDOWS) {
      for (let period = 0; period < SLICES; period++) this.#table(window, period).repair();
    }
  }

  /** The slices that start from `from` to `to`, oldest first. Each is copied when it is asked for. */
  *slices(
    window: KeyWindow,
    from: number,
    to: number,
    routeOf: (routeId: number) => string,
  ): Iterable<KeySlice> {
    const last = Math.floor(to / window.slice);
    const first = Math.max(Math.ceil(from / window.slice), last - SLICES + 1);
    for (let period = first; period <= last; period++) {
      const copy = this.#table(window, period).copy(period, routeOf);
      // Adding 0 turns the -0 that `Math.ceil` may give into 0.
      if (copy) yield { start: period * window.slice + 0, ...copy };
    }
  }

  #open(window: KeyWindow, second: number): SpaceSaving {
    const period = Math.floor(second / (window.slice / SECOND));
    return this.#table(window, period).open(period);
  }

  #table(window: KeyWindow, period: number): SpaceSaving {
    const first = window.name === MINUTE_WINDOW.name ? 0 : SLICES;
    const position = (first + (((period % SLICES) + SLICES) % SLICES)) | 0;
    this.#tables[position] ??= new SpaceSaving(this.#buffer, this.#at + position * TABLE_BYTES);
    return this.#tables[position];
  }
}
