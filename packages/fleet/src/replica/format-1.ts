// Reads what earlier releases store, or have stored, in format 1. It never writes there: running
// members of those releases keep their own records in order, and must find all that they expect.

import { HOUR, MINUTE, periodStart, SECOND } from '@tallyring/core/internal';
import { binOf, eachPaced, lifetimeBinOf, type Period } from '@tallyring/core/internal/query';
import { LifetimeSum } from '../figures/lifetime.ts';
import { Periods } from '../figures/periods.ts';
import { Windows } from '../figures/windows.ts';
import { fromSteps, packPeriods, seriesKey } from '../format/encodings.ts';
import {
  ARCHIVE,
  ARCHIVE_RECORD,
  type Completions,
  MEMBER,
  MEMBER_RECORD,
  type MemberHead,
  middleOfBin,
  type Row,
} from '../format/v1.ts';
import type { Records } from './records.ts';

interface Entry {
  readonly name: string;
  readonly seq: number;
  readonly kind: string;
}

/** What stands in for latencies over the last bucket, of which format 1 knows only the number. */
const OVER_LAST_BUCKET = 20 * SECOND;
/** Format 1 has no start times. */
export const UNKNOWN_START = 0;

/** By member, in the order of `seq`. At one `seq` a whole comes last, since it holds the most. */
function entriesOf(names: readonly string[]): Map<string, Entry[]> {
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

const periods = new Periods();

/** Format 1 keeps latencies in slices of ten cells. Each goes with its latest cell. */
function periodsOf([cells, slices]: Completions, cell: number, length: number): string {
  const at = (period: number): Period => periods.at(periodStart(period * cell, length));
  const latest = new Map<number, number>();
  periods.clear();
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
  return packPeriods(periods).toString('base64');
}

/** The archive and the members of format 1, added up. */
export class Format1 {
  readonly counters = { received: 0, overflowed: 0, dropped: 0 };
  readonly series = new Map<string, LifetimeSum>();
  readonly members = new Map<
    string,
    { seq: number; head: MemberHead; recent: Map<number, [count: number, errors: number]> }
  >();
  readonly windows: Windows | undefined;
  /** A record that cannot be read, without which the totals are short. */
  unreadable: string | undefined;
  #archive = 0;
  #folded = new Set<string>();
  #forgotten = -Infinity;
  readonly #records: Records;

  constructor(records: Records, withWindows: boolean) {
    this.#records = records;
    this.windows = withWindows ? new Windows() : undefined;
  }

  /** Adds the unread records. False if that cannot give the store's figures: then start over. */
  async follow(names: readonly string[], fromStart: boolean): Promise<boolean> {
    const records = this.#records;
    const { missed } = records;
    const archive = names.reduce(
      (most, name) => Math.max(most, Number(ARCHIVE_RECORD.exec(name)?.[1] ?? 0)),
      0,
    );
    const retry =
      this.unreadable &&
      (!names.includes(this.unreadable) || records.isWorthTrying(this.unreadable));
    if (!fromStart && (archive !== this.#archive || retry)) return false;
    if (archive !== this.#archive) await this.#addArchive(archive);
    for (const [id, entries] of entriesOf(names)) {
      if (this.#folded.has(id)) continue;
      const seq = this.members.get(id)?.seq;
      const unread =
        seq === undefined
          ? this.#chainOf(id, entries)
          : entries.filter((entry) => entry.seq > seq && entry.kind === 'change');
      const reached = unread[0]?.seq === (seq ?? 0) + 1 || entries.at(-1)!.seq <= (seq ?? 0);
      if (seq !== undefined && !reached && !this.unreadable) return false;
      await this.#addMember(id, unread);
    }
    return records.missed === missed;
  }

  async #addArchive(number: number): Promise<void> {
    const name = `archive.${number}`;
    const record = await this.#records.one(name, ARCHIVE);
    this.#archive = number;
    if (this.#records.isUnreadable(name)) this.unreadable = name;
    if (!record) return;
    this.#folded = new Set(record.head.folded.map(([id]) => id));
    this.#forgotten = record.head.forgotten ?? -Infinity;
    await eachPaced(record.rows, (row) => this.#add(row));
  }

  /** The newest sum of a member's changes, and every change after it, even past a gap. */
  #chainOf(id: string, entries: readonly Entry[]): Entry[] {
    const chain = entries.slice(
      Math.max(
        0,
        entries.findLastIndex(({ kind }) => kind !== 'change'),
      ),
    );
    const [first] = chain as [Entry];
    // A lone change is left by a member that then found its records gone, and sent it anew.
    if (first.kind === 'change' && chain.length === 1) return [];
    if (first.kind === 'change' || chain.at(-1)!.seq - first.seq >= chain.length) {
      this.#records.report(
        new Error(`A record of member ${id} is missing from ${this.#records.store.label}`),
      );
    }
    return chain;
  }

  async #addMember(id: string, entries: readonly Entry[]): Promise<void> {
    for await (const [{ seq, kind }, { head, rows }] of this.#records.each(entries, MEMBER)) {
      if (kind === 'totals' && head.time <= this.#forgotten) continue;
      const recent = this.members.get(id)?.recent ?? new Map();
      this.members.set(id, { seq, head, recent });
      await eachPaced(rows, (row) => this.#add(row, recent));
      for (const second of recent.keys())
        if (second * SECOND <= head.time - MINUTE) recent.delete(second);
    }
    this.unreadable ??= entries.find(({ name }) => this.#records.isUnreadable(name))?.name;
  }

  #add(row: Row, recent?: Map<number, [count: number, errors: number]>): void {
    if (row[0] === 'counters') {
      this.counters.received += row[1];
      this.counters.overflowed += row[2];
      this.counters.dropped += row[3];
    } else if (row[0] === 'arrivals') this.windows?.add(row);
    else if (row[0] === 'keys') {
      const [, window, source, revision, period, floor, keys] = row;
      const start = period * 10 * (window === '1m' ? SECOND : MINUTE);
      const entries = keys.map(
        ([key, count, error]) => [key, count, error, [0, 0, 0, 0], []] as const,
      );
      this.windows?.add(['keys', window, source, revision, start, floor, entries]);
    } else {
      const [, method, route, status] = row;
      const key = seriesKey({ method, route, status, labels: {} });
      if (row[0] === 'series') this.#addSeries(key, row[4], row[5], row[6]);
      else if (this.windows) {
        const [minute, hour] = [row[4], row[5]];
        this.windows.add([
          'history',
          key,
          periodsOf(minute, SECOND, SECOND),
          periodsOf(hour, MINUTE, MINUTE),
          periodsOf(hour, MINUTE, HOUR),
        ]);
        for (let at = 0, [cells] = minute; at < cells.length; at += 3) {
          const [count, errors] = recent?.get(cells[at]!) ?? [0, 0];
          const failed = status >= 500 && status <= 599;
          recent?.set(cells[at]!, [count + cells[at + 1]!, errors + (failed ? cells[at + 1]! : 0)]);
        }
      }
    }
  }

  /** Format 1 has no exponential histogram, so each bucket's count stands at that bucket's bound. */
  #addSeries(key: string, count: number, nanoseconds: string, buckets: readonly number[]): void {
    const sum = this.series.get(key) ?? new LifetimeSum();
    this.series.set(key, sum);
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
}
