// One member's lifetime totals. Records hold them as they stand, not as deltas, so the latest reading
// of each series wins: records may be read in any order, twice, or from before a rollback.

import { eachPaced } from '@tallyring/core/internal/query';
import { isAhead, type Total } from '../figures/lifetime.ts';
import { type LogEntry, type SummaryEntry, summaryName } from '../format/names.ts';
import { encode } from '../format/record.ts';
import {
  isKept,
  type KeptRow,
  type MemberHead,
  type MemberRecord,
  type Presence,
  type Row,
} from '../format/v2.ts';

/** False if the member has not published for two intervals. */
export function isFresh({ time, interval }: Presence, storeTime: number): boolean {
  return storeTime - time <= 2 * interval;
}

export class Member {
  readonly id: string;
  /** Of the newest record that has been read. */
  seq = 0;
  head: MemberHead;
  readonly series = new Map<string, Total>();
  /** The sum of the series' counts. */
  completed = 0;
  /** The latest row of each kind and key, with the `seq` of its record. */
  readonly kept = new Map<string, [seq: number, row: KeptRow]>();
  /** When a compaction retired it at this `seq`. */
  retiredAt: number | undefined;
  /** When the store was found to have lost this `seq`. */
  lostAt: number | undefined;
  /** The records that need no second reading. */
  readonly read = new Set<string>();

  constructor(id: string, head: MemberHead) {
    this.id = id;
    this.head = head;
  }

  get running(): boolean {
    return this.head.state === 'live' && this.retiredAt === undefined;
  }

  /** How many completions it has reported that no record which was read accounts for. */
  get lacking(): number {
    return Math.max(0, this.head.completed - this.completed);
  }

  async add(entry: LogEntry | SummaryEntry, { head, rows }: MemberRecord): Promise<void> {
    const { kind, name, seq } = entry;
    if (seq > this.seq) Object.assign(this, { seq, head, retiredAt: undefined, lostAt: undefined });
    if (seq === this.seq && kind === 'retired') this.retiredAt = head.written;
    if (seq === this.seq && kind === 'copy')
      this.lostAt = Math.max(this.lostAt ?? -Infinity, head.written ?? 0);
    this.read.add(name);
    await eachPaced(rows, (row) => {
      if (row[0] === 'total') this.addTotal({ row, bounds: head.buckets });
      else if (isKept(row)) {
        const key = JSON.stringify(row.slice(0, 2));
        if (seq >= (this.kept.get(key)?.[0] ?? 0)) this.kept.set(key, [seq, row]);
      }
    });
  }

  addTotal(total: Total): void {
    const known = this.series.get(total.row[1])?.row;
    if (!isAhead(total.row, known)) return;
    this.completed += total.row[2] - (known?.[2] ?? 0);
    this.series.set(total.row[1], total);
  }

  *rows(more: Iterable<Row> = []): Generator<Row> {
    for (const { row } of this.series.values()) yield row;
    for (const [, row] of this.kept.values()) yield row;
    yield* more;
  }

  /** Its totals, with any `more` rows, as one record. */
  async summary(kind: SummaryEntry['kind'], written: number, more: Iterable<Row> = []) {
    const name = summaryName(kind, this.id, this.seq, this.completed);
    return [name, await encode(name, { ...this.head, written }, this.rows(more))] as const;
  }
}
