// Turns all that formats 1 and 2 hold into one member of format 3. Its `seq` is the sum of its counts, so a
// later import replaces an earlier one, and a repeated one changes nothing.
import { HOUR, isError, SECOND, type Work } from '@tallyring/core/internal';
import { hasOther } from '@tallyring/core/internal/query';
import { allBounds, LifetimeSum } from '../figures/lifetime.ts';
import { TotalsSum } from '../figures/totals.ts';
import { type Block, recordsOf, toRuns } from '../format/blocks.ts';
import { seriesName } from '../format/encodings.ts';
import { inParts, type StoredRecord, stateOf } from '../format/record.ts';
import { NO_SERIES, type StateHead, type TotalRow, totalsBlocks } from '../format/state.ts';
import type { Named, StateChange } from '../store/store.ts';
import type { OldFleet } from './old-fleet.ts';

const ID = '0-0000000000000000';

export interface Imported {
  readonly seq: number;
  readonly buckets: readonly number[];
}

/** Old members move counts to `(other)` as they compact. That must not make a series fall, nor `(other)` rise. */
function* rowsAfter(
  earlier: StoredRecord<Imported, TotalRow> | undefined,
  fleet: OldFleet,
  sum: TotalsSum,
  buckets: readonly number[],
): Work<TotalRow[]> {
  const before = new Map(earlier?.rows.map((row) => [row[1], row]));
  const hasMoved = [...before].some(([key, row]) => row[2] > (sum.series.get(key)?.count ?? 0));
  const rows: TotalRow[] = [];
  for (const key of new Set([...before.keys(), ...sum.series.keys()])) {
    yield;
    const [old, now] = [before.get(key), sum.series.get(key)];
    const isNewer = now && now.count > (old?.[2] ?? 0) && !(hasMoved && hasOther(seriesName(key)));
    const lifetime = isNewer
      ? now.sum()
      : old && new LifetimeSum().add({ row: old, bounds: earlier!.head.buckets });
    if (!lifetime) continue;
    lifetime.startTime = old?.[5] ?? lifetime.startTime;
    const row = lifetime.row(key, buckets);
    const exemplars = fleet.windows.exemplars.get(key);
    if (exemplars) row.push([...exemplars.values()]);
    rows.push(row);
  }
  return rows;
}

/** Blocks are to be stored before states. It has neither if the old records hold less than `earlier` did. */
export function* convert(
  fleet: OldFleet,
  earlier: StoredRecord<Imported, TotalRow> | undefined,
  now: number,
) {
  const sum = new TotalsSum();
  for (const totals of fleet.totals) yield* sum.add(totals);
  const counters = { received: 0, ...sum.counters, completed: 0, errors: 0 };
  for (const [key, { count }] of sum.series) {
    counters.completed += count;
    if (isError(seriesName(key).status)) counters.errors += count;
  }
  const seq = Math.min(Number.MAX_SAFE_INTEGER, 1 + counters.received + counters.completed);
  const blocks: Named[] = [];
  const states: (StateChange & Named)[] = [];
  if (earlier && seq < earlier.head.seq) return { ...earlier, blocks, states };

  const members = [...fleet.members.values()].sort((a, b) => a.time - b.time);
  const time = Math.min(now, members.at(-1)?.time ?? now);
  const exactWindow = members.reduce(
    (most, each) => Math.max(most, each.exactWindow ?? 1),
    60 * SECOND,
  );
  const listed: Block[] = [];
  for (const { track, start, sum: period } of yield* fleet.windows.blocks(now, exactWindow)) {
    const parts = yield* inParts({}, period.rows());
    const block = { track, start, storeStart: start, revision: seq, parts: parts.length };
    if (parts.length > 0) listed.push(block);
    blocks.push(...recordsOf(ID, block, parts));
  }
  const buckets = allBounds([
    earlier?.head.buckets ?? [],
    ...fleet.totals.map((each) => each.buckets),
  ]);
  const rows = yield* rowsAfter(earlier, fleet, sum, buckets);
  const base = totalsBlocks(ID, seq, yield* inParts({ buckets }, rows));
  blocks.push(...base);
  const head: StateHead = {
    time,
    interval: SECOND,
    startTime: fleet.totals.reduce((least, { startTime }) => Math.min(least, startTime), time),
    counters,
    exactWindow,
    maxSeries: fleet.totals.reduce((most, { maxSeries }) => Math.max(most, maxSeries), 0),
    buckets,
    labels: members.at(-1)?.labels ?? [],
    base: base.map(({ name }) => name),
    blocks: toRuns(listed),
    isLasting: true,
  };
  states.push(stateOf(ID, seq, head));
  // Old members show in `health()`, and turn stale, since their figures stand still until they have ended.
  for (const [id, { seq, time, interval, presence }] of fleet.members) {
    const head: StateHead = {
      ...NO_SERIES,
      time,
      startTime: time,
      interval,
      counters: {},
      presence,
    };
    if (now - time < HOUR) states.push(stateOf(id, seq, head));
  }
  return { blocks, states, head: { seq, buckets }, rows };
}
