// One member's records: a numbered change each interval, and now and then their sum.
//
// Guarantees that a change is counted once. It keeps its number and text until the store has it, so
// sending it again does nothing, and no other is made meanwhile: in an outage the backlog stays in the
// tally. Each names the record that it follows, which is how a member learns that it was folded or
// that the store lost it.
import { randomBytes } from 'node:crypto';
import { Figures } from '../figures/figures.ts';
import { earliestViewTime } from '../figures/windows.ts';
import { type Entry, entryOf } from '../format/names.ts';
import { encode, type StoredRecord } from '../format/record.ts';
import type { MemberHead } from '../format/schema.ts';
import type { Link } from '../link.ts';
import type { Replica } from '../read/replica.ts';

/** A reader that is no further behind than this reads only changes: a minute, by default. */
const KEPT_CHANGES = 64;
/** Between these, a whole is written once the changes outweigh it, so bytes follow what changed. */
const LEAST_CHANGES = 32;
const MOST_CHANGES = 256;

type Change = StoredRecord<MemberHead>;

/** Plain data, because it passes to the next thread that publishes. */
export interface Position {
  readonly id: string;
  /** The newest record that the store is known to have had. */
  last?: { entry: Entry; head: MemberHead };
  unsent?: Change | undefined;
}

export interface JournalContext {
  readonly link: Link;
  readonly replica: Replica;
  /** Begins the id of each member that this tally becomes. */
  readonly idPrefix: string;
  readonly exactWindow: number;
  /** Called before a change is sent, since the thread may not live to see the answer. */
  beforeSending(): void;
}

export class Journal {
  position: Position;
  readonly #context: JournalContext;
  /** Every change so far, the unsent one too. Another thread's journal comes without it. */
  #sum: Figures | undefined;
  #entries: Entry[] = [];
  #sinceWhole = { changes: 0, bytesToGo: 0 };
  /**
   * The changes since the store lost this member's records, for a while. No seal could stop those,
   * so an archive may yet turn up that has folded the member without them.
   */
  #unguarded = new Map<number, Change>();
  #unguardedUntil = 0;

  constructor(context: JournalContext, inherited?: Position) {
    this.#context = context;
    this.position = inherited ?? this.#begin();
  }

  #begin(): Position {
    this.#sum = new Figures();
    this.#entries = [];
    this.#unguarded = new Map();
    this.#unguardedUntil = 0;
    return { id: this.#context.idPrefix + randomBytes(4).toString('hex') };
  }

  get inherited(): boolean {
    return this.#sum === undefined;
  }

  /** Whether the latest write was a whole. */
  get justCompacted(): boolean {
    return this.#sinceWhole.changes === 0;
  }

  /** Leaves this id to be folded, and goes on under a new one. */
  startAnew(): void {
    this.position = this.#begin();
  }

  /** Only after `send` has succeeded. */
  async append(change: Change): Promise<void> {
    this.position.unsent = change;
    await this.#sum?.add(change.rows);
    await this.send();
  }

  async send(): Promise<void> {
    const { id, last, unsent } = this.position;
    if (!unsent) return;
    const { replica } = this.#context;
    const entry = entryOf(id, (last?.entry.seq ?? 0) + 1, 'change');
    this.#context.beforeSending();
    if (entry.seq <= this.#unguardedUntil) this.#unguarded.set(entry.seq, unsent);
    if (last) {
      const text = await encode(entry.name, unsent.head, unsent.rows);
      const outcome = await this.#create(entry, text, last.entry.name);
      if (outcome === 'stored') return this.#confirm(entry, unsent.head, text.length);
      // Sealed: all before this change will be folded.
      if (outcome === 'taken') return this.#moveOn(unsent);
      this.#unguardedUntil = entry.seq + KEPT_CHANGES;
    } else if (!this.#sum) {
      // A first change is its own sum, so a successor can finish what its thread began.
      this.#sum = new Figures();
      await this.#sum.add(unsent.rows);
    }
    this.#unguarded.set(entry.seq, unsent);

    await replica.refresh();
    if (this.#sum && this.#foldedUpTo(entry.seq, unsent) === undefined) {
      const whole = entryOf(id, entry.seq, 'whole');
      const head = last ? { ...unsent.head, restored: replica.catalog.time } : unsent.head;
      await this.#writeWhole(whole, head, this.#sum);
      // Either this read finds an archive that came meanwhile, or that one's sweep finds the whole.
      await replica.refresh();
      if (!replica.merged.archive.folded.has(id)) return this.#confirm(whole, unsent.head, 0);
    }
    const counted = this.#foldedUpTo(entry.seq, unsent) ?? replica.merged.members.get(id)?.seq ?? 0;
    const rows = [...this.#unguarded].flatMap(([seq, { rows }]) => (seq > counted ? rows : []));
    return this.#moveOn({ head: unsent.head, rows });
  }

  /** The last of this member's changes that is folded or sealed, where `seq` is the unsent one. */
  #foldedUpTo(seq: number, unsent: Change): number | undefined {
    const { id, last } = this.position;
    const { archive, members } = this.#context.replica.merged;
    const { folded, forgotten } = archive;
    if (folded.has(id)) return folded.get(id)?.[1];
    if (members.get(id)?.sealed) return members.get(id)?.seq;
    if (!last || last.head.time > forgotten) return undefined;
    // The tombstone is gone. In doubt, an interval is lost rather than counted twice.
    return unsent.head.time > forgotten ? seq - 1 : seq;
  }

  #moveOn(remainder: Change): Promise<void> {
    this.startAnew();
    return this.append(remainder);
  }

  #confirm(entry: Entry, head: MemberHead, bytes: number): void {
    this.position = { id: entry.id, last: { entry, head } };
    for (const seq of this.#unguarded.keys()) {
      if (entry.seq >= this.#unguardedUntil || seq < entry.seq - KEPT_CHANGES) {
        this.#unguarded.delete(seq);
      }
    }
    this.#sinceWhole.changes++;
    this.#sinceWhole.bytesToGo -= bytes;
  }

  #create(entry: Entry, text: string, after?: string) {
    // Noted first, because a write that fails may have been made all the same.
    if (!this.#entries.some(({ name }) => name === entry.name)) this.#entries.push(entry);
    return this.#context.link.create(entry.name, text, after);
  }

  async #writeWhole(entry: Entry, head: MemberHead, sum: Figures, after?: string) {
    sum.windows.age(earliestViewTime(head.time, head.interval), this.#context.exactWindow);
    const text = await encode(entry.name, head, sum.rows());
    const outcome = await this.#create(entry, text, after);
    this.#sinceWhole = { changes: 0, bytesToGo: text.length };
    return outcome;
  }

  /** If it is time, writes a whole and removes what no reader needs any more. */
  async compact(): Promise<void> {
    const { changes, bytesToGo } = this.#sinceWhole;
    const { id, last } = this.position;
    if (!last || !this.#sum || changes < (bytesToGo > 0 ? MOST_CHANGES : LEAST_CHANGES)) return;
    const whole = entryOf(id, last.entry.seq, 'whole');
    if ((await this.#writeWhole(whole, last.head, this.#sum, last.entry.name)) !== 'stored') return;
    const isOld = ({ seq, kind }: Entry) =>
      seq <= whole.seq - (kind === 'change' ? KEPT_CHANGES : 1);
    await this.#context.link.remove(this.#entries.filter(isOld).map(({ name }) => name));
    this.#entries = this.#entries.filter((entry) => !isOld(entry));
  }
}
