// Reads format 1: an archive, and for each member a sum of its changes and the changes after that.
import { HOUR, isError, MINUTE, periodStart, SECOND } from '@tallyring/core/internal';
import {
  binOf,
  eachPaced,
  lifetimeBinOf,
  MAX_PACKED_BYTES,
  Period,
  pack,
} from '@tallyring/core/internal/query';
import { allBounds, LifetimeSum } from '../figures/lifetime.ts';
import { fromSteps, seriesKey } from '../format/encodings.ts';
import { readEach, readOne } from './checks.ts';
import type { OldFleet } from './old-fleet.ts';
import {
  ARCHIVE,
  ARCHIVE_RECORD,
  type Completions,
  MEMBER,
  MEMBER_RECORD,
  middleOfBin,
  type Row,
} from './schema-1.ts';

interface Entry {
  readonly name: string;
  readonly seq: number;
  readonly kind: string;
}

/** What stands in for latencies over the last bucket, of which format 1 knows only the number. */
const OVER_LAST_BUCKET = 20 * SECOND;
/** Format 1 has no start times. */
const UNKNOWN_START = 0;

/** By member, in the order of `seq`. At one `seq` a whole comes last, since it holds the most. */
export function entriesOf(names: readonly string[]): Map<string, Entry[]> {
  const members = new Map<string, Entry[]>();
  for (const name of names) {
    const [, id, seq, kind = ''] = MEMBER_RECORD.exec(name) ?? [];
    if (id && !members.has(id)) members.set(id, []);
    if (id) members.get(id)?.push({ name, seq: Number(seq), kind });
  }
  for (const entries of members.values())
    entries.sort((a, b) => a.seq - b.seq || (a.kind < b.kind ? -1 : 1));
  return members;
}

const packed = Buffer.alloc(MAX_PACKED_BYTES);

/** Format 1 keeps latencies in slices of ten cells. Each goes with its latest cell. */
function periodsOf([cells, slices]: Completions, cell: number, length: number): string {
  const periods = new Map<number, Period>();
  function at(period: number): Period {
    const start = periodStart(period * cell, length);
    if (!periods.has(start)) periods.set(start, new Period());
    return periods.get(start)!;
  }
  const latest = new Map<number, number>();
  for (let index = 0; index < cells.length; index += 3) {
    const period = cells[index]!;
    at(period).count += cells[index + 1]!;
    at(period).bytes += cells[index + 2]!;
    const slice = Math.floor(period / 10);
    latest.set(slice, Math.max(period, latest.get(slice) ?? period));
  }
  for (const [slice, sum, min, max, steps] of slices) {
    const period = at(latest.get(slice) ?? slice * 10);
    const pairs = fromSteps(steps);
    period.sum += sum;
    period.min = Math.min(period.min, min);
    period.max = Math.max(period.max, max);
    for (let index = 0; index < pairs.length; index += 2) {
      const latency = Math.min(max, Math.max(min, middleOfBin(pairs[index]!)));
      period.latencies.add(binOf(latency), Math.min(pairs[index + 1]!, 2 ** 40));
    }
  }
  const parts = Array.from(periods, ([start, period]) =>
    Buffer.from(packed.subarray(0, pack(period, start, packed, 0))),
  );
  return Buffer.concat(parts).toString('base64');
}

/** Format 1 has no exponential histogram, so each bucket's count stands at that bucket's bound. */
function addSeries(
  sum: LifetimeSum,
  count: number,
  nanoseconds: string,
  buckets: readonly number[],
) {
  sum.count += count;
  sum.nanoseconds += BigInt(nanoseconds);
  sum.startTime = UNKNOWN_START;
  let rest = count;
  for (let at = 0; at < buckets.length; at += 2) {
    sum.addToBucket(buckets[at]!, buckets[at + 1]!);
    sum.exponential.add(lifetimeBinOf(binOf(buckets[at]! * SECOND)), buckets[at + 1]!);
    rest -= buckets[at + 1]!;
  }
  if (rest > 0) sum.exponential.add(lifetimeBinOf(binOf(OVER_LAST_BUCKET)), rest);
}

