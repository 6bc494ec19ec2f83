import type { Refusals } from '@tallyring/aggregates/internal';
import { POLICY_NEEDED } from '../eviction.ts';
import type { Batch } from '../recovery/kept-batches.ts';
import type { Connection } from './connection.ts';

/** What a collection's `flush`, `onError` and `health()` say of events that will not be read. */
export class Losses {
  readonly refusals: Refusals = { dropped: 0, late: 0, future: 0, overflowed: 0 };
  readonly counts = { losses: 0, lost: 0, rollbacks: 0 };
  readonly #connection: Connection;
  readonly #name: string;
  /** The first loss that no `flush` has rejected with yet. */
  #unreported: Error | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#name = `'${connection.settings.name}'`;
  }

  /** Each loss fails only one flush. */
  throwUnreported(): void {
    const error = this.#unreported;
    this.#unreported = undefined;
    if (error) throw error;
  }

  /** No loss is known yet, so it fails no flush. */
  rolledBack(resent: number): void {
    this.counts.rollbacks++;
    this.#connection.report(
      new Error(
        `Redis has gone back to an earlier state of ${this.#name}. This process sends ${resent} events again; one that has ended cannot`,
      ),
    );
  }

  lostInRollback(events: number, whose: string): void {
    if (events === 0) return;
    this.counts.lost += events;
    this.#storeLost(
      `Redis has gone back and lost ${events} events of ${this.#name}, which ${whose}`,
    );
  }

  newEpoch(): void {
    this.#storeLost(
      `Redis has evicted, lost or deleted earlier events of ${this.#name}; it needs persistence, and ${POLICY_NEEDED}`,
    );
  }

  interrupted({ from, through }: Batch): void {
    this.#storeLost(
      `Redis failed part-way through a batch of ${this.#name}, which may lack up to ${through - from} events`,
    );
  }

  deleted(events: number): void {
    this.refusals.dropped += events;
    if (events > 0) this.#fail(`${this.#name} was deleted, and ${events} events were dropped`);
  }

  late(events: number): void {
    if (events === 0) return;
    this.refusals.late += events;
    this.#fail(`${this.#name} dropped ${events} events, whose windows another process had expired`);
  }

  overflowed(events: number, limits: Set<'maxKeys' | 'maxPanes'>): void {
    if (events === 0) return;
    this.refusals.overflowed += events;
    const reasons = Array.from(
      limits,
      (limit) => `${limit} is ${this.#connection.settings[limit]}`,
    );
    this.#fail(`${this.#name} had no room in Redis for ${events} events: ${reasons.join(', ')}`);
  }

  #storeLost(message: string): void {
    this.counts.losses++;
    this.#fail(message);
  }

  #fail(message: string): void {
    const error = new Error(message);
    this.#unreported ??= error;
    this.#connection.report(error);
  }
}
