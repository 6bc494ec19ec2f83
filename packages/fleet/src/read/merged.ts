import { Figures } from '../figures/figures.ts';
import { Totals } from '../figures/totals.ts';
import { archiveName, type Entry } from '../format/names.ts';
import { decode, type StoredRecord } from '../format/record.ts';
import {
  type ArchiveHead,
  isArchiveHead,
  type MemberHead,
  type Tombstone,
} from '../format/schema.ts';
import type { Records } from './records.ts';

export interface Archive {
  readonly number: number;
  /** Kept to put back, should the store lose it. */
  readonly text: string;
  readonly folded: ReadonlyMap<string, Tombstone>;
  readonly forgotten: number;
}

export interface Member {
  seq: number;
  head: MemberHead;
  /** Its next change is a seal. That is read anew each time, because the store may lose it. */
  sealed: boolean;
  readonly totals: Totals;
  /** Its totals are in the figures, but not all of its windows. */
  readonly totalsOnly: boolean;
}

const NO_ARCHIVE: Archive = { number: 0, text: '', folded: new Map(), forgotten: -Infinity };

/** An archive and some members, added up. Only lifetime totals are also kept by member. */
export class Merged {
  archive = NO_ARCHIVE;
  readonly members = new Map<string, Member>();
  readonly figures = new Figures();
  /** Copies of totals that the archive holds already, though their tombstones are gone. */
  readonly obsolete = new Set<string>();

  /** Begins with the store's archive of that number, unless `known` is as new. */
  static async from(records: Records, number: number, known: Archive): Promise<Merged> {
    const merged = new Merged();
    if (number > known.number) {
      const { text, ...record } = await records.archive(number);
      await merged.#addArchive(number, text, record);
    } else if (known.number > 0) {
      const record = await decode(archiveName(known.number), known.text, isArchiveHead);
      await merged.#addArchive(known.number, known.text, record);
    }
    return merged;
  }

  #addArchive(number: number, text: string, { head, rows }: StoredRecord<ArchiveHead>) {
    const folded = new Map(head.folded.map((tombstone) => [tombstone[0], tombstone]));
    this.archive = { number, text, folded, forgotten: head.forgotten ?? -Infinity };
    return this.figures.add(rows);
  }

  /** Each entry is a new member's base, or the next change of a member. */
  async add(records: Records, entries: readonly Entry[]): Promise<void> {
    for await (const [{ name, id, seq, kind }, { head, rows }] of records.read(entries)) {
      const totalsOnly = kind === 'totals';
      if (totalsOnly && head.time <= this.archive.forgotten) this.obsolete.add(name);
      else if (kind !== 'change') {
        this.members.set(id, {
          seq: seq - 1,
          head,
          sealed: false,
          totals: new Totals(),
          totalsOnly,
        });
      }
      const member = this.members.get(id);
      if (member?.seq !== seq - 1) continue;
      member.sealed = head.state === 'sealed';
      if (member.sealed) continue;
      Object.assign(member, { seq, head });
      for (const row of rows) member.totals.add(row);
      await this.figures.add(rows);
    }
  }

  /** Keeps a member of which the store has less than was read before, so that no counter falls. */
  async carryOver(id: string, member: Member): Promise<void> {
    this.members.set(id, { ...member, sealed: false, totalsOnly: true });
    await this.figures.add(member.totals.rows());
  }
}
