// Reads format 2: an archive, a shared history, and for each member a log of full rows and deltas.
import { HOUR, periodStart } from '@tallyring/core/internal';
import { eachPaced } from '@tallyring/core/internal/query';
import type { TotalRow } from '../format/state.ts';
import { readEach, readOne } from './checks.ts';
import type { OldFleet } from './old-fleet.ts';
import type { From } from './old-windows.ts';
import {
  ARCHIVE,
  type Cut,
  HISTORY,
  MEMBER,
  MEMBER_RECORD,
  type MemberHead,
  PART,
  type Row,
  SHARED_RECORD,
  type TotalsHead,
} from './schema-2.ts';

/** Within this many records, a member wrote each of its figures in full. */
const CYCLE = 100;
const LONGEST_WINDOW = 61 * HOUR;
const ARRIVALS = 'arrivals';
/** Stands for a copy of all the totals of format 1. */
const FORMAT_1_ID = 'v1';

interface Entry {
  readonly name: string;
  readonly kind: string;
  readonly seq: number;
  /** A log's `seq` at which the member last began to write everything anew. */
  readonly epoch: number;
  /** The sum of a summary's counts. */
  readonly completed: number;
}

/** By member, in the order of `seq`. */
export function entriesOf(names: readonly string[]): Map<string, Entry[]> {
  const members = new Map<string, Entry[]>();
  for (const name of names) {
    const [, id, one, two, kind = ''] = MEMBER_RECORD.exec(name) ?? [];
    if (!id) continue;
    const [epoch, seq, completed] = (kind === 'log' ? [one, two, 0] : [0, one, two]).map(
      Number,
    ) as [number, number, number];
    const entry = { name, kind, seq, epoch, completed };
    if (!members.get(id)?.push(entry)) members.set(id, [entry]);
  }
  for (const entries of members.values())
    entries.sort((a, b) => a.seq - b.seq || a.completed - b.completed);
  return members;
}

function newest(names: readonly string[], wanted: 'archive' | 'history'): string | undefined {
  const number = names.reduce((most, name) => {
    const [, kind, number, part] = SHARED_RECORD.exec(name) ?? [];
    return kind === wanted && !part ? Math.max(most, Number(number)) : most;
  }, 0);
  return number > 0 ? `v2/${wanted}.${number}` : undefined;
}

const totalsIn = (rows: readonly Row[]) =>
  rows.flatMap((row) => (row[0] === 'total' ? [row.slice(0, 7) as TotalRow] : []));

/** Whether `row` is a later reading of the same member's series. Its sums may follow its count. */
function isAhead(row: TotalRow, known: TotalRow | undefined): boolean {
  if (row[2] !== known?.[2]) return row[2] > (known?.[2] ?? 0);
  return row[3] > known[3] || BigInt(row[4]) > BigInt(known[4]);
}

/**
 * Says which of a member's rows add to the windows, given in the order of `seq`. A figure starts at its
 * first full row, and from then on takes only deltas.
 */
function windowsFilter(entries: readonly Entry[], cut: Cut | undefined, now: number) {
  const logs = entries.filter(({ kind }) => kind === 'log');
  const last = logs.at(-1);
  const log = logs.filter(({ epoch }) => epoch === last?.epoch);
  const seq = cut?.[1] ?? (last ? 0 : entries.at(-1)!.seq);
  const startsAnew =
    last !== undefined && last.seq > seq && (log[0]!.seq > seq + 1 || last.epoch > seq);
  // The periods that were open when it was retired are in that record, and not in the history.
  const usesRetired = !startsAnew && (cut?.[2] ?? now) > now - LONGEST_WINDOW;
  const retired = entries.findLast(
    (entry) => usesRetired && entry.kind === 'retired' && entry.seq === seq,
  );
  // If a full row is not sure to come, deltas are better than nothing.
  const awaitsFull = startsAnew && log.length >= CYCLE;
  const started = new Map<string, number>(startsAnew ? [] : [[ARRIVALS, seq]]);

  return (entry: Entry, row: Row): boolean => {
    if (
      entry !== retired &&
      !(entry.kind === 'log' && entry.epoch === last!.epoch && entry.seq > seq)
    )
      return false;
    const isFull = row[0] === 'history' || row[0] === 'arrivals';
    if (entry === retired && row[0] === 'total') started.set(row[1], seq);
    if (!isFull && row[0] !== 'delta' && row[0] !== 'arrived') return true;
    const figure = typeof row[1] === 'string' ? row[1] : ARRIVALS;
    if (!started.has(figure) && (isFull || !awaitsFull))
      started.set(figure, entry.seq - Number(!isFull));
    const since = started.get(figure) ?? Infinity;
    return isFull ? since === entry.seq : since < entry.seq;
  };
}

