// Moves a collection's backlog to Redis, one batch at a time. Events are numbered, and this writer's
// receipt says how many of them Redis has. The next batch is always the one after the receipt, so
// each event counts once, whether a reply was lost or Redis has gone back.
import type { Retention } from '@tallyring/aggregates/internal';
import { HOUR, SECOND } from '@tallyring/core/internal';
import { clientState } from '../client.ts';
import { type Batch, CHECK_MS, KeptBatches } from '../recovery/kept-batches.ts';
import { parseReceipt } from '../recovery/receipts.ts';
import { BackgroundTimer } from '../recovery/timer.ts';
import { isClientClosed } from '../retry.ts';
import { Backlog } from './backlog.ts';
import type { Connection } from './connection.ts';
import type { ExitFlush } from './exit-flush.ts';
import { Losses } from './losses.ts';
import { OtherWriters } from './other-writers.ts';
import { blankEntry, ENTRY, entryAt } from './pending-key.ts';
import { type Reply, type Request, Sync } from './sync.ts';

const INTERVAL = SECOND;

async function keepingAlive(work: Promise<unknown>): Promise<void> {
  const timer = setInterval(() => {}, HOUR);
  await work.finally(() => clearInterval(timer));
}

export class Sender {
  readonly connection: Connection;
  readonly backlog: Backlog;
  readonly losses: Losses;
  /** What Redis held at its latest reply. */
  readonly stored = { keys: 0, panes: 0 };
  storeErrors = 0;
  isDeleted = false;
  epoch: string | undefined;
  readonly #retention: Retention;
  readonly #exitFlush: ExitFlush;
  readonly #sync: Sync;
  readonly #kept = new KeptBatches();
  readonly #others = new OtherWriters();
  readonly #timer = new BackgroundTimer(() => this.#sendInBackground());
  /** As Redis last showed it. */
  #receipt = 0;
  #evicted: string | undefined;
  #round: Promise<void> | undefined;
  readonly #rounds = { begun: 0, done: 0 };
  /** Whether a new epoch has explained whatever the next receipt lacks. */
  #isLossReported = false;
  #isInBackground = false;
  #isFailing = false;
  #hasMoreToDelete = false;
  #state: 'open' | 'ending' | 'ended' = 'open';

  constructor(connection: Connection, retention: Retention, exitFlush: ExitFlush) {
    const { settings, maxPending } = connection;
    this.connection = connection;
    this.losses = new Losses(connection);
    this.#retention = retention;
    this.#exitFlush = exitFlush;
    this.#sync = new Sync(connection, retention);
    this.backlog = new Backlog(retention, settings.maxKeys, maxPending, () => this.#schedule());
  }

  /** Events that Redis does not have, and that this process can send. */
  get pending(): number {
    return this.backlog.events + this.#kept.countAfter(this.#receipt);
  }

  /** Sends everything written so far, and makes sure that Redis still has what it had confirmed. */
  drain(): Promise<void> {
    return keepingAlive(this.#drain());
  }

  /** Sends everything, then rejects if events were lost. */
  async flush(): Promise<void> {
    if (this.#isWriter) await this.#drainIfConnected();
    this.losses.throwUnreported();
  }

  /** As `flush`, for the last time. */
  async close(): Promise<void> {
    if (this.#isWriter) {
      this.#state = 'ending';
      // The round that marks the receipt is one with no batch.
      if (this.pending > 0) await this.drain();
      await this.#drainIfConnected();
    }
    this.#state = 'ended';
    this.#kept.clear();
    this.#exitFlush.delete(this);
    this.losses.throwUnreported();
  }

  /** Learns how far other writers have moved time on. It waits for no batch. */
  refresh(): Promise<void> {
    return keepingAlive(this.#send({ after: 0 }));
  }

  /** Gives the number of events that will never be sent. */
  markDeleted(): number {
    this.isDeleted = true;
    this.#hasMoreToDelete = false;
    this.#kept.clear();
    this.#others.clear();
    this.#exitFlush.delete(this);
    return this.backlog.discard();
  }

  get #isWriter(): boolean {
    return this.backlog.queued > 0 && this.#state !== 'ended' && !this.isDeleted;
  }

  /** An app may close its client first, once nothing is waiting. */
  #drainIfConnected(): Promise<void> {
    return this.drain().catch((error: Error) => {
      if (this.pending > 0 || !isClientClosed(error)) throw error;
    });
  }

  async #drain(): Promise<void> {
    const { backlog } = this;
    // A round that is under way may have been answered already, and Redis gone back since.
    const [queued, round] = [backlog.queued, this.#rounds.begun + 1];
    const isDone = () =>
      this.#rounds.done >= round &&
      backlog.confirmed >= queued &&
      this.#kept.countAfter(this.#receipt) === 0;
    while (!isDone() || this.#hasMoreToDelete) {
      this.#round ??= this.#runRound().finally(() => {
        this.#round = undefined;
      });
      await this.#round;
    }
  }

  #schedule(): void {
    this.#exitFlush.add(this);
    if (!this.#isInBackground) this.#timer.within(INTERVAL);
  }

  /** The milliseconds until the receipts are looked at again, if there is nothing to send. */
  #checkDelay(): number {
    if (this.#state === 'ended' || clientState(this.connection.client) === 'closed')
      return Infinity;
    return this.#others.isBehind ? CHECK_MS.least : this.#kept.checkDelay;
  }

