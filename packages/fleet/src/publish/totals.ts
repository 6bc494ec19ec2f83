// A member's lifetime figures: the tally's, and the rows of series that it has evicted. Those stay until
// the archive has them, or a series that other members still count would fall.
import { forEachInSteps, isError, type Work } from '@tallyring/core/internal';
import type { Lifetime, Series } from '@tallyring/core/internal/query';
import { totalRow } from '../figures/lifetime.ts';
import { rowId, rowsById, type Totals } from '../figures/totals.ts';
import { inParts, lineOf } from '../format/record.ts';
import { totalsBlocks } from '../format/state.ts';
import type { TallyState } from './lock.ts';
import { keyOf, type Round } from './periods.ts';

/** More rows than this go in a new base, which is split into parts. */
const MAX_CHANGED = 512;
/** While the store takes nothing, further evicted rows that it never had count only in the counters. */
const MAX_EVICTED = 10_000;

export class TotalsWriter {
  /** The blocks that hold every row, but for those that have changed since. */
  base: readonly string[] = [];
  readonly #tally: TallyState;
  /** As lines. As arrays they would outlive young collections, and so bring on full ones. */
  readonly #rows = new Map<string, string>();
  /** The series that the tally still has, with their figures in short. The sums follow the count. */
  readonly #live = new Map<Series, { id: string; sums: number }>();
  #changed = new Set<string>();
  /** How many rows have been sent again unchanged since the base. Infinite if a new base is needed. */
  #repeated = Infinity;

  /** `stored` is what an earlier publisher of this tally wrote. */
  constructor(tally: TallyState, stored?: Totals) {
    this.#tally = tally;
    for (const [id, row] of stored?.rows ?? []) this.#rows.set(id, lineOf(row));
  }

  get evicted(): number {
    return this.#rows.size - this.#live.size;
  }

  forget(missing: ReadonlySet<string>): void {
    if (this.base.some((name) => missing.has(name))) [this.base, this.#repeated] = [[], Infinity];
  }

  /** `totals` gives a copy of what it has read. */
  *read(offset: number) {
    const { reader, memory } = this.#tally;
    const [{ overflowed, dropped, shed }, received] = [reader.health(), reader.received()];
    const counters = { received, completed: 0, errors: 0, overflowed, dropped, shed };
    const all = reader.series();
    this.#repeated += this.#changed.size;
    /** Used again for each series, since garbage lengthens a full collection's pause. */
    let spare: Lifetime | undefined;
    yield* forEachInSteps(all, (series) => {
      const lifetime = series.lifetime(spare);
      const { count, bytes, durationSum, startTime } = lifetime;
      counters.completed += series.evicted ?? count;
      if (isError(series.name.status)) counters.errors += series.evicted ?? count;
      if (count === 0) return;
      spare ??= lifetime;
      if (!this.#live.has(series))
        this.#live.set(series, { id: rowId(keyOf(series), Math.round(startTime)), sums: 0 });
      const known = this.#live.get(series)!;
      if (known.sums === count + bytes + durationSum) return;
      known.sums = count + bytes + durationSum;
      this.#rows.set(known.id, lineOf(totalRow(keyOf(series), lifetime, offset)));
      if (this.#changed.has(known.id)) this.#repeated--;
      this.#changed.add(known.id);
    });
    const kept = new Set(all);
    for (const series of this.#live.keys()) if (!kept.has(series)) this.#live.delete(series);
    const [{ buckets }, lines] = [memory.settings, [...this.#rows.values()]];
    const parsed = () => rowsById(lines.map((line) => JSON.parse(line)));
    return { counters, totals: (): Totals => ({ counters, buckets, rows: parsed() }) };
  }

  /** Lets go of the evicted rows that the archive has. `stored` is what the store has confirmed. */
  release(archived: Totals | undefined, stored: (() => Totals) | undefined): void {
    const live = new Set(Array.from(this.#live.values(), ({ id }) => id));
    const confirmed = this.evicted > MAX_EVICTED ? stored?.().rows : undefined;
    for (const [id, line] of this.#rows) {
      if (live.has(id)) continue;
      const isArchived = (archived?.rows.get(id)?.[2] ?? 0) >= JSON.parse(line)[2];
      if (!isArchived && confirmed?.has(id) !== false) continue;
      this.#rows.delete(id);
      this.#repeated = Infinity;
    }
  }

  /** Gives the rows for the state. It writes a new base once repeating them has cost as much as one. */
  *changed(id: string, round: Round): Work<string[]> {
    if (this.#repeated > this.#rows.size || this.#changed.size > MAX_CHANGED) {
      const { buckets } = this.#tally.memory.settings;
      const blocks = totalsBlocks(id, round.seq, yield* inParts({ buckets }, this.#rows.values()));
      round.blocks.push(...blocks);
      round.unlisted.push(...this.base);
      this.base = blocks.map(({ name }) => name);
      this.#changed = new Set();
      this.#repeated = 0;
    }
    return Array.from(this.#changed, (each) => this.#rows.get(each)!);
  }
}
