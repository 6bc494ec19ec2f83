import { rowsById, type Totals } from '../figures/totals.ts';
import { routeOf } from '../format/encodings.ts';
import { type ArchiveHead, type ArchiveRow, NO_SERIES, type Tombstone } from '../format/state.ts';

const EMPTY: ArchiveHead = { ...NO_SERIES, number: 0, time: 0, startTime: Infinity, counters: {} };

/**
 * A series leaves in two compactions. The first hides it. The second takes what members counted in it just
 * before, which a scrape may have shown and so must not come back with the series.
 */
export const LEAVING = Infinity;

/** The totals of members that have ended and of series that were evicted, added up. */
export class Archive {
  readonly head: ArchiveHead;
  /** Its rows are in the order of last use. */
  readonly totals: Totals;
  readonly tombstones: ReadonlyMap<string, Tombstone>;
  /** By series or route: when it left, or `LEAVING`. */
  readonly left: ReadonlyMap<string, number>;
  readonly #rows: readonly ArchiveRow[];

  constructor(head = EMPTY, rows: readonly ArchiveRow[] = []) {
    this.head = head;
    this.#rows = rows;
    this.totals = { ...head, rows: rowsById(rows) };
    this.tombstones = new Map(this.rows('tombstone').map(([, id, tombstone]) => [id, tombstone]));
    this.left = new Map(this.rows('left').map(([, key, time]) => [key, time ?? LEAVING]));
  }

  /** When that series or route last left. A series also leaves with its route. */
  leftAt(key: string): number {
    return Math.max(this.left.get(key) ?? -Infinity, this.left.get(routeOf(key)) ?? -Infinity);
  }

  readonly isLeaving = (key: string): boolean => this.leftAt(key) === LEAVING;
  readonly isAnyLeaving = (): boolean => [...this.left.values()].includes(LEAVING);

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

  /** Archives cannot be added up. If a loss has brought a second one, the fuller is kept. */
  givesWayTo({ counters, number, base }: ArchiveHead): boolean {
    const gain = (counters.received ?? 0) - (this.head.counters.received ?? 0);
    const lead = gain || number - this.head.number;
    return lead === 0 ? String(base) < String(this.head.base) : lead > 0;
  }
}
