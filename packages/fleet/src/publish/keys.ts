import { periodStart } from '@tallyring/core/internal';
import {
  KEY_WINDOWS,
  type KeySlice,
  mergeKeySlices,
  type Reader,
} from '@tallyring/core/internal/query';
import type { KeysRow } from '../format/v2.ts';

/** As many as one shard keeps, so a member's summary is as good as a shard's. */
const KEYS = 512;

/** The summaries of keys, each over all shards. One is sent again whenever it has changed. */
export class KeySummaries {
  readonly #source: string;
  /** By window and start: the sum of the slice's counts, which grows with each request. */
  #sent = new Map<string, number>();

  constructor(source: string) {
    this.#source = source;
  }

  /** The slices that hold `from` or a later time. With `all`, every slice, changed or not. */
  *rows(
    reader: Reader,
    from: number,
    all: boolean,
    { now, offset }: { now: number; offset: number },
  ) {
    const before = this.#sent;
    this.#sent = new Map();
    for (const window of KEY_WINDOWS) {
      const oldest = Math.max(all ? -Infinity : from, now - window.window);
      for (let start = periodStart(oldest, window.slice); start <= now; start += window.slice) {
        const shards: KeySlice[] = [];
        for (const slice of reader.keySlices(window, start, start)) yield void shards.push(slice);
        const revision = shards
          .flatMap(({ keys }) => keys)
          .reduce((sum, { count }) => sum + count, 0);
        const name = `${window.name} ${start}`;
        this.#sent.set(name, revision);
        if (revision <= (all ? 0 : (before.get(name) ?? 0))) continue;
        const { floor, keys } = mergeKeySlices(shards);
        const stored = Math.min(start + window.slice / 2, now) + offset;
        yield [
          'keys',
          window.name,
          `${this.#source}.${start / window.slice}`,
          revision,
          periodStart(stored, window.slice),
          // The heaviest key that is left out bounds all the others that are.
          Math.max(floor, keys[KEYS]?.count ?? 0),
          keys
            .slice(0, KEYS)
            .map(({ key, count, error, statuses, routes }) => [
              key,
              count,
              error,
              statuses,
              routes,
            ]),
        ] satisfies KeysRow;
      }
    }
  }
}
