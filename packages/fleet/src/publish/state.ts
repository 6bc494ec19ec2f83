// Writes one member's state each round, in one call with the blocks that are new.
//
// Nothing is queued: in an outage the backlog stays in the tally. A member learns of a loss from the `seq`
// of the state that it replaces, or from a block that its call requires.
import { hostname } from 'node:os';
import { MINUTE, runPaced, SECOND } from '@tallyring/core/internal';
import type { Upkeep } from '../compaction/upkeep.ts';
import { NO_TOTALS } from '../figures/totals.ts';
import { namesOf, toRuns } from '../format/blocks.ts';
import { free, inParts, PART_BYTES, stateOf } from '../format/record.ts';
import type { Presence, StateHead } from '../format/state.ts';
import { BlockWriter } from './blocks.ts';
import type { PublisherLock, TallyState } from './lock.ts';
import type { Round } from './periods.ts';
import { Sent } from './sent.ts';
import { TotalsWriter } from './totals.ts';

/** A reader that has just read the state before may still fetch a block that is listed no longer. */
const KEEP_UNLISTED = 10 * SECOND;
/** With a very short interval, this many are enough. */
const MAX_UNLISTED = 256;
const MAX_PENDING_ROWS = 100;
/** A round with a backlog repeats the totals, so it carries this many bytes of blocks for each series. */
const BYTES_PER_SERIES = 1000;
/** How many rounds of one call may find blocks missing. One loss takes two. */
const TRIES = 6;

/** By a tally's shared buffer and then by id, so that they outlast `close`. */
const sentByTally = new WeakMap<object, Map<string, Sent>>();

export class StateWriter {
  totals: TotalsWriter | undefined;
  readonly #tally: TallyState;
  readonly #lock: PublisherLock;
  readonly #upkeep: Upkeep;
  readonly #interval: number;
  readonly #sent: Sent;
  readonly #blocks: BlockWriter;
  /** By name: since when. */
  readonly #unlisted = new Map<string, number>();
  /** The latest block that has been stored. A rollback that loses a block loses this one, as a rule. */
  #newest: string | undefined;
  /** When a call last required all blocks. Minus infinity after a loss, until one has again. */
  #checkedAt = -Infinity;

