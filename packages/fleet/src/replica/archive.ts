import { rowsById, type Totals } from '../figures/totals.ts';
import { type ArchiveHead, type ArchiveRow, NO_SERIES, type Tombstone } from '../format/state.ts';

const EMPTY: ArchiveHead = { ...NO_SERIES, number: 0, time: 0, startTime: Infinity, counters: {} };

/** The totals of members that have ended and of series that were evicted, added up. */
export class Archive {
  readonly head: ArchiveHead;
  /** Its rows are in the order of last use. */
  readonly totals: Totals;
  readonly tombstones: ReadonlyMap<string, Tombstone>;
  readonly #rows: readonly ArchiveRow[];

  constructor(head = EMPTY, rows: readonly ArchiveRow[] = []) {
    this.head = head;
    this.#rows = rows;
    this.totals = { ...head, rows: rowsById(rows) };
    this.tombstones = new Map(this.rows('tombstone').map(([, id, tombstone]) => [id, tombstone]));
  }

  rows<Kind extends ArchiveRow[0]>(kind: Kind) {
    return this.#rows.filter((row) => row[0] === kind) as Extract<ArchiveRow, { 0: Kind }>[];
  }

  /** Of the member's state that it has a tombstone for, or 0. */
  seqOf(id: string): number {
    return this.tombstones.get(id)?.seq ?? 0;
  }

  /** Whether it has taken the place of that state. */
  replaces(id: string, seq: number, state: Pick<Tombstone, 'time' | 'isLasting'>): boolean {
    const tombstone = this.tombstones.get(id);
    if (tombstone) return tombstone.ended !== undefined && seq <= tombstone.seq;
    return !state.isLasting && state.time <= (this.head.forgotten ?? -Infinity);
  }

  /** Archives cannot be added up. Of two with one number the earlier wins: a loss brought the later. */
  givesWayTo({ number, time, base }: ArchiveHead): boolean {
    const lead = number - this.head.number || this.head.time - time;
    return lead === 0 ? String(base) < String(this.head.base) : lead > 0;
  }
}
