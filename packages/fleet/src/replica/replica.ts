// This process's copy of the states and the archive. It never gives up what it has read for anything
// older, and `repair` puts back what the store has lost.
import { HOUR, jobQueue } from '@tallyring/core/internal';
import { eachPaced } from '@tallyring/core/internal/query';
import { type Archived, rowsById, type Totals } from '../figures/totals.ts';
import { type StoredRecord, stateOf } from '../format/record.ts';
import { ARCHIVE_NAME, type ArchiveHead, type ArchiveRow, MEMBER_ID } from '../format/state.ts';
import type { Listing } from '../store/client.ts';
import type { StateChange } from '../store/store.ts';
import { Archive } from './archive.ts';
import { hasEnded, isFresh, type Member } from './member.ts';
import type { Records } from './records.ts';

type State = Omit<Member, 'totals' | 'lacks'>;

export class Replica {
  readonly records: Records;
  /** Runs the jobs that read the store or use the replica in time slices, one after another. */
  readonly enqueue = jobQueue();
  archive = new Archive();
  readonly members = new Map<string, Member>();
  /** What the last read to succeed found in the store. */
  listing: Listing = { names: [], time: -Infinity };
  storedStates = new Map<string, State>();
  storedArchive: StoredRecord<ArchiveHead, unknown> | undefined;
  /** A block of the store's archive, for want of which an older archive is still in use. */
  #archiveLacks: string | undefined;
  /** By name: the blocks of totals that are in use. */
  readonly #blocks = new Map<string, StoredRecord<Pick<Totals, 'buckets'>, ArchiveRow>>();

  constructor(records: Records) {
    this.records = records;
  }

