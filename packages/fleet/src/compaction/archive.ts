// The second step of compaction: members that were retired long ago are added to the archive, which
// keeps a tombstone for each. Only one process can create the next archive's name.
import { HOUR, runPaced, type Work } from '@tallyring/core/internal';
import { allBounds, LifetimeSum, type Total } from '../figures/lifetime.ts';
import { overflowOf } from '../figures/overflow.ts';
import { seriesName } from '../format/encodings.ts';
import { sharedName } from '../format/names.ts';
import { encode, type StoredRecord } from '../format/record.ts';
import { type ArchiveHead, type Counters, isKept, type Row, type Tombstone } from '../format/v2.ts';
import type { Archive } from '../replica/archive.ts';
import type { Member } from '../replica/member.ts';
import type { Replica } from '../replica/replica.ts';

const KEEP_RETIRED = 72 * HOUR;
/** Every reader holds the retired members' series. Past this many, they are kept for less time. */
const MAX_RETIRED_SERIES = 50_000;
/** What a member costs a reader besides its series, counted as series. */
const MEMBER_COST = 50;
export const KEEP_RETIRED_AT_LEAST = HOUR;
const KEEP_TOMBSTONES = 24 * HOUR;

/** Those that closed go first, since the others may only be cut off. */
function dueMembers({ catalog, totals }: Replica): Member[] {
  const retired = [...totals.members.values()]
    .filter(({ id, seq }) => catalog.of(id).retired(seq) && !totals.unreadable(id, catalog.of(id)))
    .sort(
      (a, b) =>
        Number(a.head.state === 'live') - Number(b.head.state === 'live') ||
        a.head.time - b.head.time,
    );
  let held = retired.reduce((sum, { series }) => sum + series.size + MEMBER_COST, 0);
  return retired.filter(({ retiredAt = Infinity, series }) => {
    const due =
      catalog.time - retiredAt >=
      (held > MAX_RETIRED_SERIES ? KEEP_RETIRED_AT_LEAST : KEEP_RETIRED);
    if (due) held -= series.size + MEMBER_COST;
    return due;
  });
}

function nextTombstones(archive: Archive, due: Member[], staying: Member[], now: number) {
  // Whoever last published by `forgotten` is taken to be archived, so it must stay behind all others.
  const limit = staying.reduce((least, { head }) => Math.min(least, head.time), Infinity);
  let { forgotten } = archive.head;
  const kept = archive.head.tombstones.filter(([, , time, archived]) => {
    if (now - archived < KEEP_TOMBSTONES || time >= limit) return true;
    forgotten = Math.max(forgotten ?? time, time);
    return false;
  });
  const added = due.map(({ id, seq, head }): Tombstone => [id, seq, head.time, now]);
  return { tombstones: [...kept, ...added], forgotten };
}

function* nextArchive(
  archive: Archive,
  due: Member[],
  staying: Member[],
  now: number,
): Work<StoredRecord<ArchiveHead, Row>> {
  const heads = [archive.head, ...due.map(({ head }) => head)];
  const buckets = allBounds(heads.map((head) => head.buckets));
  /** In the order of last use. */
  const series = new Map<string, Total>();
  function add(key: string, total: Total): void {
    const known = series.get(key);
    series.delete(key);
    series.set(
      key,
      (known ? new LifetimeSum().add(known) : new LifetimeSum()).add(total).total(key, buckets),
    );
  }
  for (const row of archive.rows) {
    if (row[0] === 'total') yield void add(row[1], { row, bounds: archive.head.buckets });
  }
  for (const member of due.toSorted((a, b) => a.head.time - b.head.time)) {
    for (const [key, total] of member.series) yield void add(key, total);
  }

  // The largest limit that any member has had, so that nobody's options cut another's series.
  const maxSeries = [...heads, ...staying.map(({ head }) => head)].reduce(
    (most, head) => Math.max(most, head.maxSeries),
    0,
  );
  const inUse = (key: string) => staying.some((member) => member.series.has(key));
  const latestFirst = [...series.keys()].reverse();
  const ranked = [...latestFirst.filter(inUse), ...latestFirst.filter((key) => !inUse(key))];
  const moves = yield* overflowOf(
    ranked.map((key) => ({ key, name: seriesName(key) })),
    maxSeries,
  );
  let moved = 0;
  for (const { from, to, isNewOverflow } of moves.filter((move) => !inUse(move.from)).reverse()) {
    const total = series.get(from) as Total;
    series.delete(from);
    if (isNewOverflow) moved += total.row[2];
    yield void add(to, total);
  }

  const sum = (counter: keyof Counters) =>
    heads.reduce((all, head) => all + (head[counter] ?? 0), 0);
  const kept = [...archive.rows, ...due.flatMap((member) => [...member.rows()])].filter(isKept);
  return {
    head: {
      received: sum('received'),
      overflowed: sum('overflowed') + moved,
      dropped: sum('dropped'),
      shed: sum('shed'),
      buckets,
      maxSeries,
      startTime: heads.reduce((least, head) => Math.min(least, head.startTime), Infinity),
      ...nextTombstones(archive, due, staying, now),
    },
    rows: [
      ...Array.from(series.values(), ({ row }) => row),
      ...kept.filter((row) => (row[2] ?? Infinity) > now),
    ],
  };
}

/** Tells whether the store may have changed. */
export async function archiveRetiredMembers(replica: Replica): Promise<boolean> {
  const { catalog, totals, records } = replica;
  const due = dueMembers(replica);
  // In doubt there may be a member that could not be read, which `forgotten` would pass over.
  if (due.length === 0 || !totals.inStep(catalog) || totals.doubt(catalog)) return false;
  const staying = [...totals.members.values()].filter((member) => !due.includes(member));
  const { head, rows } = await runPaced(nextArchive(totals.archive, due, staying, catalog.time));
  const name = sharedName('archive', catalog.newest('archive') + 1);
  await records.store.create(name, await encode(name, head, rows));
  return true;
}
