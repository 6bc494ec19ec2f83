// Arrivals are found by each shard's total, so one that was counted late is not passed over.
import { type ArrivalLog, RESOLUTIONS, type RingReader } from '@tallyring/core/internal/query';
import { ArrivalRing } from '../figures/arrivals.ts';
import type { ArrivalsRow } from '../format/v2.ts';

const SLOTS_PER_STEP = 1024;

/**
 * The times and counts of the latest arrivals after the first `from`, up to the first `to`. It lacks
 * those up to the first `rest`; if it has no pairs, they all came before `since`.
 */
function readBack(ring: RingReader, from: number, to: number, offset: number) {
  const run = ring.run();
  const before = (slot: number) => run.slots[(slot & run.mask) * 2 + 1]!;
  let end = run.end;
  for (let low = run.first; low < end; ) {
    const middle = (low + end) >>> 1;
    if (before(middle) < to) low = middle + 1;
    else end = middle;
  }
  const backwards: number[] = [];
  let rest = to;
  for (
    let slot = end - 1;
    slot >= Math.max(run.first, end - SLOTS_PER_STEP) && rest > from;
    slot--
  ) {
    const earlier = Math.max(from, before(slot));
    if (earlier >= rest) continue;
    backwards.push(rest - earlier, run.slots[(slot & run.mask) * 2]! + offset);
    rest = earlier;
  }
  return ring.intact(run)
    ? { pairs: backwards.reverse(), rest, since: run.since + offset }
    : undefined;
}

/**
 * The arrivals between two readings of the shards' totals, each at the finest resolution that its shard
 * still has. Yields `undefined` between pieces of work.
 */
export function* arrivalRows(
  kind: ArrivalsRow[0],
  logs: readonly ArrivalLog[],
  [from, to]: [from: readonly number[], to: readonly number[]],
  { now, offset }: { now: number; offset: number },
): Generator<ArrivalsRow | undefined> {
  const rings = RESOLUTIONS.map((resolution) => new ArrivalRing(resolution));
  for (const [shard, total] of to.entries()) {
    const seen = from[shard] ?? 0;
    for (let level = 0, rest = total; level < rings.length && rest > seen; yield) {
      const found = readBack(logs[shard]!.rings[level]!, seen, rest, offset);
      if (found && found.rest < rest) {
        for (const ring of rings.slice(level)) ring.add(found.pairs);
        rest = found.rest;
      } else {
        const ring = rings[level++]!;
        ring.since = Math.max(ring.since, Math.min(found?.since ?? Infinity, now + offset));
      }
    }
  }
  // Even with no arrivals, a reader must learn that the deltas from here on are all there is.
  if (kind === 'arrivals') yield [kind, 1, null, []];
  for (const ring of rings) yield* ring.rows(kind);
}