  /** The states that were there before are fetched along with the listing, which saves a round trip. */
  async #readStates() {
    const [{ records, storedStates }, { store }] = [this, this.records];
    const states = new Map<string, State>();
    async function read(names: readonly string[]): Promise<void> {
      for (const name of names) states.delete(name);
      for await (const each of records.each('states', names)) states.set(each.name, each as State);
    }
    const known = [...storedStates.keys()];
    const [listing] = await Promise.all([store.list('states'), read([...known, ARCHIVE_NAME])]);
    const unread = listing.names.filter((name) => MEMBER_ID.test(name) && !states.has(name));
    // A state that has been removed meanwhile is only in an archive that is read after that.
    const mayHaveGone =
      known.some((id) => !states.has(id)) || store.now() - this.listing.time > HOUR;
    await read(unread);
    if (unread.length > 0 || mayHaveGone) await read([ARCHIVE_NAME]);
    const archive = states.get(ARCHIVE_NAME) as Replica['storedArchive'];
    states.delete(ARCHIVE_NAME);
    return { listing, states, archive };
  }

  /** `meanwhile` runs while the blocks of totals are fetched, and may fail. */
  async refresh(meanwhile?: (states: Replica['storedStates']) => Promise<void>): Promise<void> {
    const { members } = this;
    const { listing, states, archive } = await this.#readStates();
    const other = meanwhile?.(states).catch(() => {});
    const bases = [...states.values(), archive].flatMap((state) => state?.head.base ?? []);
    await this.#fetch(bases).finally(() => other);
    await eachPaced(states.values(), (state) => this.#adopt(state));
    this.#adoptArchive(archive?.head);
    for (const [id, member] of members) {
      if (this.archive.replaces(id, member.seq, member.head)) members.delete(id);
      else if (this.#isLost(member, states)) member.lostAt ??= listing.time;
    }

    const needed = new Set([this.archive, ...members.values()].flatMap(({ head }) => head.base));
    for (const [id, { ended, base }] of this.archive.tombstones) {
      if (!ended || members.has(id)) for (const name of base) needed.add(name);
    }
    await this.#fetch([...needed]);
    for (const name of this.#blocks.keys()) if (!needed.has(name)) this.#blocks.delete(name);
    [this.listing, this.storedStates, this.storedArchive] = [listing, states, archive];
  }

  async #fetch(names: readonly string[]): Promise<void> {
    const unread = names.filter((name) => !this.#blocks.has(name));
    for await (const block of this.records.each<Totals, ArchiveRow>('blocks', unread)) {
      this.#blocks.set(block.name, block);
    }
  }

  #missingOf = (names: readonly string[] = []) => names.find((name) => !this.#blocks.has(name));
  #held = (names: readonly string[]) => names.flatMap((name) => this.#blocks.get(name) ?? []);
  #rowsOf = (names: readonly string[]) => this.#held(names).flatMap(({ rows }) => rows);
  #isLost = ({ name, seq }: Member, states = this.storedStates) =>
    (states.get(name)?.seq ?? 0) < seq && !this.records.isDamaged(name);

  #adopt(state: State): void {
    const { name, seq, head } = state;
    const known = this.members.get(name);
    if (known && (seq < known.seq || (seq === known.seq && !known.lacks))) return;
    const lacks = this.#missingOf(head.base);
    const earlier = (lacks && known?.totals.rows.values()) || [];
    const rows = rowsById([...earlier, ...this.#rowsOf(head.base), ...state.rows]);
    this.members.set(name, { ...state, totals: { ...head, rows }, lacks });
  }

  #adoptArchive(head: ArchiveHead | undefined): void {
    const isBetter = head && this.archive.givesWayTo(head);
    this.#archiveLacks = isBetter ? this.#missingOf(head.base) : undefined;
    if (!isBetter || this.#archiveLacks) return;
    const { store, report } = this.records;
    if (head.number <= this.archive.head.number)
      report(new Error(`${store.label} has begun another archive, which may lack ended members`));
    this.archive = new Archive(head, this.#rowsOf(head.base));
  }

  /** What the archive holds of a member. Without its rows, none of the member's are known to be new. */
  archivedOf(id: string, totals: Totals): Archived | undefined {
    if (!this.archive.tombstones.has(id)) return undefined;
    const { time, counters, base } = this.archive.tombstones.get(id)!;
    if (this.#missingOf(base)) return { ...totals, time, counters };
    const { buckets } = this.#held(base)[0]?.head ?? totals;
    return { time, counters, buckets, rows: rowsById(this.#rowsOf(base)) };
  }

  /** A block that could not be read, of the archived rows of a member that has counted more since. */
  lacksArchived(id: string): string | undefined {
    const { seq = 0, base } = this.archive.tombstones.get(id) ?? {};
    return (this.members.get(id)?.seq ?? 0) > seq ? this.#missingOf(base) : undefined;
  }

  /** The processes that have neither closed, nor been silent for long while others published. */
  running(): Member[] {
    const members = [...this.members.values()];
    const latest = members.reduce((most, { head }) => Math.max(most, head.time), -Infinity);
    const time = Math.min(latest, this.listing.time);
    return members.filter(({ head }) => head.presence && !hasEnded(head, time));
  }

  /** Whether the member is there to write again what the store has lost. */
  isPublishing(id: string): boolean {
    const head = this.members.get(id)?.head;
    return head?.presence !== undefined && isFresh(head, this.listing.time);
  }

  /** Whether the store's archive is the one in use here. */
  isInStep(): boolean {
    const isSame = String(this.storedArchive?.head.base ?? []) === String(this.archive.head.base);
    return isSame && !this.records.isDamaged(ARCHIVE_NAME);
  }

  /** A state, or a block of a better archive, that could not be read. */
  readonly unread = () => this.#archiveLacks ?? this.listing.names.find(this.records.isDamaged);

  /** Why the totals may be short, if the last read gave any sign of that. */
  outdatedReason(): string | undefined {
    const [{ records, listing }, unread] = [this, this.unread()];
    const advice = records.isDamaged(unread) ? '' : ': mend it, or remove the archive';
    if (unread) return records.lacking(unread) + advice;
    for (const [id, { head, lacks = this.lacksArchived(id), lostAt = -Infinity }] of this.members) {
      // What has gone for good is given up, but what is damaged may yet be mended.
      if (lacks && (this.isPublishing(id) || records.isDamaged(lacks)))
        return records.lacking(lacks);
      const isAwaited = head.presence && listing.time - lostAt <= 2 * head.interval;
      if (isAwaited || (this.isPublishing(id) && (head.archived ?? 0) > this.archive.seqOf(id))) {
        return `${records.store.label} has lost records that member ${id} has not yet written again`;
      }
    }
    return listing.outdatedReason;
  }

  /** Puts back what the store has lost. Unless `isThorough`, only a lost state shows that it has. */
  async repair(isThorough: boolean): Promise<void> {
    const { archive, storedArchive, records } = this;
    const { store } = records;
    const lost: StateChange[] = [...this.members.values()].filter((each) => this.#isLost(each));
    if (!this.isInStep() && !this.#archiveLacks && !records.isDamaged(ARCHIVE_NAME)) {
      lost.unshift(stateOf(ARCHIVE_NAME, (storedArchive?.seq ?? 0) + 1, archive.head));
    }
    if (!isThorough && lost.length === 0) return;
    const { missing } = await store.write({ requires: [...this.#blocks.keys()] });
    for (const block of this.#held(missing)) await store.write({ blocks: [block] });
    const requires = this.#held(archive.head.base).map(({ name }) => name);
    for (const state of lost) await store.write({ requires, states: [state] });
  }
}
