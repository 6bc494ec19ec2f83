// The first step of compaction: a silent member's log becomes one `retired` record.
//
// Its totals stay its own, so a member that was only cut off, or of which a rollback left an old state,
// simply goes on. Its closed periods move to the shared history, up to a cut. The periods that were open
// stay in the retired record, where a later log of the member replaces them. Any process may do this,
// several at once, and die at any step: the one that creates the next history's name has done it.
import { randomBytes } from 'node:crypto';
import { MINUTE, runPaced } from '@tallyring/core/internal';
import { eachPaced } from '@tallyring/core/internal/query';
import { earliestViewTime, LONGEST_REACH, type Windows } from '../figures/windows.ts';
import { partName, sharedName } from '../format/names.ts';
import { Draft, encode, RECORD_LENGTH } from '../format/record.ts';
import type { Cut } from '../format/v2.ts';
import { Follower } from '../replica/follower.ts';
import type { Member } from '../replica/member.ts';
import type { Replica } from '../replica/replica.ts';
import type { StoreClient } from '../store/client.ts';

export const RETIRE_AFTER = 5 * MINUTE;

function isDue(
  { id, seq, head, lostAt = -Infinity }: Member,
  { catalog, history, totals }: Replica,
): boolean {
  const files = catalog.of(id);
  const silence = catalog.time - Math.max(head.time, lostAt);
  if (silence < Math.max(RETIRE_AFTER, 3 * head.interval) || totals.unreadable(id, files))
    return false;
  return !files.retired(seq) || (files.log.at(-1)?.seq ?? 0) > (history.cuts.get(id)?.[1] ?? 0);
}

type Write = (name: string, bytes: Uint8Array) => Promise<void>;

/** Each record follows the one before, so after a rollback halfway none that relies on it is stored. */
function inSequence(store: StoreClient): Write {
  let previous: string | undefined;
  return async (name, bytes) => {
    await store.create(name, bytes, previous);
    previous = name;
  };
}

async function writeParts(write: Write, number: number, windows: Windows): Promise<string[]> {
  const writer = randomBytes(4).toString('hex');
  const names: string[] = [];
  const [rows, draft] = [windows.rows(), new Draft()];
  for (let next = rows.next(); !next.done; ) {
    draft.clear();
    function* fill() {
      for (; !next.done && draft.length < RECORD_LENGTH; next = rows.next())
        yield void draft.add(next.value);
    }
    await runPaced(fill());
    const name = partName(number, writer, names.length);
    await write(name, draft.finish(name, {}));
    names.push(name);
  }
  return names;
}

/** Tells whether the store may have changed. */
export async function retireSilentMembers(replica: Replica): Promise<boolean> {
  const { catalog, history, records, totals } = replica;
  const due = [...totals.members.values()].filter((member) => isDue(member, replica));
  if (due.length === 0 || history.number !== catalog.newest('history')) return false;
  const { missed, store } = records;
  const write = inSequence(store);
  const shared = new Follower(records, totals);
  const listed = history.head.parts.filter((name) =>
    catalog.shared.some((entry) => entry.name === name),
  );
  if (!(await shared.addHistory({ cuts: [], parts: listed }))) return true;
  const isNeeded = ([id, , time]: Cut) =>
    catalog.time - time < LONGEST_REACH || catalog.of(id).log.length > 0;
  const cuts = new Map(history.head.cuts.filter(isNeeded).map((cut) => [cut[0], cut]));

  for (const member of due) {
    const { id, seq } = member;
    const own = new Follower(records, totals);
    const reached = await own.addMember(id, catalog, history.cuts.get(id));
    // Another process is doing the same, and has begun to remove the log.
    if (records.missed !== missed) return true;
    // Only as far as its log goes. A copy of its totals may go further, and has no windows.
    const time = Math.max(reached ?? 0, history.cuts.get(id)?.[2] ?? 0);
    await eachPaced(own.windows.rows(time), (row) => shared.windows.add(row));
    await write(...(await member.summary('retired', catalog.time, own.windows.periodRows(time))));
    cuts.set(id, [id, seq, time]);
    if (member.lacking === 0) continue;
    records.report(
      new Error(
        `${member.lacking} requests of member ${id} are missing from ${store.label}, which is compacted without them`,
      ),
    );
  }

  const heads = Array.from(totals.members.values(), ({ head }) => head);
  const interval = replica.running().reduce((most, [, each]) => Math.max(most, each.interval), 0);
  const exactWindow = heads.reduce((most, head) => Math.max(most, head.exactWindow), 1);
  await runPaced(shared.windows.age(earliestViewTime(catalog.time, interval), exactWindow));
  const number = history.number + 1;
  const name = sharedName('history', number);
  const parts = await writeParts(write, number, shared.windows);
  await write(name, await encode(name, { cuts: [...cuts.values()], parts }, []));
  return true;
}