  async #sendInBackground(): Promise<void> {
    const isBusy = () => this.pending > 0 || this.#hasMoreToDelete;
    const started = performance.now();
    this.#isInBackground = true;
    try {
      const isCheckDue =
        this.#checkDelay() < Infinity && clientState(this.connection.client) === 'ready';
      if (isBusy() || isCheckDue) await this.#drain();
      this.#isFailing = false;
    } catch (error) {
      const { report, settings } = this.connection;
      const message = `'${settings.name}' could not send its events, and keeps trying: ${(error as Error).message}`;
      if (!this.#isFailing && this.pending > 0) report(new Error(message, { cause: error }));
      this.#isFailing = this.pending > 0;
    }
    this.#isInBackground = false;
    if (this.pending === 0) this.#exitFlush.delete(this);
    // Timed from the start of this round, so that no event waits for longer than an interval.
    const delay = Math.max(0, started + INTERVAL - performance.now());
    this.#timer.within(isBusy() ? delay : this.#checkDelay());
  }

  #counted<Result>(call: Promise<Result>): Promise<Result> {
    return call.catch((error) => {
      this.storeErrors++;
      throw error;
    });
  }

  async #send(request: Request): Promise<Reply> {
    const reply = await this.#counted(this.#sync.send(request));
    if (reply.isDeleted || this.isDeleted) {
      // Redis may have gone back to a time when the collection was deleted.
      const undone = this.isDeleted ? 0 : this.#receipt - parseReceipt(reply.receipt).number;
      this.losses.deleted(this.markDeleted() + Math.max(0, undone));
      throw new RangeError(`'${this.connection.settings.name}' was deleted`);
    }
    if (this.epoch === undefined) this.#evicted = reply.evicted;
    else if (reply.epoch !== this.epoch) {
      this.losses.newEpoch();
      this.#others.clear();
      this.#isLossReported = true;
    }
    this.epoch = reply.epoch;
    Object.assign(this.stored, { keys: reply.keys, panes: reply.panes });
    this.#hasMoreToDelete = reply.drop !== undefined;
    if (reply.drop) this.#schedule();
    return reply;
  }

  async #runRound(): Promise<void> {
    const round = ++this.#rounds.begun;
    const resent = this.#kept.after(this.#receipt);
    const batch = resent ?? this.backlog.batch();
    const isEnding = this.#state === 'ending' && batch === undefined;
    const { keptFrom } = this.#retention;
    const watched = this.#others.ids;
    const reply = await this.#send({ after: this.#receipt, batch, watched, isEnding });

    const { number, note } = parseReceipt(reply.receipt);
    this.#review(number, reply);
    if (batch && number === batch.through) {
      this.#readNote(batch, note);
      if (!resent) this.#confirm(batch, keptFrom);
    }
    if (this.#kept.countAfter(number) === 0) this.#kept.expire();
    this.#rounds.done = round;
    if (reply.drop) await this.#counted(reply.drop());
  }

  /** Takes Redis's word for what it has, and reports what it has lost. */
  #review(receipt: number, { evicted, others }: Reply): void {
    const confirmed = this.#receipt;
    this.#receipt = receipt;
    let hasGoneBack = receipt < confirmed;
    // The events may have outlasted their receipt, and would count twice. An eviction has been
    // reported, as a new epoch.
    if (receipt === 0 && (evicted !== this.#evicted || this.#kept.hasOutlivedReceipt)) {
      this.#kept.clear();
      hasGoneBack = false;
    }
    this.#evicted = evicted;

    const wasBehind = this.#others.isBehind;
    const theirs = this.#others.observe(others);
    if (hasGoneBack || (theirs.hasGoneBack && !wasBehind)) {
      if (!this.#isLossReported) this.losses.rolledBack(this.#kept.countAfter(receipt));
      this.#schedule();
    }
    this.#isLossReported = false;
    const lost = hasGoneBack ? this.#kept.countLost(receipt, confirmed) : 0;
    this.losses.lostInRollback(lost, 'this process no longer kept');
    this.losses.lostInRollback(theirs.lost, 'other processes wrote and have not sent again');
  }

  #confirm(batch: Batch, keptBefore: number): void {
    this.backlog.confirm(batch);
    this.#kept.add(batch);
    const { keptFrom } = this.#retention;
    let late = 0;
    // These were in time by what this process knew, but another writer had moved time on.
    for (let index = 0; keptFrom > keptBefore && ENTRY * index < batch.args.length; index++) {
      const { start, count } = entryAt(batch, index);
      if (start >= keptBefore && start < keptFrom) late += count;
    }
    this.losses.late(late);
  }

  /** The note lists the entries that found no room. */
  #readNote(batch: Batch, note: string): void {
    if (note === 'interrupted') this.losses.interrupted(batch);
    if (!note.includes(':')) return;
    let events = 0;
    const limits = new Set<'maxKeys' | 'maxPanes'>();
    for (const refusal of note.split(',')) {
      const [index, limit] = refusal.split(':') as [string, 'maxKeys' | 'maxPanes'];
      const { key, count } = entryAt(batch, Number(index));
      events += count;
      limits.add(limit);
      blankEntry(batch, Number(index));
      this.backlog.forget(key);
    }
    this.losses.overflowed(events, limits);
  }
}
