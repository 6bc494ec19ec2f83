// Makes the next archive: the one before, and what some members have counted since it last took them in.
import { DAY, HOUR, OTHER } from '@tallyring/core/internal';
import { allBounds } from '../figures/lifetime.ts';
import { type Archived, type Totals, TotalsSum } from '../figures/totals.ts';
import { type Block, fromRuns, toRuns } from '../format/blocks.ts';
import { seriesKey, seriesName } from '../format/encodings.ts';
import type { ArchiveRow, Tombstone } from '../format/state.ts';
import type { Archive } from '../replica/archive.ts';
import type { Member } from '../replica/member.ts';
import { ABSENCE } from '../replica/series.ts';

/** Longer than the longest window, whose blocks a tombstone lists. */
const KEEP_TOMBSTONES = 3 * DAY;

export interface Compaction {
  readonly archive: Archive;
  readonly now: number;
  readonly previousTurn: number;
  /** False if a state may have been missed. */
  readonly isWhole: boolean;
  /** All that have a state. */
  readonly members: readonly Member[];
  /** Those that go on having one. */
  readonly staying: readonly Member[];
  /** Oldest first: a member's totals, and what the archive has of them already. */
  readonly gains: [totals: Totals, before: Archived | undefined][];
  readonly tombstones: Map<string, Tombstone>;
}

const routeOf = (key: string) => key.replace(/ \d+ (\S*).*/s, ' $1');

function* nextTombstones(compaction: Compaction) {
  const { archive, tombstones, staying, now, previousTurn, isWhole } = compaction;
  const ids = new Set([...staying.map(({ name }) => name), ...tombstones.keys()]);
  // Whoever last published by `forgotten` is taken to be archived, so it must stay behind all others.
  const limit = staying.reduce((least, { head }) => Math.min(least, head.time), Infinity);
  const isRead = ({ track, storeStart }: Block) => now - storeStart < track.window + 2 * HOUR;
  let { forgotten } = archive.head;
  const rows: ArchiveRow[] = [];
  for (const [id, tombstone] of new Map([...archive.tombstones, ...tombstones])) {
    yield;
    const isGone = isWhole && !ids.has(id);
    const { time, isLasting, ended = isGone ? { at: now, blocks: [] } : undefined } = tombstone;
    if (isGone && !isLasting && previousTurn - ended!.at >= KEEP_TOMBSTONES && time < limit) {
      forgotten = Math.max(forgotten ?? time, time);
      continue;
    }
    const kept = ended && { at: ended.at, blocks: toRuns(fromRuns(ended.blocks).filter(isRead)) };
    rows.push(['tombstone', id, { ...tombstone, ended: kept }]);
  }
  return { rows, forgotten };
}

/**
 * Past `maxSeries`, the series that no member has leave whole, the longest unused first. A route keeps
 * their counts for as long as it has any series, so that its count of errors does not fall.
 */
function* evict({ archive, staying, now }: Compaction, { series }: TotalsSum, maxSeries: number) {
  const inUse = new Set<string>();
  for (const { totals } of staying) {
    for (const row of totals.rows.values()) inUse.add(row[1]);
    yield;
  }
  const evicted = new Map(archive.rows('evicted').map((row) => [row[1], row]));
  const rows: ArchiveRow[] = archive.rows('left').filter(([, , time]) => now - time < ABSENCE);
  let excess = new Set([...inUse, ...series.keys()]).size - maxSeries;
  for (const [key, total] of series) {
    const name = excess > 0 && !inUse.has(key) && seriesName(key);
    if (!name || name.route === OTHER) continue;
    const bare = seriesKey({ ...name, labels: {} });
    const [, , count = 0, start = Infinity] = evicted.get(bare) ?? [];
    const startTime = Math.min(start, total.sum().startTime);
    evicted.set(bare, ['evicted', bare, count + total.count, startTime]);
    rows.push(['left', key, now]);
    series.delete(key);
    yield void excess--;
  }
  const routes = new Set([...inUse, ...series.keys()].map(routeOf));
  return [...rows, ...[...evicted.values()].filter(([, key]) => routes.has(routeOf(key)))];
}

/** The head lacks the names of the blocks that are to hold the rows. */
export function* nextArchive(compaction: Compaction) {
  const { archive, gains, members, now } = compaction;
  const sum = new TotalsSum();
  yield* sum.add(archive.totals);
  for (const gain of gains) yield* sum.add(...gain);
  const heads = [archive.head, ...members.flatMap(({ head }) => (head.collector ? [] : [head]))];
  // The largest that any member has had, so that nobody's options cut another's series.
  const maxSeries = heads.reduce((most, head) => Math.max(most, head.maxSeries), 0);
  const startTime = heads.reduce((least, head) => Math.min(least, head.startTime), now);
  const buckets = allBounds(heads.map((head) => head.buckets));
  const { rows, forgotten } = yield* nextTombstones(compaction);
  const left = yield* evict(compaction, sum, maxSeries);
  for (const [key, total] of sum.series) yield void rows.push(total.sum().row(key, buckets));
  const [{ counters }, number] = [sum, archive.head.number + 1];
  const head = { number, time: now, startTime, counters, buckets, maxSeries, forgotten };
  return { head, rows: [...rows, ...left] };
}
