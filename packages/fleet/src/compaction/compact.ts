// Adds members to the archive. Any process may do it, several at once, and die at any step: the one that
// writes the archive's next `seq` has done it, and nothing is removed before that.
import { randomBytes } from 'node:crypto';
import { HOUR, MINUTE, periodStart, runPaced } from '@tallyring/core/internal';
import { Sum } from '../figures/sum.ts';
import type { Totals } from '../figures/totals.ts';
import * as blocks from '../format/blocks.ts';
import { inParts, stateOf } from '../format/record.ts';
import { ARCHIVE_NAME, totalsBlocks } from '../format/state.ts';
import { hasEnded, type Member } from '../replica/member.ts';
import type { Records } from '../replica/records.ts';
import type { Replica } from '../replica/replica.ts';
import { type Compaction, nextArchive } from './archive.ts';

/** By then no window reads a member's seconds or minutes. */
export const ARCHIVE_AFTER = HOUR + 5 * MINUTE;

export interface SentState {
  readonly name: string;
  readonly seq: number;
  readonly time: number;
  /** They are seldom needed, and so made only then. */
  readonly totals: () => Totals;
}

/** Gives the member's blocks of hours, and writes one for the hour in which it ended. */
async function rollUp(records: Records, { name: id, seq, head }: Member): Promise<blocks.Run[]> {
  const hours: blocks.Block[] = [];
  for (const track of [blocks.STREAMS.arrivals[2]!, blocks.STREAMS.completions[2]!]) {
    const all = blocks.blocksFor(track, blocks.fromRuns(head.blocks));
    const finer = all.filter((block) => block.track !== track);
    hours.push(...all.filter((block) => block.track === track));
    for (const start of new Set(finer.map((block) => periodStart(block.start, HOUR)))) {
      const within = finer.filter((block) => periodStart(block.start, HOUR) === start);
      const sum = new Sum(track.level);
      const names = within.flatMap((each) => blocks.namesOf(id, each));
      for await (const { rows } of records.each<object, blocks.BlockRow>('blocks', names)) {
        await runPaced(sum.addAll(rows));
      }
      const parts = await runPaced(inParts({}, (await runPaced(sum.finish())).rows()));
      const storeStart = periodStart(within[0]!.storeStart, HOUR);
      hours.push({ track, start, storeStart, revision: seq, parts: parts.length });
      await records.store.write({ blocks: blocks.recordsOf(id, hours.at(-1)!, parts) });
    }
  }
  return blocks.toRuns(hours);
}

/**
 * Plans a compaction of the replica as it is now, which can then run while that is read again. A member's
 * silence counts only up to `previousTurn`, because just after a rollback or a wipe all look silent.
 */
export function* planCompaction(replica: Replica, previousTurn: number) {
  const { archive, listing, records, storedArchive } = replica;
  const [now, isAnyLeaving] = [listing.time, archive.isAnyLeaving()];
  const members = [...replica.members.values()].sort((a, b) => a.head.time - b.head.time);
  const isAhead = ({ name, seq }: Member) => seq > archive.seqOf(name);
  const isOver = ({ head }: Member) =>
    hasEnded(head, previousTurn) && now - head.time >= ARCHIVE_AFTER;
  const due: Member[] = [];
  for (const member of members) {
    yield;
    const { name, head, lacks, totals } = member;
    const lacksArchived = replica.lacksArchived(name);
    if ([name, lacks, lacksArchived].some(records.isDamaged)) continue;
    const isUsing =
      isAnyLeaving && [...totals.rows.values()].some((row) => archive.isLeaving(row[1]));
    const needsTombstone =
      head.hasEvicted || lacksArchived || isUsing || archive.tombstones.get(name)?.ended;
    if (isOver(member) || (needsTombstone && isAhead(member) && !lacks)) due.push(member);
  }
  const compaction: Compaction = {
    ...{ archive, now, previousTurn, members, tombstones: new Map() },
    isWhole: !replica.unread(),
    staying: members.filter((member) => !isOver(member) || !due.includes(member)),
    gains: due
      .filter(isAhead)
      .map(({ name, totals }) => [totals, replica.archivedOf(name, totals)]),
  };
  const written: string[] = [];

  async function store(buckets: readonly number[], rows: Iterable<unknown>): Promise<string[]> {
    const parts = await runPaced(inParts({ buckets }, rows));
    const named = totalsBlocks(ARCHIVE_NAME, randomBytes(8).toString('hex'), parts);
    for (const block of named) await records.store.write({ blocks: [block] });
    written.push(...named.map(({ name }) => name));
    return named.map(({ name }) => name);
  }

  async function tombstoneOf(seq: number, time: number, { counters, buckets, rows }: Totals) {
    return { seq, time, counters, base: await store(buckets, rows.values()) };
  }

  /** `returning` is a state that the archive holds, to be given a new tombstone. False if it lost a race. */
  return async (returning?: SentState): Promise<boolean> => {
    if (due.length === 0 && !returning && !isAnyLeaving) return true;
    for (const member of due) {
      const { name, seq, head, totals } = member;
      const old = archive.tombstones.get(name);
      const own = isAhead(member) ? await tombstoneOf(seq, head.time, totals) : old!;
      // Rows that a state lacks may be in the archive, and must not be added again if it returns.
      const base = member.lacks ? [...(old?.base ?? []), ...own.base] : own.base;
      const ended = isOver(member) ? { at: now, blocks: await rollUp(records, member) } : undefined;
      compaction.tombstones.set(name, { ...own, base, isLasting: head.isLasting, ended });
    }
    if (returning) {
      const own = await tombstoneOf(returning.seq, returning.time, returning.totals());
      compaction.tombstones.set(returning.name, { ...own, ended: { at: now, blocks: [] } });
    }
    const { head, rows } = await runPaced(nextArchive(compaction));
    const base = await store(head.buckets, rows);
    const state = stateOf(ARCHIVE_NAME, (storedArchive?.seq ?? 0) + 1, { ...head, base });
    const { found } = await records.store.write({ requires: written, states: [state] });
    const hasWon = (found[0] ?? Infinity) < state.seq;
    if (!hasWon) await records.store.write({ removes: written });
    return hasWon;
  };
}
