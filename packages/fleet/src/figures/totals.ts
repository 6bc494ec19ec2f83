import { forEachInSteps, type Work } from '@tallyring/core/internal';
import type { ArchiveRow, TotalRow, TotalsHead } from '../format/state.ts';
import { LifetimeSum, type Total } from './lifetime.ts';

/** The lifetime figures of a member, or of the archive. */
export interface Totals extends Pick<TotalsHead, 'counters' | 'buckets'> {
  /** By `rowId`. */
  readonly rows: ReadonlyMap<string, TotalRow>;
}

/** What the archive holds of a member: its totals at `time`. */
export type Archived = Totals & { readonly time: number };

export const NO_TOTALS: Totals = { counters: {}, buckets: [], rows: new Map() };

/** A series that returns after its eviction has a new start time, and so a row of its own. */
export const rowId = (key: string, startTime: number): string => `${startTime} ${key}`;

/** Of rows with one id, the highest counts. */
export function rowsById(rows: Iterable<ArchiveRow>): Map<string, TotalRow> {
  const byId = new Map<string, TotalRow>();
  for (const row of rows) {
    const id = row[0] === 'total' && rowId(row[1], row[5]);
    if (id && row[2] >= (byId.get(id)?.[2] ?? 0)) byId.set(id, row);
  }
  return byId;
}

/** One series over several members. Its histograms are added up only when they are asked for. */
export class SeriesTotal {
  count = 0;
  readonly terms: [total: Total, sign: number][] = [];

  sum(): LifetimeSum {
    return this.terms.reduce((sum, term) => sum.add(...term), new LifetimeSum());
  }
}

export class TotalsSum {
  readonly counters: Record<string, number> = {};
  /** By key. The one that was last added to comes last. */
  readonly series = new Map<string, SeriesTotal>();

  /** Adds what `totals` has gained since it was `before`. */
  *add({ counters, buckets, rows }: Totals, before?: Archived): Work<void> {
    for (const [name, value] of Object.entries(counters)) {
      const gained = Math.max(0, value - (before?.counters[name] ?? 0));
      this.counters[name] = (this.counters[name] ?? 0) + gained;
    }
    yield* forEachInSteps(rows, ([id, row]) => {
      const old = before?.rows.get(id);
      if (row[2] <= (old?.[2] ?? 0)) return;
      const series = this.series.get(row[1]) ?? new SeriesTotal();
      this.series.delete(row[1]);
      this.series.set(row[1], series);
      series.count += row[2] - (old?.[2] ?? 0);
      // If the series has left the archive, it returns from zero, and so needs a later start.
      const own = old ? (row.with(5, before!.time + 1) as TotalRow) : row;
      series.terms.push([{ row: own, bounds: buckets }, 1]);
      if (old) series.terms.push([{ row: old, bounds: before!.buckets }, -1]);
    });
  }
}
