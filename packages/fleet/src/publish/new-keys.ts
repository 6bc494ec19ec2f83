import { type Ledger, mergeKeySlices, periodStart, type Rolling } from '@tallyring/core/internal';
import type { KeysRow } from '../format/schema.ts';
import { byStart, type Reading } from './new-completions.ts';

/** As many as one lane keeps, so a member's summary is as good as a lane's. */
const KEYS = 256;

/** By the slice's start: the sum of its counts, which grows with each request. */
export type SeenKeys = Map<number, number>;

/** The summaries that have changed, each over all lanes. Updates `seen`. */
export function* newKeys(
  ledger: Ledger,
  tallyId: string,
  rolling: Rolling,
  seen: SeenKeys,
  { from, now, offset }: Reading,
): Generator<KeysRow> {
  const oldest = periodStart(from, rolling.slice);
  for (const start of seen.keys()) if (start < oldest) seen.delete(start);
  for (const [start, lanes] of byStart(ledger.keySlices(rolling, oldest, now))) {
    const revision = lanes.flatMap(({ keys }) => keys).reduce((sum, { count }) => sum + count, 0);
    if (revision <= (seen.get(start) ?? 0)) continue;
    seen.set(start, revision);
    const { floor, keys } = mergeKeySlices(lanes);
    yield [
      'keys',
      rolling.name,
      `${tallyId}.${start / rolling.slice}`,
      revision,
      Math.round((start + offset) / rolling.slice),
      // The heaviest key that is left out bounds all the others that are.
      Math.max(floor, keys[KEYS]?.count ?? 0),
      keys.slice(0, KEYS).map(({ key, count, error }) => [key, count, error]),
    ];
  }
}
