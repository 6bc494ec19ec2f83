// Adds up the windows of the whole store: the shared history, and what each member's records add to it.
//
// A log holds each figure in full once a cycle, and its deltas in between. So a figure starts at the
// first full row that is read, and from then on takes only deltas. Windows are sums, from which one
// member cannot be taken out again: where a log does not go on from what was read, all starts over.

import { periodStart } from '@tallyring/core/internal';
import { eachPaced } from '@tallyring/core/internal/query';
import { type From, LONGEST_REACH, Windows } from '../figures/windows.ts';
import type { LogEntry } from '../format/names.ts';
import {
  type Cut,
  CYCLE,
  type HistoryHead,
  MEMBER,
  type MemberRecord,
  PART,
  type Row,
} from '../format/v2.ts';
import type { Catalog, MemberFiles } from './catalog.ts';
import type { Records } from './records.ts';
import type { Totals } from './totals.ts';

/** How far one member's log has been added. */
interface Position {
  readonly epoch: number;
  seq: number;
  /** Of the latest log record that has been added. */
  time?: number;
  /** A record that could not be read. Once it is mended or gone, the log has what it held. */
  skipped?: string | undefined;
  /** By figure: the record from which it has been taken in full. */
  readonly started: Map<string, number>;
  /** Whether every figure's full row is sure to come. If not, deltas are better than nothing. */
  readonly awaitsFull: boolean;
}

const ARRIVALS = 'arrivals';

function isNew(row: Row, seq: number, { started, awaitsFull }: Position): boolean {
  const full = row[0] === 'history' || row[0] === 'arrivals';
  if (!full && row[0] !== 'delta' && row[0] !== 'arrived') return true;
  const figure = typeof row[1] === 'string' ? row[1] : ARRIVALS;
  if (!started.has(figure) && (full || !awaitsFull)) started.set(figure, full ? seq : seq - 1);
  const since = started.get(figure) ?? Infinity;
  return full ? since === seq : since < seq;
}

const memberIds = (catalog: Catalog, cuts: ReadonlyMap<string, Cut>) => [
  ...new Set([...cuts.keys(), ...catalog.members.keys()]),
];

export class Follower {
  readonly windows = new Windows();
  readonly #records: Records;
  readonly #totals: Totals;
  readonly #positions = new Map<string, Position>();

  /** `totals` is given each record that is read, so that none is fetched twice. */
  constructor(records: Records, totals: Totals) {
    this.#records = records;
    this.#totals = totals;
  }

  /** Tells whether none of the history's parts had gone. */
  async addHistory({ parts }: HistoryHead): Promise<boolean> {
    const { missed } = this.#records;
    for await (const [, { rows }] of this.#records.each(
      parts.map((name) => ({ name })),
      PART,
    )) {
      await eachPaced(rows, (row) => this.windows.add(row));
    }
    return this.#records.missed === missed;
  }

  /** Whether adding the unread records would give the store's windows. */
  canFollow(catalog: Catalog, cuts: ReadonlyMap<string, Cut>): boolean {
    for (const [id, seq] of cuts.values())
      if (seq > (this.#positions.get(id)?.seq ?? 0)) return false;
    for (const [id, files] of catalog.members) {
      const position = this.#positions.get(id);
      if (position?.skipped && !this.#records.isUnreadable(position.skipped)) return false;
      const next = position && files.epoch().find(({ seq }) => seq > position.seq);
      if (next && (next.epoch !== position.epoch || next.seq !== position.seq + 1)) return false;
    }
    return true;
  }

  /** The names of the log records that `follow` would read. */
  unread(catalog: Catalog, cuts: ReadonlyMap<string, Cut>): string[] {
    return memberIds(catalog, cuts).flatMap((id) => {
      const read = this.#positions.get(id)?.seq ?? cuts.get(id)?.[1] ?? 0;
      return catalog
        .of(id)
        .epoch()
        .flatMap(({ name, seq }) => (seq > read ? [name] : []));
    });
  }

  async follow(catalog: Catalog, cuts: ReadonlyMap<string, Cut>): Promise<void> {
    await this.#records.expecting(this.unread(catalog, cuts), async () => {
      for (const id of memberIds(catalog, cuts)) await this.addMember(id, catalog, cuts.get(id));
    });
    for (const id of this.#positions.keys()) {
      const known = cuts.has(id) || catalog.members.has(id) || this.#totals.members.has(id);
      if (!known) this.#positions.delete(id);
    }
  }

  /**
   * Adds what the member has beyond its `cut`, and beyond what has been added already.
   * Gives the time that its log reaches, if it has one.
   */
  async addMember(id: string, catalog: Catalog, cut: Cut | undefined) {
    const files = catalog.of(id);
    const position = this.#positions.get(id) ?? (await this.#start(id, files, cut, catalog.time));
    this.#positions.set(id, position);
    // An archived member's log is void: the member goes on under a new id.
    if (this.#totals.archive.tombstones.has(id)) return undefined;
    const unread = files.epoch().filter(({ seq }) => seq > position.seq);
    for await (const [entry, record] of this.#records.each(unread, MEMBER)) {
      await this.#totals.add(entry, record);
      await this.#addRows(entry.seq, record, position, cut);
      position.seq = entry.seq;
      position.time = record.head.time;
    }
    position.skipped ??= unread.find(({ name }) => this.#records.isUnreadable(name))?.name;
    // Past those that cannot be read, but not past those that have gone.
    const last = unread.at(-1);
    if (last && this.#records.isUnreadable(last.name)) position.seq = last.seq;
    return position.time;
  }

  async #start(
    id: string,
    files: MemberFiles,
    cut: Cut | undefined,
    now: number,
  ): Promise<Position> {
    const log = files.epoch();
    const [first, last]: (LogEntry | undefined)[] = [log[0], log.at(-1)];
    const seq = cut?.[1] ?? (last ? 0 : files.newestSeq);
    const epoch = last?.epoch ?? 0;
    if (first && last && last.seq > seq && (first.seq > seq + 1 || epoch > seq)) {
      return { epoch, seq: first.seq - 1, started: new Map(), awaitsFull: log.length >= CYCLE };
    }
    // The periods that were open when it was retired are in that record, and not in the history.
    const position = { epoch, seq, started: new Map([[ARRIVALS, seq]]), awaitsFull: false };
    const retired = (cut?.[2] ?? now) > now - LONGEST_REACH ? files.retired(seq) : undefined;
    const record = retired && (await this.#records.one(retired.name, MEMBER));
    if (!retired || !record) return position;
    if (!this.#totals.archive.tombstones.has(id)) await this.#totals.add(retired, record);
    await this.#addRows(seq, record, position, undefined);
    if (!last || last.seq <= seq) return { ...position, epoch: 0, started: new Map() };
    for (const row of record.rows) if (row[0] === 'total') position.started.set(row[1], seq);
    return position;
  }

  #addRows(seq: number, { head, rows }: MemberRecord, position: Position, cut: Cut | undefined) {
    const { after = -Infinity } = head;
    const from: From = (length) =>
      Math.max(after + 1, cut ? periodStart(cut[2], length) : -Infinity);
    return eachPaced(rows, (row) => isNew(row, seq, position) && this.windows.add(row, from));
  }
}
