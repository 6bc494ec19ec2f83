// Decides checked calls: by Redis while it answers, and otherwise by the fallback.
import type { SteadyClock } from '@tallyring/core/internal';
import type { Decision } from '@tallyring/limit';
import {
  type Call,
  type Correction,
  Counters,
  counted,
  type Settings,
  uncounted,
} from '@tallyring/limit/internal';
import { type BatchSender, type Command, sharedKeyOf } from './batch-sender.ts';
import { type FallbackChoice, fixedOutcome, LocalFallback } from './fallback.ts';
import { Ledger } from './ledger.ts';
import { CallQueue, type Job, MAX_BATCH } from './queue.ts';
import { Refusals } from './refusals.ts';
import type { Outcome, Reply } from './reply.ts';
import { RESET } from './script.ts';

/** The estimate of Redis's clock may be this early, and a charge must not come back too soon. */
const CLOCK_MARGIN_MS = 3;

/** Where an admission was counted. `stamp` orders it among resets. */
export interface Source {
  readonly key: string;
  readonly stamp: number;
  readonly isShared: boolean;
}

interface Setup {
  readonly settings: Settings;
  readonly sender: BatchSender;
  readonly fallback: FallbackChoice;
  readonly clock: SteadyClock;
  readonly injectedClock: boolean;
  onOutage(error: unknown): void;
}

/** Every key here is a digest. */
export class Decider {
  readonly queue: CallQueue;
  readonly counters: Counters;
  fallbackDecisions = 0;
  readonly #setup: Setup;
  readonly #ledger: Ledger;
  readonly #local: LocalFallback | undefined;
  readonly #refusals = new Refusals();

