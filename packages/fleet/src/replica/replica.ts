// This process's copy of what the store holds. Totals are always kept. Windows, which are as large as
// a tally, are kept only while somebody takes snapshots.
import { isLoopBusy, MINUTE, runPaced, SECOND } from '@tallyring/core/internal';
import { earliestViewTime, type Windows } from '../figures/windows.ts';
import { sharedName } from '../format/names.ts';
import { type Cut, HISTORY, type HistoryHead, type Presence } from '../format/v2.ts';
import { Catalog } from './catalog.ts';
import { Follower } from './follower.ts';
import { isFresh } from './member.ts';
import type { Records } from './records.ts';
import { Totals } from './totals.ts';
import { Upgrade } from './upgrade.ts';

/** A store's clock that goes back by more has been set; through less, the fleet's time waits. */
const CLOCK_STEP = 5 * SECOND;
/** How often a read lists the store, if records keep going before they are fetched. */
const TRIES = 5;
const KEEP_WINDOWS = 10 * MINUTE;

const NO_HISTORY: HistoryHead = { cuts: [], parts: [] };

export class Replica {
  readonly records: Records;
  readonly totals: Totals;
  readonly upgrade: Upgrade;
  /** That of the last read to succeed. */
  catalog = new Catalog(-Infinity);
  history = { number: 0, head: NO_HISTORY, cuts: new Map<string, Cut>() };
  /** Where windows end: the time that all fresh members have reached. Only a set clock turns it back. */
  time = -Infinity;
  /** The store's time at the last read that was for a snapshot. */
  viewedAt = -Infinity;
  #follower: Follower | undefined;
  #gaps = new Set<string>();
  #settled = true;

  constructor(records: Records) {
    this.records = records;
    this.totals = new Totals(records);
    this.upgrade = new Upgrade(records);
  }

  windows(): Windows[] {
    return [this.#follower?.windows, this.upgrade.current.windows].filter(
      (each) => each !== undefined,
    );
  }

  /** The members that have neither closed nor been retired. */
  running(): [id: string, presence: Presence][] {
    const members = [...this.totals.members.values()].filter(({ running }) => running);
    // Nobody retires the members of an earlier release once the last of them has gone.
    const older = this.upgrade
      .running()
      .filter(
        ([, { time, interval }]) => this.catalog.time - time < Math.max(5 * MINUTE, 3 * interval),
      );
    return [...members.map(({ id, head }): [string, Presence] => [id, head]), ...older];
  }

  /** Why the totals may be short, if the last read gave any sign of that. */
  doubt(): string | undefined {
    if (!this.#settled)
      return `records went from ${this.records.store.label} faster than they could be read`;
    return this.totals.doubt(this.catalog) ?? this.upgrade.doubt(this.catalog);
  }

  /** If so, the next read that is not for a snapshot lets them go. */
  holdsUnusedWindows(): boolean {
    return this.#follower !== undefined && this.records.store.now() - this.viewedAt > KEEP_WINDOWS;
  }

  /**
   * A busy loop takes in little from a socket each turn, so the next snapshot's records are fetched as they
   * appear. It may run beside `refresh`.
   */
  async prefetch(): Promise<void> {
    if (!this.#follower || this.holdsUnusedWindows()) return this.records.dropPrefetched();
    if (!isLoopBusy()) return;
    const catalog = await this.records.catalog();
    await this.records.prefetch(this.#follower?.unread(catalog, this.history.cuts) ?? []);
  }

  /** Calls must not overlap. */
  async refresh(forSnapshot: boolean): Promise<void> {
    const { records } = this;
    if (!forSnapshot && this.holdsUnusedWindows()) this.#follower = undefined;
    this.#settled = false;
    for (let tries = 0; tries < TRIES && !this.#settled; tries++) {
      const { missed } = records;
      await this.#read(await records.catalog(), forSnapshot);
      this.#settled = records.missed === missed;
    }
    if (forSnapshot) this.viewedAt = this.catalog.time;
    this.time = Math.max(this.time, this.#reached(this.catalog.time));
    this.#reportGaps();
  }

  /** Drops what no window reads any more. */
  async age(exactWindow: number): Promise<void> {
    for (const windows of this.windows()) await runPaced(windows.age(this.time, exactWindow));
  }

  async #read(catalog: Catalog, forSnapshot: boolean): Promise<void> {
    const withWindows = forSnapshot || this.#follower !== undefined;
    if (catalog.time < this.time - CLOCK_STEP) {
      // The copy has aged out what the windows need at the earlier time.
      this.#follower = undefined;
      this.time = -Infinity;
      await this.upgrade.update(catalog, false);
    }
    await this.#readHistoryHead(catalog.newest('history'));
    if (withWindows) await this.#follow(catalog);
    await this.totals.update(catalog, !forSnapshot);
    await this.upgrade.update(catalog, withWindows);
    this.catalog = catalog;
  }

  async #readHistoryHead(number: number): Promise<void> {
    // Read each time: after a rollback, another history may have the same number.
    const name = sharedName('history', number);
    const head = number === 0 ? NO_HISTORY : (await this.records.one(name, HISTORY))?.head;
    if (head) this.history = { number, head, cuts: new Map(head.cuts.map((cut) => [cut[0], cut])) };
  }

  async #follow(catalog: Catalog): Promise<void> {
    const { head, cuts } = this.history;
    if (this.#follower?.canFollow(catalog, cuts)) return this.#follower.follow(catalog, cuts);
    const follower = new Follower(this.records, this.totals);
    const listed = new Set(catalog.shared.map(({ name }) => name));
    if (
      !(await follower.addHistory({
        ...head,
        parts: head.parts.filter((name) => listed.has(name)),
      }))
    )
      return;
    await follower.follow(catalog, cuts);
    this.#follower = follower;
  }

  #reached(storeTime: number): number {
    const heads = [...this.totals.members.values(), ...this.upgrade.current.members.values()];
    let kept = -Infinity;
    for (const { head } of heads) {
      kept = Math.max(kept, earliestViewTime(Math.min(head.time, storeTime), head.interval));
    }
    const fresh = this.running().filter(([, head]) => isFresh(head, storeTime));
    // One with a long interval must not hold the windows where the others have let theirs go.
    const reached = Math.max(
      kept,
      fresh.reduce((least, [, { time }]) => Math.min(least, time), Infinity),
    );
    // A member whose clock has just jumped must not drag the fleet's time into the future.
    return reached > storeTime + SECOND ? storeTime : reached;
  }

  #reportGaps(): void {
    const reported = this.#gaps;
    this.#gaps = new Set();
    for (const [id, files] of this.catalog.members) {
      const seq = files.gap();
      // Records before a summary may be in the middle of being removed.
      if (
        seq === undefined ||
        files.summaries.some((entry) => entry.kind === 'retired' && entry.seq >= seq)
      )
        continue;
      this.#gaps.add(id);
      if (reported.has(id)) continue;
      this.records.report(
        new Error(`Record ${seq} of member ${id} is missing from ${this.records.store.label}`),
      );
    }
  }
}
