// Writes one member's log: a record each round, or several if it would be long.
//
// A record keeps its name and text until the store has it, so sending it again does nothing, and no
// other is made meanwhile: in an outage the backlog stays in the tally. Each is stored only if the one
// before it is there. If that has gone, the member begins a new epoch, which holds everything in full.
import { hostname } from 'node:os';
import { runPaced, SECOND, type Work } from '@tallyring/core/internal';
import { eachPaced } from '@tallyring/core/internal/query';
import { KEEP_RETIRED_AT_LEAST } from '../compaction/archive.ts';
import { type LogEntry, logEntry } from '../format/names.ts';
import { Draft, RECORD_LENGTH } from '../format/record.ts';
import { CYCLE, type MemberHead } from '../format/v2.ts';
import type { Catalog } from '../replica/catalog.ts';
import type { Records } from '../replica/records.ts';
import { Collector } from './collect.ts';
import { Identity, memberId } from './identity.ts';
import type { PublisherLock, TallyState } from './lock.ts';

/** Rounds are removed this many at a time, and kept for as many beyond a cycle: readers lag. */
const TRIM = 16;
/** After a longer silence the tally may have dropped unpublished seconds, or the store this member. */
const LONG_SILENCE = 45 * SECOND;
const MAX_PENDING_ROWS = 100;
/** How many epochs one round may begin, if the store keeps losing them. */
const TRIES = 3;

/** By a tally's shared buffer and then by store, so that they outlast `close`. */
const identities = new WeakMap<object, Map<string, Identity>>();

interface Epoch {
  readonly collector: Collector;
  readonly first: number;
  /** The records that have been sent and not removed, oldest first. */
  readonly sent: { entry: LogEntry; round: number }[];
  unsent: { bytes: Uint8Array; time: number } | undefined;
  /** Earlier epochs' records, to remove once this one holds everything. */
  obsolete: string[];
}

export class Log {
  readonly #tally: TallyState;
  readonly #lock: PublisherLock;
  readonly #records: Records;
  readonly #interval: number;
  readonly #identity: Identity;
  #draft = new Draft();
  #epoch: Epoch | undefined;
  /** Whether a record has been refused because the one before it had gone. */
  #orphaned = false;