  constructor(setup: Setup) {
    const { settings, sender, fallback, clock, injectedClock } = setup;
    this.#setup = setup;
    this.queue = new CallQueue(sender, setup.onOutage, () => void this.#tellAll());
    this.counters = new Counters(settings);
    this.#ledger = new Ledger(settings.policies, () => this.#redisTime());
    if (fallback === 'local') {
      this.#local = new LocalFallback(settings, this.#ledger, clock, injectedClock);
    }
  }

  take(call: Call): Promise<Decision> {
    const known = this.#refusals.repeat(call, false);
    if (known) return Promise.resolve(this.counters.count(known));
    return this.ask(
      call,
      (reply, index) =>
        this.counters.count(reply ? this.#takenByRedis(call, reply, index) : this.#fallBack(call)),
      (reply, index) => reply && this.#takeBack(call, reply, index),
    );
  }

  /** Redis decided the call, but its reply was lost, and the fallback's decision is the one that stands. */
  #takeBack(call: Call, reply: Reply, index: number): void {
    const source = this.#sourceOf(call, reply.outcome(call, index), reply.stamp + index);
    // The fallback 'allow' admitted it too, and charged nothing.
    if (!source || this.#setup.fallback === 'allow') return;
    this.#ledger.refund(call.key, reply.stamp / 1000, call.spend, source.stamp, source.isShared);
    void this.#tell(source.isShared ? sharedKeyOf(call.key) : call.key);
  }

  /** Where Redis counted the call, if it did. */
  #sourceOf({ key }: Call, { decision, full }: Outcome, stamp: number): Source | undefined {
    if (!decision.allowed || (full && this.#setup.settings.whenFull === 'allow')) return undefined;
    return { key, stamp, isShared: full };
  }

  #takenByRedis(call: Call, reply: Reply, index: number): Decision {
    const outcome = this.#outcomeOf(call, reply, index);
    const { decision, full } = outcome;
    if (full) this.counters.overflow();
    else this.#refusals.note(call, decision, reply.sentAt);
    if (!decision.allowed) return decision;
    const source = this.#sourceOf(call, outcome, reply.stamp + index);
    if (!source) return uncounted(decision);
    return counted(decision, call.spend, { time: reply.stamp / 1000 }, source);
  }

  #fallBack(call: Call): Decision {
    const known = this.#refusals.repeat(call, true);
    if (known) return known;
    const { key, spend } = call;
    const { decision, full } = this.#outcomeOf(call, undefined, 0);
    this.fallbackDecisions++;
    if (full) this.counters.overflow();
    if (!decision.allowed) return decision;
    if (!this.#local || !this.#ledger.hasRoomFor(key)) return uncounted(decision);
    const time = this.#redisTime() + CLOCK_MARGIN_MS;
    this.#ledger.charge(key, time, spend);
    const source: Source = { key, stamp: Math.floor(time * 1000), isShared: false };
    return counted(decision, spend, { time }, source);
  }

  peek(call: Call): Promise<Outcome> {
    return this.ask(call, (reply, index) => this.#outcomeOf(call, reply, index));
  }

  #outcomeOf(call: Call, reply: Reply | undefined, index: number): Outcome {
    const { settings, fallback } = this.#setup;
    if (reply === undefined) {
      const processes = this.queue.latest?.processes ?? 1;
      const local = this.#local?.decide(call, processes);
      return local ?? fixedOutcome(settings.policies, call, fallback === 'allow');
    }
    const outcome = reply.outcome(call, index);
    this.#local?.follow(call.key, reply, index, outcome.decision.allowed ? call.spend : 0);
    return outcome;
  }

  /** A refund leaves the slice that counted it. An extra cost counts from now, so that it is felt. */
  async settle(key: string, { change, time, source }: Correction<Source>): Promise<void> {
    if (source.key !== key) throw new TypeError('key must be the one that take() was given');
    const now = this.#redisTime();
    if (change > 0) this.#ledger.charge(key, now + CLOCK_MARGIN_MS, change);
    else this.#ledger.refund(key, time, -change, source.stamp, source.isShared);
    this.#local?.correct(key, change > 0 ? 0 : now - time, change);
    this.#refusals.forget(key);
    await this.#tell(change < 0 && source.isShared ? sharedKeyOf(key) : key);
  }

  /** False if Redis was not reached. */
  reset(key: string): Promise<boolean> {
    this.#refusals.forget(key);
    this.#ledger.withdraw(key);
    return this.ask({ key, kind: RESET, args: [] }, (reply) => {
      // Calls that were ahead of this one may have noted a refusal since.
      this.#refusals.forget(key);
      this.#local?.reset(key);
      return reply !== undefined;
    });
  }

  /** Queues the command, and gives what `read` makes of Redis's reply, or of its absence. */
  ask<Result>(
    command: Command,
    read: (reply: Reply | undefined, index: number) => Result,
    resolve?: Job['resolve'],
  ): Promise<Result> {
    // First, so that Redis decides with all that this process knows.
    if (this.#ledger.size > 0) void this.#tell(command.key);
    return new Promise((done) => {
      this.queue.add({ command, settle: (reply, index) => done(read(reply, index)), resolve });
    });
  }

  /** Sends what Redis has yet to be told of the key, unless it is away. */
  #tell(key: string): Promise<void> {
    const command = this.queue.down ? undefined : this.#ledger.withdraw(key);
    if (command === undefined) return Promise.resolve();
    return new Promise((done) => {
      const settle = (reply: Reply | undefined) => {
        if (reply === undefined) this.#ledger.restore(command);
        this.#refusals.forget(key);
        done();
      };
      const resolve = (reply: Reply | undefined, index: number) => {
        this.#ledger.resolve(command, reply && reply.stamp + index);
        // Not at once: a full queue gives the command up within this call.
        setImmediate(() => void this.#tell(key)).unref();
      };
      this.queue.add({ command, settle, resolve });
    });
  }

  /** A batch at a time, so that live calls go between. */
  async #tellAll(): Promise<void> {
    const keys = [...this.#ledger.keys()];
    for (let at = 0; at < keys.length && !this.queue.down; at += MAX_BATCH) {
      await Promise.all(keys.slice(at, at + MAX_BATCH).map((key) => this.#tell(key)));
    }
  }

  #redisTime(): number {
    return this.#setup.sender.redisClock.now();
  }
}
