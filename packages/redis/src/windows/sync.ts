// One exchange with Redis about a collection: it shares time and expiry, and may carry a batch.
import { randomUUID } from 'node:crypto';
import type { Retention } from '@tallyring/aggregates/internal';
import { StoreClock } from '@tallyring/core/internal';
import type { Batch } from '../recovery/kept-batches.ts';
import type { Connection } from './connection.ts';
import { limitsOf } from './definition.ts';
import { ENTRY } from './pending-key.ts';
import { DROP, SYNC, toScore } from './scripts.ts';

export interface Request {
  /** The receipt that this writer takes Redis to have. */
  after: number;
  batch?: Batch | undefined;
  /** The other writers whose receipts are wanted. */
  watched?: string[];
  /** Marks the receipt, so that others know that this writer will send nothing again. */
  isEnding?: boolean;
}

export interface Reply {
  isDeleted: false;
  epoch: string;
  /** Changes when receipts have been evicted or deleted, so that a missing one shows no rollback. */
  evicted: string | undefined;
  keys: number;
  panes: number;
  receipt: string | undefined;
  /** Pairs of another writer and its receipt. */
  others: (string | undefined)[];
  /** Set if something has expired, or must go to make room for the batch. */
  drop: (() => Promise<unknown>) | undefined;
}

/** Whoever waits for a reply keeps the process alive, and the background does not. */
const DETACHED = { keepsAlive: false };

export class Sync {
  readonly #connection: Connection;
  readonly #retention: Retention;
  readonly #writer = randomUUID();
  readonly #redisClock = new StoreClock(() => performance.now(), -Infinity);

  constructor(connection: Connection, retention: Retention) {
    this.#connection = connection;
    this.#retention = retention;
  }

  async send({
    after,
    batch,
    watched = [],
    isEnding = false,
  }: Request): Promise<Reply | { isDeleted: true; receipt: string | undefined }> {
    const { run, keys, settings, shape, paneNames } = this.#connection;
    const retention = this.#retention;
    retention.checkClock();
    const { newest } = retention;
    const deletable = this.#latestDeletable();
    const expiryScores = (start: number) =>
      paneNames.scoresBelow(Math.min(start, deletable)).map(toScore);
    const deleteBefore = expiryScores(retention.deleteBefore);
    const entries = batch?.args ?? [];
    const starts = [...new Set(entries.filter((_, at) => at % ENTRY === 0))];
    const args = [
      ...[settings.name, shape, limitsOf(settings)],
      ...[newest, retention.latestCredible(settings.clock())].map(toScore),
      ...deleteBefore,
      // Panes before this are deleted only to make room.
      ...expiryScores(retention.keptFrom),
      toScore(retention.overlaps ? retention.openFrom : Infinity),
      ...[settings.maxKeys, settings.maxPanes].map(String),
      ...[this.#writer, watched.join(' '), isEnding, after, batch?.through ?? 0].map(String),
      ...starts,
      ...entries,
    ];
    const panes = starts.map((start) => paneNames.nameOf(Number(start)));
    const asked = performance.now();
    const reply = await run(SYNC, keys.with(panes), args, DETACHED);

    const [epoch, evicted, sharedNewest, time, keyCount, paneCount, expired, room = ''] = reply;
    if (epoch === undefined) return { isDeleted: true, receipt: reply[1] };
    this.#redisClock.observe(asked, Number(time));
    // A `newest` that this call sent may have been taken back since.
    if (Number(sharedNewest) > newest) retention.advance(Number(sharedNewest));
    const drop = () =>
      run(
        DROP,
        keys.with(expired ? expired.split(' ') : []),
        [epoch, deleteBefore[0] as string, room],
        DETACHED,
      );
    return {
      isDeleted: false,
      epoch,
      evicted,
      keys: Number(keyCount),
      panes: Math.max(0, Number(paneCount)),
      receipt: reply[8],
      others: reply.slice(9),
      drop: expired === undefined ? undefined : drop,
    };
  }

  /** Nothing is deleted that has not expired by Redis's clock too, in case this host's is ahead. */
  #latestDeletable(): number {
    const { isRealTime, settings } = this.#connection;
    if (!isRealTime) return Infinity;
    const redisNow = Math.floor(this.#redisClock.now());
    if (redisNow === -Infinity) return redisNow;
    return this.#retention.keptFromAt(redisNow + settings.maxAhead);
  }
}
