// Makes the next archive: the one before, and what some members have counted since it last took them in.
import { DAY, HOUR, OTHER } from '@tallyring/core/internal';
import { ABSENCE } from '@tallyring/core/internal/query';
import { allBounds } from '../figures/lifetime.ts';
import { type Archived, type Totals, TotalsSum } from '../figures/totals.ts';
import { type Block, fromRuns, toRuns } from '../format/blocks.ts';
import { routeOf, seriesKey, seriesName } from '../format/encodings.ts';
import type { ArchiveRow, Tombstone } from '../format/state.ts';
import { type Archive, LEAVING } from '../replica/archive.ts';
import type { Member } from '../replica/member.ts';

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
function* evict(compaction: Compaction, { series }: TotalsSum, maxSeries: number) {
  const { archive, staying, now, isWhole } = compaction;
  const inUse = new Set<string>();
  for (const { totals } of staying) {
    for (const row of totals.rows.values()) inUse.add(row[1]);
    yield;
  }
  const evicted = new Map(archive.rows('evicted').map((row) => [row[1], row]));
  const left = new Map([...archive.left].filter(([, time]) => now - time < ABSENCE));
  for (const [key, time] of left) if (isWhole && time === LEAVING) left.set(key, now);
  let excess = new Set([...inUse, ...series.keys()]).size - maxSeries;
  for (const [key, total] of series) {
    if (!archive.isLeaving(key)) {
      if (excess <= 0 || inUse.has(key) || seriesName(key).route === OTHER) continue;
      left.set(key, LEAVING);
      excess--;
    }
    const bare = seriesKey({ ...seriesName(key), labels: {} });
    const [, , count = 0, start = Infinity] = evicted.get(bare) ?? [];
    const startTime = Math.min(start, total.sum().startTime);
    if (!archive.isLeaving(routeOf(key)))
      evicted.set(bare, ['evicted', bare, count + total.count, startTime]);
    yield void series.delete(key);
  }
  const routes = new Set([...inUse, ...series.keys()].map(routeOf));
  for (const key of evicted.keys())
    if (!routes.has(routeOf(key)) && evicted.delete(key)) left.set(routeOf(key), LEAVING);
  return [...evicted.values(), ...Array.from(left, (each): ArchiveRow => ['left', ...each])];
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
