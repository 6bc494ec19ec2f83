// New arrivals are found by each lane's total, so one that was counted late is not passed over.
import { RESOLUTIONS, type Timeline } from '@tallyring/core/internal';
import { ArrivalRing } from '../figures/arrivals.ts';
import type { Row } from '../format/schema.ts';

type Marks = Timeline['rings'][number];

/**
 * The times and counts of the arrivals after the first `from`, up to the first `to`, as far back as
 * the ring reaches. It lacks those up to the first `rest`, which all came before `since`.
 */
function readBack(marks: Marks, from: number, to: number, offset: number) {
  const run = marks.run();
  const backwards: number[] = [];
  let rest = to;
  for (let slot = run.end - 1; slot >= run.first && rest > from; slot--) {
    const at = (slot & run.mask) * 2;
    const before = Math.max(from, run.slots[at + 1] as number);
    if (before >= rest) continue;
    backwards.push(rest - before, (run.slots[at] as number) + offset);
    rest = before;
  }
  if (!marks.intact(run)) return undefined;
  return { pairs: backwards.reverse(), rest, since: run.since + offset };
}

/** Gathers lanes' new arrivals, each at the finest resolution that its lane still has. */
export class NewArrivals {
  readonly #rings = RESOLUTIONS.map((resolution) => new ArrivalRing(resolution));
  readonly #now: number;
  readonly #offset: number;

  constructor(now: number, offset: number) {
    this.#now = now;
    this.#offset = offset;
  }

  add(lane: Timeline, seen: number, total: number): void {
    let rest = total;
    for (const [level, ring] of this.#rings.entries()) {
      if (rest <= seen) return;
      const found = readBack(lane.rings[level] as Marks, seen, rest, this.#offset);
      for (const coarser of this.#rings.slice(level)) coarser.add(found?.pairs ?? []);
      rest = found?.rest ?? rest;
      if (rest > seen) ring.since = Math.max(ring.since, found?.since ?? this.#now + this.#offset);
    }
  }

  *rows(): Generator<Row> {
    for (const ring of this.#rings) yield* ring.rows();
  }
}