  constructor(tally: TallyState, lock: PublisherLock, records: Records, interval: number) {
    this.#tally = tally;
    this.#lock = lock;
    this.#records = records;
    this.#interval = interval;
    const { memory } = tally;
    const { label } = records.store;
    const known = identities.get(memory.spare) ?? new Map<string, Identity>();
    this.#identity =
      known.get(label) ??
      new Identity(
        lock.progress,
        (generation) => memberId(memory.id, label, generation),
        this.#head(0, 'live'),
      );
    identities.set(memory.spare, known.set(label, this.#identity));
  }

  /** Resolves once the store has all that the tally had counted at the call. */
  async append(state: MemberHead['state']): Promise<void> {
    for (let tries = 0; tries < TRIES; tries++) {
      const epoch = await this.#currentEpoch();
      if (await this.#round(epoch, state)) return;
    }
    throw new Error(
      `The fleet's store ${this.#records.store.label} keeps losing what is written to it`,
    );
  }

  /** Removes the records that no reader needs any more. */
  async trim(): Promise<void> {
    const epoch = this.#epoch;
    if (!epoch) return;
    const old = epoch.sent.filter(({ round }) => round < epoch.collector.round - CYCLE - TRIM);
    const due = old.length >= TRIM ? old.map(({ entry }) => entry.name) : [];
    await this.#records.store.remove([...epoch.obsolete, ...due]);
    epoch.sent.splice(0, due.length);
    epoch.obsolete = [];
  }

  async #currentEpoch(): Promise<Epoch> {
    const { reader, memory } = this.#tally;
    const { progress } = this.#lock;
    const unsentFor = this.#records.store.now() - (this.#epoch?.unsent?.time ?? Infinity);
    // Under an id that has been archived meanwhile, the record would be counted twice.
    if (
      unsentFor >= KEEP_RETIRED_AT_LEAST &&
      (await this.#reconcile(await this.#records.catalog()))
    ) {
      this.#epoch = undefined;
    }
    if (this.#epoch) await this.#send(this.#epoch);
    const epoch = this.#epoch;
    if (epoch && reader.now() - epoch.collector.time < LONG_SILENCE) return epoch;

    const catalog = await this.#records.catalog();
    const files = catalog.of(this.#identity.id);
    const intact = files.log.at(-1)?.seq === progress.seq && files.gap() === undefined;
    if (epoch && intact && !files.retired(progress.seq)) {
      if (await runPaced(epoch.collector.canContinue())) return epoch;
    }
    this.#epoch = undefined;
    const lost =
      files.newestSeq < progress.storedSeq ||
      (this.#orphaned && !files.retired(progress.storedSeq));
    if (!(await this.#reconcile(catalog)) && lost) progress.lostAt = catalog.time;
    this.#orphaned = false;
    this.#identity.settle(false);
    const { log, summaries } = catalog.of(this.#identity.id);
    this.#epoch = {
      collector: new Collector(reader, this.#identity, memory.id.replaceAll('-', '').slice(-16)),
      first: progress.seq + 1,
      sent: [],
      unsent: undefined,
      obsolete: [...log, ...summaries.filter(({ kind }) => kind === 'copy')].map(
        ({ name }) => name,
      ),
    };
    return this.#epoch;
  }

  #reconcile(catalog: Catalog): Promise<boolean> {
    return this.#identity.reconcile(this.#records, catalog, async () => {
      await eachPaced(new Collector(this.#tally.reader, this.#identity, '').rows(0), () => {});
      return this.#head(catalog.time, 'closed');
    });
  }

  /** False if the store has lost the epoch. */
  async #round(epoch: Epoch, state: MemberHead['state']): Promise<boolean> {
    const { collector } = epoch;
    const { progress } = this.#lock;
    const { round } = collector;
    const offset = this.#records.store.offset();
    // Until the round's last record, the member has reported only as far as the round before.
    const earlier = round === 0 ? this.#tally.reader.now() : collector.time;
    const rows = collector.rows(offset);
    for (let done = false; !done; ) {
      const draft = this.#draft.clear();
      function* fill(): Work<boolean> {
        for (let next = rows.next(); !next.done; next = rows.next()) {
          if (Array.isArray(next.value)) draft.add(next.value);
          else if (next.value) {
            for (const row of next.value.series) draft.add(row);
            if (draft.length >= RECORD_LENGTH) return false;
          }
          yield;
        }
        return true;
      }
      done = await runPaced(fill());
      // Counted up first: a thread that dies here must not leave its successor the same name.
      const entry = logEntry(this.#identity.id, epoch.first, ++progress.seq);
      const time = (done ? collector.time : earlier) + offset;
      const head = {
        ...this.#head(time, done ? state : 'live'),
        minute: collector.minute(time - offset),
      };
      const bytes = draft.finish(entry.name, this.#identity.headOf(entry.seq, head));
      epoch.sent.push({ entry, round });
      epoch.unsent = { bytes, time };

      if (!(await this.#send(epoch))) return false;
    }
    return true;
  }

  async #send(epoch: Epoch): Promise<boolean> {
    const { unsent, sent } = epoch;
    if (!unsent) return true;
    const { name, seq } = sent.at(-1)!.entry;
    const outcome = await this.#records.store
      .create(name, unsent.bytes, sent.at(-2)?.entry.name)
      .catch((error) => {
        // The call may still be waiting in a client's queue, so its bytes must stay as they are.
        this.#draft = new Draft();
        throw error;
      });
    epoch.unsent = undefined;
    this.#identity.settle(outcome === 'stored');
    if (outcome === 'stored')
      Object.assign(this.#lock.progress, { storedSeq: seq, time: unsent.time });
    else {
      this.#epoch = undefined;
      this.#orphaned = outcome === 'orphaned';
    }
    return outcome === 'stored';
  }

  /** The counters and the last minute are filled in by others. */
  #head(time: number, state: MemberHead['state']): MemberHead {
    const { reader, memory } = this.#tally;
    const { exactWindow, maxSeries, buckets } = memory.settings;
    const { threads, maxThreads } = reader.health();
    const pending = reader.pending(reader.now()).sort((a, b) => b.oldestMs - a.oldestMs);
    return {
      time,
      interval: this.#interval,
      state,
      host: hostname(),
      inFlight: reader.inFlight(),
      threads,
      maxThreads,
      minute: [0, 0, null],
      pending: pending
        .slice(0, MAX_PENDING_ROWS)
        .map(({ method, route, count, oldestMs }) => [method, route, count, oldestMs]),
      exactWindow,
      maxSeries,
      buckets,
      labels: reader.labelNames,
      startTime: Math.round(reader.startTime + this.#records.store.offset()),
      received: 0,
      overflowed: 0,
      dropped: 0,
      completed: 0,
    };
  }
}