  constructor(tally: TallyState, lock: PublisherLock, upkeep: Upkeep, interval: number) {
    this.#tally = tally;
    this.#lock = lock;
    this.#upkeep = upkeep;
    this.#interval = interval;
    this.#blocks = new BlockWriter(lock.id, tally, interval);
    const known = sentByTally.get(tally.memory.spare) ?? new Map<string, Sent>();
    this.#sent = known.get(lock.id) ?? new Sent();
    sentByTally.set(tally.memory.spare, known.set(lock.id, this.#sent));
  }

  /** Resolves once the store has all that the tally had counted at the call. */
  async write(isClosing: boolean): Promise<void> {
    this.totals ??= await this.#takeOver();
    for (let losses = 0; losses < TRIES; ) {
      const outcome = await this.#round(this.totals, isClosing);
      if (outcome === 'stored') return;
      if (outcome === 'lost') losses++;
    }
    throw new Error(`The fleet's store ${this.#upkeep.store.label} keeps losing what is written`);
  }

  /** If another thread's state is gone, it is taken to have held everything: no count is then doubled. */
  async #takeOver(): Promise<TotalsWriter> {
    const { id: name, progress } = this.#lock;
    const { storedSeq: seq, time } = progress;
    if (seq > (this.#sent.stored?.seq ?? 0)) {
      const member = await this.#upkeep.read(({ members }) => members.get(name));
      const current = async () => (await runPaced(new TotalsWriter(this.#tally).read(0))).totals;
      const totals = member && member.seq >= seq ? () => member.totals : await current();
      this.#sent.stored = { name, seq, time, totals };
    }
    return new TotalsWriter(this.#tally, this.#sent.stored?.totals());
  }

  async #round(writer: TotalsWriter, isClosing: boolean): Promise<'stored' | 'behind' | 'lost'> {
    const [upkeep, { id, progress }] = [this.#upkeep, this.#lock];
    await this.#sent.prepare(upkeep);
    const [now, offset] = [this.#tally.reader.now(), upkeep.store.offset()];
    const isCheck = now - this.#checkedAt >= MINUTE;
    const listed = () => this.#blocks.listed().flatMap((block) => namesOf(id, block));
    const requires = writer.base.concat(isCheck ? listed() : (this.#newest ?? []));
    // Counted up first: a thread that dies here must not leave its successor the same `seq`.
    const round: Round = { seq: ++progress.seq, now, offset, blocks: [], unlisted: [] };
    const { head, totals, state } = await runPaced(this.#read(round, writer, isClosing));
    const { seq, blocks } = round;
    const change = { requires, blocks, states: [state], removes: this.#removable(round) };
    const sent = { name: id, seq, time: head.time, totals };
    const { missing, found } = await this.#sent.write(upkeep, sent, change).catch((error) => {
      this.#forget(round, []);
      throw error;
    });
    for (const record of [...blocks, state]) free(record);

    const isLoss = missing.length > 0 || found[0]! < progress.storedSeq;
    // A compaction removes the records of a member that it took to have ended.
    if (isLoss && !upkeep.replica.archive.replaces(id, progress.storedSeq, progress)) {
      progress.lostAt = upkeep.store.now();
    }
    if (missing.length > 0) this.#forget(round, missing);
    else {
      Object.assign(progress, { storedSeq: seq, time: head.time });
      for (const name of change.removes) this.#unlisted.delete(name);
      const newest = blocks.at(-1)?.name ?? this.#newest;
      this.#newest = newest && !this.#unlisted.has(newest) ? newest : undefined;
      if (isCheck || isLoss) this.#checkedAt = isCheck ? now : -Infinity;
    }
    return this.#checkedAt === -Infinity ? 'lost' : head.isBehind ? 'behind' : 'stored';
  }

  /** The next round makes these blocks and the failed round's again, and asks after all others. */
  #forget({ blocks }: Round, missing: readonly string[]): void {
    const names = new Set([...missing, ...blocks.map(({ name }) => name)]);
    for (const writer of [this.totals!, this.#blocks]) writer.forget(names);
    [this.#checkedAt, this.#newest] = [-Infinity, undefined];
  }

  #removable({ blocks, unlisted, now }: Round): string[] {
    for (const name of unlisted) this.#unlisted.set(name, now);
    for (const { name } of blocks) this.#unlisted.delete(name);
    const excess = this.#unlisted.size - MAX_UNLISTED;
    const isDue = (name: string) => now - this.#unlisted.get(name)! >= KEEP_UNLISTED;
    return [...this.#unlisted.keys()].filter((name, at) => at < excess || isDue(name));
  }

  *#read(round: Round, writer: TotalsWriter, isClosing: boolean) {
    const { reader, memory } = this.#tally;
    const [{ replica }, { id }, stored] = [this.#upkeep, this.#lock, this.#sent.stored?.totals];
    if (writer.evicted > 0) writer.release(replica.archivedOf(id, NO_TOTALS), stored);
    const { counters, totals } = yield* writer.read(round.offset);
    const rows = yield* writer.changed(id, round);
    const maxBytes = Math.max(PART_BYTES, BYTES_PER_SERIES * reader.series().length);
    const isWhole = yield* this.#blocks.update(round, maxBytes);
    const { exactWindow, maxSeries, buckets } = memory.settings;
    const head: StateHead = {
      ...{ exactWindow, maxSeries, buckets, labels: reader.labelNames, interval: this.#interval },
      time: round.now + round.offset,
      startTime: Math.round(reader.startTime + round.offset),
      counters,
      base: writer.base,
      blocks: toRuns(this.#blocks.listed()),
      presence: isClosing && isWhole ? undefined : this.#presence(round.now),
      isBehind: !isWhole || undefined,
      hasEvicted: writer.evicted > 0 || undefined,
      archived: replica.archive.seqOf(id) || undefined,
    };
    const [body] = yield* inParts(head, rows, Infinity);
    return { head, totals, state: stateOf(id, round.seq, head, body) };
  }

  #presence(now: number): Presence {
    const { reader } = this.#tally;
    const { threads, maxThreads } = reader.health();
    const rows = reader.pending(reader.now()).sort((a, b) => b.oldestMs - a.oldestMs);
    const pending: Presence['pending'] = rows
      .slice(0, MAX_PENDING_ROWS)
      .map(({ method, route, count, oldestMs }) => [method, route, count, oldestMs]);
    const minute = this.#blocks.periods.minute(now);
    return { host: hostname(), inFlight: reader.inFlight(), threads, maxThreads, minute, pending };
  }
}
