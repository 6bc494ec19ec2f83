// Moves a collection's backlog to Redis, one batch at a time. A batch keeps its number and content
// until Redis confirms it, and Redis ignores a number that it has had, so each event counts once
// however often it is sent. If the process dies, only what was not confirmed is lost.
import { randomUUID } from 'node:crypto';
import type { Refusals, Retention, Settings } from '@tallyring/aggregates/internal';
import { SECOND, StoreClock } from '@tallyring/core/internal';
import type { RunScript } from '../client.ts';
import { POLICY_NEEDED } from '../eviction.ts';
import { Backlog } from './backlog.ts';
import { limitsOf } from './definition.ts';
import type { Batch } from './pending-key.ts';
import { SYNC, toScore } from './scripts.ts';

const INTERVAL = SECOND;

/** A collection that is open in this process. */
export interface Connection {
  run: RunScript;
  keys: string[];
  settings: Settings;
  /** As Redis has it. */
  shape: string;
  maxPending: number;
  /** True unless a clock was injected, which need not agree with Redis's. */
  isRealTime: boolean;
  report(error: Error): void;
}

export class Sender {
  readonly backlog: Backlog;
  readonly refusals: Refusals = { dropped: 0, late: 0, future: 0, overflowed: 0 };
  /** What Redis held at its latest reply. */
  readonly stored = { keys: 0, panes: 0 };
  readonly faults = { storeErrors: 0, losses: 0 };
  isDeleted = false;
  readonly #connection: Connection;
  readonly #retention: Retention;
  readonly #keys: string[];
  #timer: NodeJS.Timeout | undefined;
  #sending: Promise<void> | undefined;
  #epoch: string | undefined;
  #isFailing = false;
  #hasMoreToDelete = false;
  readonly #redisClock = new StoreClock(() => performance.now(), -Infinity);
  /** The first loss that no `flush` has rejected with yet. */
  #unreportedLoss: Error | undefined;

  constructor(connection: Connection, retention: Retention) {
    const { keys, settings, maxPending } = connection;
    this.#connection = connection;
    this.#retention = retention;
    this.#keys = [...keys, `${keys[1]}:receipt:${randomUUID()}`];
    this.backlog = new Backlog(retention, settings.maxKeys, maxPending, () => this.#schedule());
  }

  /** Sends everything written so far. */
  async drain(): Promise<void> {
    const { backlog } = this;
    const target = backlog.queued;
    while (backlog.confirmed < target || this.#hasMoreToDelete) {
      this.#sending ??= this.#sync(backlog.batch()).finally(() => {
        this.#sending = undefined;
      });
      await this.#sending;
    }
  }

  /** Sends everything, then rejects if events were lost. Each loss fails only one flush. */
  async flush(): Promise<void> {
    await this.drain();
    const error = this.#unreportedLoss;
    this.#unreportedLoss = undefined;
    if (error) throw error;
  }

  /** Learns how far other writers have moved time on. */
  refresh(): Promise<void> {
    return this.#sync(undefined);
  }

  /** Gives the number of events that will never be sent. */
  markDeleted(): number {
    this.isDeleted = true;
    this.#hasMoreToDelete = false;
    const events = this.backlog.discard();
    this.refusals.dropped += events;
    return events;
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => this.#sendInBackground(), INTERVAL).unref();
  }

  async #sendInBackground(): Promise<void> {
    const started = performance.now();
    try {
      await this.drain();
      this.#isFailing = false;
    } catch (error) {
      const { report, settings } = this.#connection;
      const message = `'${settings.name}' could not send its events, and keeps trying: ${(error as Error).message}`;
      if (!this.#isFailing && !this.isDeleted) report(new Error(message, { cause: error }));
      this.#isFailing = true;
    }
    // Timed from the start of this round, so that no event waits for longer than an interval.
    const delay = Math.max(0, started + INTERVAL - performance.now());
    this.#timer =
      this.backlog.events > 0 || this.#hasMoreToDelete
        ? setTimeout(() => this.#sendInBackground(), delay).unref()
        : undefined;
  }

  /** Nothing is deleted that has not expired by Redis's clock too, in case this host's is ahead. */
  #latestDeletable(): number {
    const { isRealTime, settings } = this.#connection;
    if (!isRealTime) return Infinity;
    const redisNow = Math.floor(this.#redisClock.now());
    if (redisNow === -Infinity) return redisNow;
    return this.#retention.keptFromAt(redisNow + settings.maxAhead);
  }

  async #sync(batch: Batch | undefined): Promise<void> {
    const { run, settings, shape } = this.#connection;
    const { name, maxKeys, maxPanes, clock } = settings;
    const retention = this.#retention;
    retention.checkClock();
    const deletable = this.#latestDeletable();
    const times = [
      retention.newest,
      retention.latestCredible(clock()),
      Math.min(retention.deleteBefore, deletable),
      Math.min(retention.keptFrom, deletable),
    ];
    const args = [name, shape, limitsOf(settings), ...times.map(toScore)];
    args.push(`${maxKeys}`, `${maxPanes}`, `${batch?.number ?? 0}`, ...(batch?.args ?? []));
    const asked = performance.now();
    const reply = await run(SYNC, this.#keys, args).catch((error) => {
      this.faults.storeErrors++;
      throw error;
    });

    const [epoch, newest, redisTime, keys, panes, more, refused] = reply;
    if (epoch === undefined || this.isDeleted) {
      const events = this.markDeleted();
      if (events > 0) this.#lose(`'${name}' was deleted, and ${events} events were dropped`);
      throw new RangeError(`'${name}' was deleted`);
    }
    if (this.#epoch !== undefined && epoch !== this.#epoch) {
      this.faults.losses++;
      this.#lose(
        `Redis has evicted, lost or deleted earlier events of '${name}'; it needs persistence, and ${POLICY_NEEDED}`,
      );
    }
    this.#epoch = epoch;
    this.#redisClock.observe(asked, Number(redisTime));
    Object.assign(this.stored, { keys: Number(keys), panes: Math.max(0, Number(panes)) });
    this.#hasMoreToDelete = more !== undefined;
    if (more) this.#schedule();

    const keptBefore = retention.keptFrom;
    // A `newest` that this call sent may have been taken back since.
    if (Number(newest) > (times[0] as number)) retention.advance(Number(newest));
    if (batch) this.#settle(batch, refused ?? '', keptBefore);
  }

  #settle(batch: Batch, refused: string, keptBefore: number): void {
    const { settings } = this.#connection;
    this.backlog.confirm(batch);
    // These were in time by what this process knew, but another writer had moved time on.
    for (const { start, count } of batch.panes) {
      if (start >= keptBefore && start < this.#retention.keptFrom) this.refusals.late += count;
    }
    if (refused === '') return;
    if (refused === 'interrupted') {
      this.faults.losses++;
      this.#lose(
        `Redis failed part-way through a batch of '${settings.name}', which may lack events`,
      );
      return;
    }
    let events = 0;
    const limits = new Set<string>();
    for (const refusal of refused.split(',')) {
      const [index, limit] = refusal.split(':') as [string, 'maxKeys' | 'maxPanes'];
      const { key, count } = batch.panes[Number(index)] as Batch['panes'][number];
      events += count;
      limits.add(`${limit} is ${settings[limit]}`);
      this.backlog.forget(key);
    }
    this.refusals.overflowed += events;
    this.#lose(
      `'${settings.name}' had no room in Redis for ${events} events: ${[...limits].join(', ')}`,
    );
  }

  #lose(message: string): void {
    const error = new Error(message);
    this.#unreportedLoss ??= error;
    this.#connection.report(error);
  }
}