/** Adds the member's windows, and gives its latest head and totals. */
async function readMember(
  fleet: OldFleet,
  entries: readonly Entry[],
  cut: Cut | undefined,
  now: number,
) {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const isWanted = windowsFilter(entries, cut, now);
  const series = new Map<string, TotalRow>();
  let latest: { seq: number; head: MemberHead; isRetired: boolean } | undefined;
  for await (const { name, head, rows } of readEach(fleet.records, [...byName.keys()], MEMBER)) {
    const entry = byName.get(name)!;
    const isRetired = entry.kind === 'retired' || (latest?.seq === entry.seq && latest.isRetired);
    latest = { seq: entry.seq, head, isRetired };
    const from: From = (length) =>
      Math.max(
        (head.after ?? -Infinity) + 1,
        cut && entry.kind === 'log' ? periodStart(cut[2], length) : -Infinity,
      );
    for (const row of totalsIn(rows)) if (isAhead(row, series.get(row[1]))) series.set(row[1], row);
    await eachPaced(
      rows,
      (row) => (row[0] === 'loop' || isWanted(entry, row)) && fleet.windows.add(row, from),
    );
  }
  return { ...latest, series };
}

/** Gives the copy that it has of format 1's totals, if there is one. */
export async function readFormat2(fleet: OldFleet, names: readonly string[], now: number) {
  const { records, windows } = fleet;
  const [archiveName, historyName] = [newest(names, 'archive'), newest(names, 'history')];
  const archive = archiveName ? await readOne(records, archiveName, ARCHIVE) : undefined;
  const history = historyName ? await readOne(records, historyName, HISTORY) : undefined;
  fleet.require(archiveName ? [archiveName] : []);
  if (archive) fleet.addTotals(archive.head, totalsIn(archive.rows));
  await eachPaced(archive?.rows ?? [], (row) => windows.add(row));
  const parts = history?.head.parts.filter((name) => names.includes(name)) ?? [];
  for await (const { rows } of readEach(records, parts, PART))
    await eachPaced(rows, (row) => windows.add(row));

  const archived = new Map(archive?.head.tombstones.map(([id, seq]) => [id, seq]));
  const cuts = new Map(history?.head.cuts.map((cut) => [cut[0], cut]));
  let copy: { seq: number; head: TotalsHead; rows: Iterable<TotalRow> } | undefined;
  for (const [id, all] of entriesOf(names)) {
    // An archived member's log is void: it went on under a new id. Of format 1, only the last copy counts.
    const entries =
      id === FORMAT_1_ID
        ? all.slice(-1)
        : all.filter(({ kind }) => !archived.has(id) || kind === 'retired');
    if (entries.length === 0) continue;
    const {
      seq = 0,
      head,
      isRetired,
      series,
    } = await readMember(fleet, entries, cuts.get(id), now);
    if (
      archived.has(id) ||
      (head && id !== FORMAT_1_ID && head.time <= (archive?.head.forgotten ?? -Infinity))
    )
      continue;
    const completed = [...series.values()].reduce((sum, row) => sum + row[2], 0);
    const lacking = (head?.completed ?? 0) - completed;
    const mayHoldMore = (entry: Entry) =>
      entry.seq > seq || (entry.kind === 'log' ? lacking > 0 : entry.completed > completed);
    fleet.require(entries.filter(mayHoldMore).map(({ name }) => name));
    if (!head) continue;
    if (lacking > 0 && !isRetired) {
      records.report(
        new Error(`${lacking} requests of member ${id} are missing from ${records.store.label}`),
      );
    }
    if (id === FORMAT_1_ID) {
      copy = { seq, head, rows: series.values() };
      continue;
    }
    fleet.addTotals(head, series.values());
    const {
      time,
      interval,
      exactWindow,
      labels,
      host,
      inFlight,
      threads,
      maxThreads,
      minute,
      pending,
    } = head;
    const presence =
      head.state === 'live' && !isRetired
        ? { host, inFlight, threads, maxThreads, minute, pending }
        : undefined;
    fleet.members.set(id, { seq, time, interval, exactWindow, labels, presence });
  }
  return copy;
}
