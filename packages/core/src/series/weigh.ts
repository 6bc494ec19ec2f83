import { hashOf } from '../shm/candidates.ts';
import type { Shards } from '../shm/shards.ts';
import { Usage } from '../shm/weights.ts';
import type { Entry } from './series-index.ts';
import type { Steps } from './steps.ts';
import { Weight } from './weight.ts';

/**
 * Weighs series over all shards. With `value`, what it lost to `(other)` counts too, or one that has just
 * got its name would be the lightest.
 */
export function* weigh(
  all: Shards,
  series: readonly Entry[],
  value?: { dimension: number; text: string },
): Steps<Weight> {
  const shards = all.used();
  const now = all.newest();
  const [own, total] = [new Usage(), new Usage()];
  for (const shard of shards) {
    shard.weigh(now, total);
    if (value) shard.candidates.weigh(value.dimension, hashOf(value.text), now, own);
  }
  for (const entry of series) {
    for (const shard of shards) shard.series.weigh(entry, entry.isError, now, own);
    yield shards.length;
  }
  yield 4 * shards.length;
  return new Weight(own, total, now);
}
