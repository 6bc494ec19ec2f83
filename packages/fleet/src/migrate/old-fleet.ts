import { rowsById, type Totals } from '../figures/totals.ts';
import type { Presence, TotalRow } from '../format/state.ts';
import type { Records } from '../replica/records.ts';
import { OldWindows } from './old-windows.ts';
import type { TotalsHead } from './schema-2.ts';

export interface OldMember {
  readonly seq: number;
  readonly time: number;
  readonly interval: number;
  /** None if it has closed, or has been compacted. */
  readonly presence: Presence | undefined;
  readonly exactWindow?: number;
  readonly labels?: readonly string[];
}

/** All that one reading of formats 1 and 2 has found. */
export class OldFleet {
  readonly records: Records;
  /** They add up to the fleet's. */
  readonly totals: (Totals & Pick<TotalsHead, 'maxSeries' | 'startTime'>)[] = [];
  readonly members = new Map<string, OldMember>();
  readonly windows = new OldWindows();
  /** A record that cannot be read, without which the totals are short. */
  unreadable: string | undefined;

  constructor(records: Records) {
    this.records = records;
  }

  addTotals(head: TotalsHead, rows: Iterable<TotalRow>): void {
    const { received, overflowed, dropped, shed = 0, buckets, maxSeries, startTime } = head;
    const counters = { received, overflowed, dropped, shed };
    this.totals.push({ counters, buckets, maxSeries, startTime, rows: rowsById(rows) });
  }

  /** Call it for the records that the totals need, once they have been tried. */
  require(names: readonly string[]): void {
    this.unreadable ??= names.find((name) => this.records.isDamaged(name));
  }
}