/** The newest sum of a member's changes, and every change after it, even past a gap. */
function chainOf({ records }: OldFleet, id: string, entries: readonly Entry[]): Entry[] {
  const chain = entries.slice(
    Math.max(
      0,
      entries.findLastIndex(({ kind }) => kind !== 'change'),
    ),
  );
  const [oldest] = chain as [Entry];
  // A lone change is left by a member that then found its records gone, and sent it anew.
  if (oldest.kind === 'change' && chain.length === 1) return [];
  if (oldest.kind === 'change' || chain.at(-1)!.seq - oldest.seq >= chain.length) {
    records.report(new Error(`A record of member ${id} is missing from ${records.store.label}`));
  }
  return chain;
}

/** Adds the windows and the members. Gives the totals, whose `seq` is the sum of their counts. */
export async function readFormat1(fleet: OldFleet, names: readonly string[]) {
  const { records, windows } = fleet;
  const counters = { received: 0, overflowed: 0, dropped: 0 };
  const series = new Map<string, LifetimeSum>();

  /** `onSecond` is given each second's completions. */
  function add(row: Row, onSecond?: (second: number, count: number, status: number) => void): void {
    if (row[0] === 'counters') {
      counters.received += row[1];
      counters.overflowed += row[2];
      counters.dropped += row[3];
    } else if (row[0] === 'arrivals') windows.add(row);
    else if (row[0] === 'keys') {
      const [, window, source, revision, period, floor, keys] = row;
      const start = period * 10 * (window === '1m' ? SECOND : MINUTE);
      const entries = keys.map(
        ([key, count, error]) => [key, count, error, [0, 0, 0, 0], []] as const,
      );
      windows.add(['keys', window, source, revision, start, floor, entries]);
    } else {
      const [, method, route, status] = row;
      const key = seriesKey({ method, route, status, labels: {} });
      if (row[0] === 'series') {
        if (!series.has(key)) series.set(key, new LifetimeSum());
        addSeries(series.get(key)!, row[4], row[5], row[6]);
        return;
      }
      const [minute, hour] = [row[4], row[5]];
      windows.add([
        'history',
        key,
        periodsOf(minute, SECOND, SECOND),
        periodsOf(hour, MINUTE, MINUTE),
        periodsOf(hour, MINUTE, HOUR),
      ]);
      for (let at = 0, [cells] = minute; at < cells.length; at += 3)
        onSecond?.(cells[at]! * SECOND, cells[at + 1]!, status);
    }
  }

  const number = names.reduce(
    (most, name) => Math.max(most, Number(ARCHIVE_RECORD.exec(name)?.[1] ?? 0)),
    0,
  );
  const archive = number > 0 ? await readOne(records, `archive.${number}`, ARCHIVE) : undefined;
  fleet.require([`archive.${number}`]);
  await eachPaced(archive?.rows ?? [], (row) => add(row));
  const archived = new Set(archive?.head.folded.map(([id]) => id));

  for (const [id, entries] of entriesOf(names)) {
    const chain = new Map(
      archived.has(id) ? [] : chainOf(fleet, id, entries).map((entry) => [entry.name, entry]),
    );
    let seconds: [second: number, count: number, status: number][] = [];
    for await (const { name, head, rows } of readEach(records, [...chain.keys()], MEMBER)) {
      const { seq, kind } = chain.get(name)!;
      if (kind === 'totals' && head.time <= (archive?.head.forgotten ?? -Infinity)) continue;
      await eachPaced(rows, (row) => add(row, (...second) => seconds.push(second)));
      const { time, interval, host, inFlight, threads, maxThreads } = head;
      seconds = seconds.filter(([second]) => second > time - MINUTE);
      const sum = (some: typeof seconds) => some.reduce((all, [, count]) => all + count, 0);
      const minute = [
        sum(seconds),
        sum(seconds.filter(([, , status]) => isError(status))),
        null,
      ] as const;
      const presence = { host, inFlight, threads, maxThreads, minute, pending: [] };
      fleet.members.set(id, {
        seq,
        time,
        interval,
        presence: head.state === 'live' ? presence : undefined,
      });
    }
    fleet.require([...chain.keys()]);
  }

  const buckets = allBounds(Array.from(series.values(), (sum) => sum.buckets.keys()));
  const rows = Array.from(series, ([key, sum]) => sum.row(key, buckets));
  const head = { ...counters, buckets, maxSeries: series.size, startTime: UNKNOWN_START };
  return { seq: rows.reduce((sum, row) => sum + row[2], counters.received), head, rows };
}
