// Under which id a tally publishes, and what it leaves out because a former id has it.
//
// A tally keeps one id, through outages, rollbacks and changes of thread. The exception is a silence of
// days, after which the archive holds it for good: it then goes on under a new id, less what was archived.
import { hash } from 'node:crypto';
import { KEEP_RETIRED_AT_LEAST } from '../compaction/archive.ts';
import { LifetimeSum } from '../figures/lifetime.ts';
import { type Counters, MEMBER, type MemberHead, type TotalRow } from '../format/v2.ts';
import { Archive } from '../replica/archive.ts';
import type { Catalog } from '../replica/catalog.ts';
import { Member } from '../replica/member.ts';
import type { Records } from '../replica/records.ts';
import type { Progress } from './lock.ts';
import { SentTotals } from './sent-totals.ts';

export function memberId(tallyId: string, store: string, generation: number): string {
  return `${process.pid}-${hash('sha256', `${tallyId} ${generation} ${store}`).slice(0, 16)}`;
}

export class Identity {
  /** The tally's own, at the latest reading. */
  counters: Counters = { received: 0, overflowed: 0, dropped: 0 };
  #sent: SentTotals;
  #generation = 0;
  /** The retired state from which it went on. A compaction that had begun may yet archive that. */
  #resumed: { from: Member; at: number } | undefined;
  readonly #formers: Member[] = [];
  readonly #progress: Progress;
  readonly #idOf: (generation: number) => string;

  constructor(progress: Progress, idOf: (generation: number) => string, head: MemberHead) {
    this.#progress = progress;
    this.#idOf = idOf;
    this.#sent = new SentTotals(idOf(0), head);
  }

  get id(): string {
    return this.#sent.id;
  }

  /** Gives the row to store for one of the tally's series, if there is anything to store. */
  publish(tallys: TotalRow): TotalRow | undefined {
    const bounds = this.#sent.stored.head.buckets;
    let row = tallys;
    for (const { series } of this.#formers) {
      const archived = series.get(row[1]);
      if (archived)
        ({ row } = new LifetimeSum().add({ row, bounds }).add(archived, -1).total(row[1], bounds));
    }
    if (row[2] === 0) return undefined;
    this.#sent.add(row);
    return row;
  }

  /** Completes the head of record `seq`, which holds the rows since the last `settle`. */
  headOf(seq: number, unfinished: MemberHead): MemberHead {
    const own = (name: keyof Counters) =>
      this.#formers.reduce(
        (rest, former) => rest - (former.head[name] ?? 0),
        this.counters[name] ?? 0,
      );
    // An earlier record may have held series that this epoch has yet to reach.
    this.#progress.completed = Math.max(this.#progress.completed, this.#sent.completed);
    const head = {
      ...unfinished,
      received: own('received'),
      overflowed: own('overflowed'),
      dropped: own('dropped'),
      shed: own('shed'),
      completed: this.#progress.completed,
      after: this.#formers.at(-1)?.head.time,
    };
    this.#sent.unconfirmed = { seq, head };
    return head;
  }

  /** Notes whether the latest record has been stored. */
  settle(stored: boolean): void {
    this.#sent.settle(stored);
    const running = this.#sent.stored.head.time - (this.#resumed?.at ?? Infinity);
    if (running >= KEEP_RETIRED_AT_LEAST) this.#resumed = undefined;
  }

  /**
   * Takes a new id if the archive holds the present one, and tells whether it did. Puts back any former
   * id that the store has lost. `readTally` passes every total to `publish`, and gives a head.
   */
  async reconcile(records: Records, catalog: Catalog, readTally: () => Promise<MemberHead>) {
    const progress = this.#progress;
    if (progress.seq === 0) return false;
    const { missed, store } = records;
    const archive = await Archive.read(records, catalog.newest('archive'));
    if (records.missed !== missed)
      throw new Error(`The archive of ${store.label} was replaced while it was read`);
    if (!archive) return false;

    let former =
      progress.generation === this.#generation
        ? await this.#archivedPart(records, catalog, archive)
        : 'unknown';
    if (former === 'unknown') {
      // Only another thread knew how much is stored. In doubt, counts are lost and not doubled.
      this.settle(false);
      this.headOf(0, await readTally());
      this.settle(true);
      former = this.#sent.member();
      records.report(
        new Error(`${store.label} has archived this process, and lacks what it has counted since`),
      );
    }
    if (former) {
      this.#formers.push(former);
      this.#generation = ++progress.generation;
      this.#resumed = undefined;
      Object.assign(progress, { completed: 0, storedSeq: 0 });
      this.#sent = new SentTotals(this.#idOf(this.#generation), former.head);
    } else if (catalog.time - progress.time >= KEEP_RETIRED_AT_LEAST) {
      const from = await this.#retired(records, catalog, progress.storedSeq);
      if (from) this.#resumed = { from, at: catalog.time };
    }
    for (const each of this.#formers) {
      const lost =
        catalog.of(each.id).newestSeq < each.seq && !archive.holds(each.id, each.head.time);
      if (lost) await store.create(...(await each.summary('copy', 0)));
    }
    return former !== undefined;
  }

  /** What the archive holds of the present id: by its retired record, or else by this thread's memory. */
  async #archivedPart(
    records: Records,
    catalog: Catalog,
    archive: Archive,
  ): Promise<Member | 'unknown' | undefined> {
    const { id, unconfirmed } = this.#sent;
    const { storedSeq, time } = this.#progress;
    if (!archive.holds(id, storedSeq > 0 ? time : Infinity)) {
      const from = this.#resumed?.from;
      return from && catalog.of(id).newestSeq === 0 && archive.holds(id, from.head.time)
        ? from
        : undefined;
    }
    const seq = archive.tombstones.get(id)?.[1];
    const retired = await this.#retired(records, catalog, seq ?? 0);
    if (retired) return retired;
    this.settle(
      seq === undefined
        ? archive.holds(id, unconfirmed?.head.time ?? Infinity)
        : seq === unconfirmed?.seq,
    );
    if (this.#sent.stored.seq < storedSeq) return 'unknown';
    if (seq !== undefined && seq !== this.#sent.stored.seq) {
      records.report(
        new Error(
          `${records.store.label} has archived an old state of this process, and lacks the rest`,
        ),
      );
    }
    return this.#sent.member();
  }

  async #retired(records: Records, catalog: Catalog, seq: number): Promise<Member | undefined> {
    const entry = catalog.of(this.id).retired(seq);
    const record = entry && (await records.one(entry.name, MEMBER));
    if (!entry || !record) return undefined;
    const member = new Member(this.id, record.head);
    await member.add(entry, record);
    return member;
  }
}
