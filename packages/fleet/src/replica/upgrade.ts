// All that is stored in format 1 counts as one member, whose `seq` is the sum of its counts. A copy of
// its totals is kept in format 2, so that they outlive both a loss and the removal of the old records.

import { SECOND } from '@tallyring/core/internal';
import { eachPaced } from '@tallyring/core/internal/query';
import { allBounds } from '../figures/lifetime.ts';
import { FORMAT_1_ID } from '../format/names.ts';
import { MEMBER, type MemberHead, type Presence } from '../format/v2.ts';
import type { Catalog } from './catalog.ts';
import { Format1, UNKNOWN_START } from './format-1.ts';
import { isFresh, Member } from './member.ts';
import type { Records } from './records.ts';

const BLANK: MemberHead = {
  time: 0,
  interval: SECOND,
  state: 'closed',
  host: '',
  inFlight: 0,
  threads: 0,
  maxThreads: 0,
  minute: [0, 0, null],
  pending: [],
  exactWindow: 1,
  labels: [],
  buckets: [],
  maxSeries: 0,
  startTime: UNKNOWN_START,
  received: 0,
  overflowed: 0,
  dropped: 0,
  completed: 0,
};

export class Upgrade {
  /** The most that format 1 has been seen to hold. */
  member: Member | undefined;
  current: Format1;
  readonly #records: Records;
  /** While format 1 holds less than `member`: until when its running members are waited for. */
  #awaitedUntil: number | undefined;

  constructor(records: Records) {
    this.#records = records;
    this.current = new Format1(records, false);
  }

  /** The members of earlier releases that have neither closed nor been compacted. */
  running(): [id: string, presence: Presence][] {
    return [...this.current.members].flatMap(([id, { head, recent }]) => {
      const sum = (at: 0 | 1) => [...recent.values()].reduce((all, second) => all + second[at], 0);
      const presence = { ...head, minute: [sum(0), sum(1), null] as const, pending: [] };
      return head.state === 'live' ? [[id, presence]] : [];
    });
  }

  async update(catalog: Catalog, withWindows: boolean): Promise<void> {
    const waits = this.running().map(([, head]) => 2 * head.interval);
    const suits = withWindows === (this.current.windows !== undefined);
    if (!suits || !(await this.current.follow(catalog.others, false))) {
      const fresh = new Format1(this.#records, withWindows);
      // A record went while it was read. The caller lists the store again.
      if (!(await fresh.follow(catalog.others, true))) return;
      this.current = fresh;
    }
    const { counters, series } = this.current;
    const completed = [...series.values()].reduce((sum, { count }) => sum + count, 0);
    const seq = counters.received + completed;
    if (seq > (this.member?.seq ?? 0)) {
      const buckets = allBounds(Array.from(series.values(), (sum) => sum.buckets.keys()));
      const member = new Member(FORMAT_1_ID, {
        ...BLANK,
        ...counters,
        completed,
        buckets,
        maxSeries: series.size,
      });
      await eachPaced(series, ([key, sum]) => member.addTotal(sum.total(key, buckets)));
      this.member = Object.assign(member, { seq });
    }
    await this.#readCopy(catalog);
    if (seq >= (this.member?.seq ?? 0)) this.#awaitedUntil = undefined;
    else this.#awaitedUntil ??= catalog.time + Math.max(-1, ...waits);
  }

  async #readCopy(catalog: Catalog): Promise<void> {
    const copy = catalog.of(FORMAT_1_ID).summaries.at(-1);
    if (!copy || copy.seq <= (this.member?.seq ?? 0)) return;
    const record = await this.#records.one(copy.name, MEMBER);
    if (!record) return;
    // Not merged with what is known, since format 1 moves counts from one series to another.
    this.member = new Member(FORMAT_1_ID, record.head);
    await this.member.add(copy, record);
  }

  doubt(catalog: Catalog): string | undefined {
    const records = this.#records;
    const copy = catalog.of(FORMAT_1_ID).summaries.at(-1);
    if (this.current.unreadable) return records.lacking(this.current.unreadable);
    if (copy && copy.seq > (this.member?.seq ?? 0)) return records.lacking(copy.name);
    if (catalog.time > (this.#awaitedUntil ?? -Infinity)) return undefined;
    return `${records.store.label} has lost records that members of an earlier release have not yet written again`;
  }

  async repair(catalog: Catalog): Promise<void> {
    if (!this.member || catalog.of(FORMAT_1_ID).newestSeq >= this.member.seq) return;
    const growing = this.running().some(([, head]) => isFresh(head, catalog.time));
    if (!growing || this.#awaitedUntil !== undefined)
      await this.#records.store.create(...(await this.member.summary('copy', 0)));
  }
}
