// This process's copy of what the store holds. A read fetches only the changes since the last one; it
// starts over after a fold, or when it has fallen too far behind. What the store has lost is put back.
import { SECOND } from '@tallyring/core/internal';
import { earliestViewTime } from '../figures/windows.ts';
import { archiveName, type Entry, entryOf } from '../format/names.ts';
import { encode } from '../format/record.ts';
import type { MemberHead } from '../format/schema.ts';
import type { Link } from '../link.ts';
import { oneAtATime } from '../pacing.ts';
import { Catalog, endOf } from './catalog.ts';
import { Merged } from './merged.ts';
import { Records } from './records.ts';

/** A store's clock that goes back by more has been set; through less, the fleet's time waits. */
const CLOCK_STEP = 5 * SECOND;

/** Whether the member holds the fleet's time back. */
export function isFresh({ state, time, interval }: MemberHead, storeTime: number): boolean {
  return state === 'live' && storeTime - time <= 2 * interval;
}

export class Replica {
  readonly refresh = oneAtATime(() => this.#read());
  readonly records: Records;
  merged = new Merged();
  /** That of the last read to succeed. */
  catalog = new Catalog(-Infinity);
  /** Where windows end: the time that all fresh members have reached. Only a set clock turns it back. */
  time = -Infinity;
  readonly #link: Link;
  readonly #exactWindow: number;
  readonly #report: (error: unknown) => void;

  constructor(link: Link, exactWindow: number, report: (error: unknown) => void) {
    this.records = new Records(link, report);
    this.#link = link;
    this.#exactWindow = exactWindow;
    this.#report = report;
  }

  /** Whether the store has lost a live member, which may yet put back more than was read of it. */
  awaitsMembers(): boolean {
    const { catalog } = this;
    return [...this.merged.members].some(([id, { head, seq, sealed }]) => {
      const { state, interval, restored = -Infinity } = head;
      if (state !== 'live' || sealed || catalog.time - restored > 2 * interval) return false;
      const end = catalog.endOf(id);
      return end === undefined || end.seq < seq || end.kind === 'totals';
    });
  }

  async #read(): Promise<void> {
    const steppedBack = ({ time }: Catalog) => time < this.time - CLOCK_STEP;
    this.catalog = await this.records.withCatalog(async (catalog) => {
      // After a step, the copy has aged out what the windows need.
      const entries = steppedBack(catalog) ? undefined : this.#unread(catalog);
      if (entries) await this.merged.add(this.records, entries);
      if (!entries || this.#sealPassed(catalog)) this.merged = await this.#readAll(catalog);
    });
    if (steppedBack(this.catalog)) this.time = -Infinity;
    this.time = Math.max(this.time, this.#reached(this.catalog.time));
    this.merged.figures.windows.age(this.time, this.#exactWindow);
    await this.#repair(this.catalog).catch(this.#report);
  }

  /** The records that bring the copy up to date, or `undefined` if adding to it cannot. */
  #unread(catalog: Catalog): Entry[] | undefined {
    const { archive, members, obsolete } = this.merged;
    if (catalog.newestArchive > archive.number) return undefined;
    const unread: (readonly Entry[])[] = [];
    for (const [id, shelf] of catalog.shelves) {
      if (archive.folded.has(id)) continue;
      const member = members.get(id);
      const chain = shelf.chain();
      if (!member) {
        if (chain && !obsolete.has(chain[0].name)) unread.push(chain);
        continue;
      }
      const changes = shelf.changesAfter(member.seq);
      const stored = chain ? endOf(chain).seq : 0;
      if (stored > member.seq + changes.length) return undefined;
      if (member.totalsOnly && chain?.[0].kind === 'whole' && stored >= member.seq)
        return undefined;
      unread.push(changes);
    }
    return unread.flat();
  }

  /** Whether a member that the store had lost came back just as its copy was being sealed. */
  #sealPassed({ shelves }: Catalog): boolean {
    return [...this.merged.members].some(
      ([id, { sealed, seq }]) => sealed && (shelves.get(id)?.chain()?.[0].seq ?? 0) > seq,
    );
  }

  async #readAll(catalog: Catalog): Promise<Merged> {
    const merged = await Merged.from(this.records, catalog.newestArchive, this.merged.archive);
    const { folded, forgotten } = merged.archive;
    for (const [id, member] of this.merged.members) {
      const archived = folded.has(id) || member.head.time <= forgotten;
      if (!archived && member.seq > (catalog.endOf(id)?.seq ?? 0))
        await merged.carryOver(id, member);
    }
    const chains = [...catalog.shelves].flatMap(([id, shelf]) =>
      folded.has(id) || merged.members.has(id) ? [] : (shelf.chain() ?? []),
    );
    await merged.add(this.records, chains);
    return merged;
  }

  #reached(storeTime: number): number {
    let slowest = Infinity;
    let kept = -Infinity;
    for (const { head } of this.merged.members.values()) {
      if (isFresh(head, storeTime)) slowest = Math.min(slowest, head.time);
      kept = Math.max(kept, earliestViewTime(Math.min(head.time, storeTime), head.interval));
    }
    // One with a long interval must not hold the windows where the others have let theirs go.
    const reached = Math.max(slowest, kept);
    // A member whose clock has just jumped must not drag the fleet's time into the future.
    return reached > storeTime + SECOND ? storeTime : reached;
  }

  /** Puts back what the store has lost. The live write their own again; the dead need a reader. */
  async #repair(catalog: Catalog): Promise<void> {
    if (catalog.archiveDamaged) return;
    const { archive, members } = this.merged;
    const lost = archive.number > catalog.newestArchive;
    if (lost) await this.#link.create(archiveName(archive.number), archive.text);
    await this.#sweep(lost ? await this.records.catalog() : catalog);
    for (const [id, member] of members) {
      const end = catalog.endOf(id);
      const behind = member.seq > (end?.seq ?? 0) && !catalog.damaged.has(id);
      if (member.seq >= (end?.seq ?? 0)) member.sealed = false;
      // Whoever made the copy, this replica must not fold it as if the member had fallen silent.
      if (behind || (end?.kind === 'totals' && member.head.restored === undefined)) {
        member.head = { ...member.head, restored: catalog.time };
      }
      if (!behind) continue;
      const { name } = entryOf(id, member.seq, 'totals');
      await this.#link.create(name, await encode(name, member.head, member.totals.rows()));
    }
  }

  /** Removes what the archive has made needless. A folded member that still writes is orphaned. */
  async #sweep({ shelves, archives, newestArchive }: Catalog): Promise<void> {
    const { archive, obsolete } = this.merged;
    if (newestArchive !== archive.number) return;
    const spent = [...shelves].flatMap(([id, shelf]) => {
      const base = shelf.chain()?.[0];
      const isSpent = (entry: Entry) =>
        archive.folded.has(id) ||
        (entry.kind === 'totals' && (entry !== base || obsolete.has(entry.name)));
      // In order: while the record before a seal is there, the seal must be too.
      return shelf.entries.filter(isSpent).sort((a, b) => a.seq - b.seq);
    });
    const older = archives.filter((number) => number < archive.number).map(archiveName);
    await this.#link.remove([...spent.map(({ name }) => name), ...older]);
  }
}
