// The series of a fleet as one reader shows them: added up over members, and held to `maxSeries`.

import type { Work } from '@tallyring/core/internal';
import {
  type Exemplar,
  isTraceId,
  type Series,
  type SeriesName,
} from '@tallyring/core/internal/query';
import { LifetimeSum, type Total } from '../figures/lifetime.ts';
import { overflowOf } from '../figures/overflow.ts';
import type { Windows } from '../figures/windows.ts';
import { seriesName } from '../format/encodings.ts';
import type { StoredExemplar } from '../format/v2.ts';
import type { Archive } from './archive.ts';
import type { Member } from './member.ts';

interface Group {
  readonly key: string;
  readonly name: SeriesName;
  readonly totals: Total[];
  /** The keys under which its history is kept. */
  readonly keys: string[];
  /** When a member last had it in use. */
  used: number;
  startTime: number;
}

function groupOf(groups: Map<string, Group>, key: string): Group {
  let group = groups.get(key);
  if (!group) {
    group = {
      key,
      name: seriesName(key),
      totals: [],
      keys: [key],
      used: -Infinity,
      startTime: Infinity,
    };
    groups.set(key, group);
  }
  return group;
}

function* gather(archive: Archive, members: readonly Member[]): Work<Map<string, Group>> {
  const groups = new Map<string, Group>();
  function add(total: Total, used: number): void {
    const group = groupOf(groups, total.row[1]);
    group.totals.push(total);
    group.used = Math.max(group.used, used);
    group.startTime = Math.min(group.startTime, total.row[5]);
  }
  for (const [at, row] of archive.rows.entries()) {
    if (row[0] === 'total')
      add({ row, bounds: archive.head.buckets }, at - Number.MAX_SAFE_INTEGER);
    yield;
  }
  for (const { series, retiredAt = Number.MAX_SAFE_INTEGER } of members) {
    for (const total of series.values()) {
      add(total, retiredAt);
      yield;
    }
  }
  return groups;
}

/**
 * Keeps the series that were in use last, and of those the oldest, so that every process keeps the same
 * ones and a flood of new routes displaces none. Gives the number of completions that it moved.
 */
function* limit(groups: Map<string, Group>, maxSeries: number): Work<number> {
  if (groups.size <= maxSeries) return 0;
  const ranked = [...groups.values()].sort(
    (a, b) => b.used - a.used || a.startTime - b.startTime || (a.key < b.key ? -1 : 1),
  );
  let moved = 0;
  for (const { from, to, isNewOverflow } of yield* overflowOf(ranked, maxSeries)) {
    const { totals } = groupOf(groups, from);
    const other = groupOf(groups, to);
    groups.delete(from);
    other.keys.push(from);
    other.totals.push(...totals);
    if (isNewOverflow) for (const { row } of totals) moved += row[2];
    yield;
  }
  return moved;
}

function exemplarsBy(bounds: readonly number[], stored: readonly StoredExemplar[]) {
  const exemplars: (Exemplar | undefined)[] =
    stored.length > 0 ? [...bounds, Infinity].map(() => undefined) : [];
  for (const [traceId, seconds, time] of stored) {
    if (!isTraceId(traceId)) continue;
    const at = bounds.filter((bound) => bound < seconds).length;
    if (time >= (exemplars[at]?.time ?? time)) exemplars[at] = { traceId, seconds, time };
  }
  return exemplars;
}

/** Nothing in the result changes when the replica does. */
export function* fleetSeries(
  archive: Archive,
  members: readonly Member[],
  windows: readonly Windows[],
  options: { maxSeries: number; buckets: readonly number[]; labels: readonly string[] },
): Work<{ series: Series[]; labelNames: string[]; overflowed: number }> {
  const groups = yield* gather(archive, members);
  const overflowed = yield* limit(groups, options.maxSeries);
  const declared = new Set(options.labels);
  const found = new Set([...groups.values()].flatMap(({ name }) => Object.keys(name.labels)));
  const labelNames = [...declared, ...[...found].filter((label) => !declared.has(label)).sort()];
  const series: Series[] = [];
  for (const { name: stored, totals, keys } of groups.values()) {
    const values = new Map(Object.entries(stored.labels));
    const labels = Object.fromEntries(labelNames.map((label) => [label, values.get(label) ?? '']));
    const name = { ...stored, labels };
    const histories = windows.flatMap((each) =>
      keys.flatMap((key) => each.histories.get(key)?.reader() ?? []),
    );
    const exemplars = windows.flatMap((each) => each.exemplars.get(keys[0]!) ?? []);
    series.push({
      name,
      addHistory(tier, from, to, target) {
        for (const add of histories) add(tier, from, to, target);
      },
      lifetime() {
        const sum = totals.reduce((all, total) => all.add(total), new LifetimeSum());
        return {
          name,
          ...sum.figures(options.buckets),
          exemplars: exemplarsBy(options.buckets, exemplars),
        };
      },
    });
    yield;
  }
  return { series, labelNames, overflowed };
}
