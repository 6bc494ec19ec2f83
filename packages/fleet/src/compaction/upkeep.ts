// What a member does for the whole store: it takes turns at compacting, and puts back what was lost.
import { DAY, MINUTE, runPaced } from '@tallyring/core/internal';
import { stateOf } from '../format/record.ts';
import { ARCHIVE_NAME } from '../format/state.ts';
import type { Replica } from '../replica/replica.ts';
import type { Store } from '../store/client.ts';
import { ARCHIVE_AFTER, planCompaction, type SentState } from './compact.ts';
import { collectGarbage } from './garbage.ts';

/** One member compacts in each stretch of this length, so that the others need not read the store. */
const TURN = 10 * MINUTE;
/** A state whose `seq` is the number of the latest turn that has been taken. */
const TURN_NAME = 'turn';

export class Upkeep {
  readonly replica: Replica;
  readonly store: Store;
  #turn = 0;
  #suspects: ReadonlySet<string> = new Set();

  constructor(replica: Replica) {
    this.replica = replica;
    this.store = replica.records.store;
  }

  /** Reads the store, and then runs `next` before anything else can change the replica. */
  read<Result>(next: (replica: Replica) => Result | Promise<Result>): Promise<Result> {
    const { replica } = this;
    return replica.enqueue(async () => {
      await replica.records.untilSettled(() => replica.refresh());
      return next(replica);
    });
  }

  /** Compacts, or if this turn has been taken, checks that the archive is whole. */
  async takeTurn(): Promise<void> {
    const { store } = this;
    const turn = Math.max(1, Math.floor(store.now() / TURN));
    if (turn === this.#turn) return;
    this.#turn = turn;
    const [previous = 0] = (await store.write({ states: [stateOf(TURN_NAME, turn, {})] })).found;
    // The store's clock has been set back.
    if (previous > turn + 1) await store.write({ states: [{ name: TURN_NAME, seq: previous }] });
    if (previous < turn) return this.#compact(previous * TURN);
    // The member that has the turn may never have read the blocks that the archive has lost.
    const { base: requires } = this.replica.archive.head;
    if (requires.length === 0 || (await store.write({ requires })).missing.length === 0) return;
    if (!(await this.hasArchiveChanged())) await this.repair();
  }

  /** Whether series stand still until a compaction: they are leaving, or the archive lacks their rows. */
  isAnyStuck(): boolean {
    const { replica } = this;
    if (replica.archive.isAnyLeaving() && !replica.unread()) return true;
    return [...replica.members.keys()].some((id) => {
      const block = replica.isPublishing(id) && replica.lacksArchived(id);
      return block && !replica.records.isDamaged(block);
    });
  }

  async hasArchiveChanged(): Promise<boolean> {
    const [text] = await this.store.get('states', [ARCHIVE_NAME]);
    return text !== this.replica.storedArchive?.text;
  }

  /** Puts back what this process has read and the store has lost. */
  async repair(): Promise<void> {
    await this.read((replica) => replica.repair(true));
    if (this.isAnyStuck()) await this.#compact(-Infinity);
  }

  /** None if the store's archive cannot be read. */
  #plan(previousTurn: number) {
    return this.read(async (replica) => {
      await replica.repair(true);
      if (!replica.isInStep()) await replica.refresh();
      return replica.isInStep() ? runPaced(planCompaction(replica, previousTurn)) : undefined;
    });
  }

  async #compact(previousTurn: number): Promise<void> {
    const compact = await this.#plan(previousTurn);
    const { archive } = this.replica;
    await compact?.();
    const { names } = await this.store.list('blocks');
    const collect = () => collectGarbage(this.replica, names, archive, this.#suspects);
    this.#suspects = await this.read(collect);
  }

  /**
   * Call it before each write of a state, with those that may be the last one stored, oldest first. After a
   * long silence the archive holds one of them, and may have dropped or lost what it needs to subtract it.
   */
  async resume(sent: readonly SentState[]): Promise<void> {
    const [first] = sent;
    if (!first || this.store.now() - first.time < ARCHIVE_AFTER) return;
    const compact = await this.#plan(-Infinity);
    const { archive, members } = this.replica;
    const { base: requires, ended } = archive.tombstones.get(first.name) ?? {};
    // An old tombstone is renewed, since a compaction that is under way may be dropping it.
    const isSafe = requires && this.store.now() - (ended?.at ?? Infinity) < 2 * DAY;
    if (isSafe && (await this.store.write({ requires })).missing.length === 0) return;
    // Without a tombstone, nothing says whether a failed write arrived. It is lost rather than doubled.
    const isHeld = ({ name, seq, time }: SentState) =>
      archive.replaces(name, seq, { time }) && [0, seq].includes(archive.seqOf(name));
    const held = members.has(first.name) ? undefined : sent.findLast(isHeld);
    if (compact ? held && !(await compact(held)) : !members.has(first.name)) {
      throw new Error(`The archive of ${this.store.label} is unreadable, or was just replaced`);
    }
    if (held) await this.read(() => {});
  }
}
