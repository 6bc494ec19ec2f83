// Folds silent members into the archive. Any member may do it, several at once, and die at any step:
//
//   1. Seal: take the name of the member's next change, so that it cannot add to what is folded.
//   2. Fold: create the next archive, with a tombstone for each. Only one creator gets that name.
//   3. Sweep: every read removes the records that the store's newest archive has a tombstone for.
import { HOUR, MINUTE } from '@tallyring/core/internal';
import { earliestViewTime } from './figures/windows.ts';
import { archiveName, entryOf } from './format/names.ts';
import { encode } from './format/record.ts';
import type { ArchiveHead, MemberHead, Tombstone } from './format/schema.ts';
import type { Link } from './link.ts';
import { type Catalog, endOf } from './read/catalog.ts';
import type { Settings } from './read/ledger.ts';
import { Merged } from './read/merged.ts';
import { Outdated } from './read/records.ts';
import type { Replica } from './read/replica.ts';

export const FOLD_AFTER = 5 * MINUTE;
/** A copy may be far behind its member, which therefore gets longer to come back. */
const FOLD_COPY_AFTER = HOUR;
const KEEP_TOMBSTONES = 72 * HOUR;
const MAX_TOMBSTONES = 10_000;

function isSilent({ time, interval, restored = -Infinity }: MemberHead, now: number): boolean {
  return now - time >= Math.max(FOLD_AFTER, 3 * interval) && now - restored >= FOLD_COPY_AFTER;
}

/** The silent members that the store has just as they were read. */
function silentMembers({ members }: Merged, catalog: Catalog) {
  return [...members].flatMap(([id, { head, seq, sealed }]) => {
    if (!isSilent(head, catalog.time) || catalog.damaged.has(id)) return [];
    const chain = catalog.shelves.get(id)?.chain();
    const ended = sealed || head.state === 'closed';
    return chain && endOf(chain).seq === seq + Number(sealed) ? [{ head, chain, ended }] : [];
  });
}

async function seal(link: Link, { merged, catalog }: Replica): Promise<boolean> {
  const open = silentMembers(merged, catalog).filter(({ ended }) => !ended);
  for (const { head, chain } of open) {
    const last = endOf(chain);
    const { name } = entryOf(last.id, last.seq + 1, 'change');
    await link.create(name, await encode(name, { ...head, state: 'sealed' }, []), last.name);
  }
  return open.length > 0;
}

function nextHead({ archive, members }: Merged, catalog: Catalog): ArchiveHead {
  const added = Array.from(members, ([id, { seq, head }]): Tombstone => [id, seq, head.time]);
  const newestFirst = [...archive.folded.values(), ...added].sort((a, b) => b[2] - a[2]);
  let { forgotten } = archive;
  const folded = newestFirst.filter(([id, , time], rank) => {
    const recent = catalog.time - time < KEEP_TOMBSTONES && rank < MAX_TOMBSTONES;
    // Without its tombstone, what is not yet swept would be counted again.
    if (recent || catalog.shelves.has(id)) return true;
    forgotten = Math.max(forgotten, time);
    return false;
  });
  return { folded, forgotten: forgotten === -Infinity ? null : forgotten };
}

async function fold(link: Link, replica: Replica, settings: Settings): Promise<boolean> {
  const { merged: current, catalog, records } = replica;
  const ended = silentMembers(current, catalog).filter((member) => member.ended);
  if (ended.length === 0) return false;
  const next = await Merged.from(records, 0, current.archive);
  const entries = ended.flatMap(({ chain }) => chain);
  await next.add(records, entries);

  const { totals, windows } = next.figures;
  const inUse = new Set<string>();
  let longestInterval = 0;
  for (const [id, member] of current.members) {
    if (next.members.has(id)) totals.touch(member.totals.keys());
    else {
      for (const key of member.totals.keys()) inUse.add(key);
      longestInterval = Math.max(longestInterval, member.head.interval);
    }
  }
  totals.retire(settings.maxSeries, inUse);
  totals.coarsen(settings.buckets);
  windows.age(earliestViewTime(catalog.time, longestInterval), settings.exactWindow);
  const name = archiveName(next.archive.number + 1);
  await link.create(name, await encode(name, nextHead(next, catalog), next.figures.rows()));
  return true;
}

/** Whether the store's newest archive is the one that the replica has. */
function inStep({ catalog, merged }: Replica): boolean {
  return !catalog.archiveDamaged && catalog.newestArchive === merged.archive.number;
}

export async function foldSilentMembers(link: Link, replica: Replica, settings: Settings) {
  await replica.refresh();
  if (inStep(replica) && (await seal(link, replica))) await replica.refresh();
  if (inStep(replica) && (await fold(link, replica, settings).catch(unlessOutdated))) {
    await replica.refresh();
  }
}

/** Another member has folded and swept them first. */
function unlessOutdated(error: unknown): false {
  if (error instanceof Outdated) return false;
  throw error;
}
