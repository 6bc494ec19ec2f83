// One batch's trip to Redis and back, within the timeout.
import { hash, randomBytes, randomUUID } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Deadline, StoreClock, withTimeout } from '@tallyring/core/internal';
import type { Call, Settings } from '@tallyring/limit/internal';
import type { RunScript } from '../client.ts';
import { ReceiptSlots } from './receipts.ts';
import { Reply } from './reply.ts';
import { DECIDE, HEAD, OWN_KEYS, REPLY_HEAD } from './script.ts';

/** A receipt outlives the usual wait for its batch by at least this much. */
const RECEIPT_MARGIN_MS = 1000;
/** However long the event loop's turns are, a batch gets this many: enough to connect and load the script. */
const TURNS = 12;

/** A reset or a correction. `args` are the script's, after the place of the key's mark. */
export interface Change {
  readonly key: string;
  readonly kind: number;
  readonly args: readonly number[];
}

export type Command = Call | Change;

/** What is known of a batch that has been sent. */
interface Trip {
  /** By `performance.now()`, as is `due`. */
  readonly sentAt: number;
  /** Redis counts nothing of the batch after this. */
  due: number;
  /** The same, on Redis's clock. */
  deadline: number;
  receipt: string;
  batch: string;
}

/** Asks what became of a batch that failed. Gives its reply, or `undefined` if nothing of it counts or will. */
export type Recall = () => Promise<Reply | undefined>;

/** Stands for a key in Redis, so that its length is fixed and an API key is not stored. */
export function digestOf(key: string): string {
  const bytes = key.isWellFormed() ? key : Buffer.from(key, 'utf16le');
  return hash('sha256', bytes, 'base64url').slice(0, 22);
}

/** Two characters of a digest are 12 bits, which choose one of the 4,096 shared allowances. */
export const sharedKeyOf = (digest: string) => digest.slice(0, 2);

export class BatchSender {
  readonly redisClock = new StoreClock(() => performance.now(), Date.now() - performance.now());
  readonly #timeoutMs: number;
  readonly #run: RunScript;
  readonly #settings: Settings;
  readonly #ownLimits: number[];
  readonly #historyPrefixes: string[];
  readonly #longestPrefix: string;
  readonly #prefix: string;
  readonly #scriptSettings: string;
  readonly #receiptMs: number;
  readonly #slots = new ReceiptSlots();
  /** Changed after a failure, so that no later batch overwrites the failed one's receipt. */
  #instance = randomUUID();
  /** Receipts that are no longer needed, with their batches' numbers. The next batch shortens their lives. */
  readonly #spent = new Map<string, number>();
  #sharing = false;
  /** The event loop's turn after the latest attempt. A client may write only in the next one. */
  #turnMs = 0;

  constructor(run: RunScript, prefix: string, settings: Settings, timeoutMs: number) {
    const { policies, maxKeys, whenFull } = settings;
    const windows = policies.map(({ windowMs }) => windowMs);
    const longest = Math.max(...windows);
    this.#timeoutMs = timeoutMs;
    this.#run = run;
    this.#settings = settings;
    this.#ownLimits = policies.map(({ limit }) => limit);
    this.#historyPrefixes = windows.map((windowMs) => `${prefix}:limit:${windowMs}:`);
    this.#longestPrefix = `${prefix}:limit:${longest}:`;
    this.#prefix = prefix;
    this.#receiptMs = timeoutMs + RECEIPT_MARGIN_MS;
    this.#scriptSettings = JSON.stringify({
      windows,
      longest: windows.indexOf(longest) + 1,
      usual: [0, 1, 1, ...this.#ownLimits],
      maxKeys,
      shares: whenFull === 'share',
      id: randomBytes(6).toString('base64url'),
      receiptMs: this.#receiptMs,
    });
  }

  /**
   * `reply` gives the script's reply, or rejects once the time is up. `finished` resolves when the
   * client holds no command of the batch any more, which may be much later.
   */
  send(
    commands: readonly Command[],
    { keepsAlive = true } = {},
  ): { reply: Promise<Reply>; finished: Promise<unknown>; recall: Recall } {
    const trip = { sentAt: performance.now(), due: 0, deadline: 0, receipt: '', batch: '' };
    let asked!: Promise<Reply>;
    const ask = (deadline: Deadline) => {
      asked = this.#ask(commands, deadline, trip);
      return asked;
    };
    const reply = withTimeout(this.#timeoutMs, ask, { keepsAlive, steps: TURNS }).catch((error) => {
      this.#instance = randomUUID();
      // While Redis may still count the batch, the fallback must not count it too.
      const left = trip.due - performance.now();
      if (left <= 0) throw error;
      return withTimeout(left, () => asked, { keepsAlive }).catch(() => Promise.reject(error));
    });
    const release = <Answer>(answer: Answer) => {
      this.#spent.set(trip.receipt, Number(trip.batch));
      return answer;
    };
    const recall = () => this.#recall(trip, commands.length).then(release);
    return { reply: reply.then(release), finished: asked.catch(() => {}), recall };
  }

  /** With a deadline of 0, the script gives the answer in the receipt, or else only the time. */
  async #recall(trip: Trip, calls: number): ReturnType<Recall> {
    for (;;) {
      const numbers = (await this.#run(DECIDE, [trip.receipt], [trip.batch, '0'])).map(Number);
      if (numbers.length >= REPLY_HEAD)
        return new Reply(this.#settings, numbers, calls, trip.sentAt);
      // Until its deadline, the batch may yet arrive on a connection that the client has given up.
      const left = trip.deadline - (numbers[HEAD.time] as number);
      if (left < 0) return undefined;
      await sleep(left + 1, undefined, { ref: false });
    }
  }

  #ask(commands: readonly Command[], deadline: Deadline, trip: Trip): Promise<Reply> {
    // Once an attempt may have counted, a later one must not run after its receipt has expired.
    let latestDue = Infinity;
    const attempt = async (slot: number, batch: string): Promise<Reply> => {
      const asked = performance.now();
      const wanted = asked + deadline.left() + 2 * this.#turnMs;
      const due = Math.min(latestDue, wanted);
      trip.due = Math.max(trip.due, due);
      const redisDue = Math.floor(due + this.redisClock.offset);
      trip.deadline = Math.max(trip.deadline, redisDue);
      trip.receipt ||= `${this.#prefix}:limit:receipt:${this.#instance}:${slot}`;
      trip.batch = batch;
      const { keys, calls } = this.#encode(commands, trip.receipt);
      setImmediate(() => {
        this.#turnMs = performance.now() - asked;
      });
      const args = [batch, String(redisDue), this.#scriptSettings, calls];
      const reply = await this.#run(DECIDE, keys, args).catch((error) => {
        latestDue = Math.min(latestDue, due + this.#receiptMs);
        this.#instance = randomUUID();
        throw error;
      });
      const numbers = reply.map(Number);
      const ranAt = numbers[HEAD.time] as number;
      this.redisClock.observe(asked, ranAt);
      if (numbers.length >= REPLY_HEAD) {
        const answer = new Reply(this.#settings, numbers, commands.length, trip.sentAt);
        this.#sharing = answer.sharing;
        return answer;
      }
      // It counted nothing. But Redis answers, so a delay was this process's own.
      if (numbers.length > 1) this.#sharing = true;
      if (deadline.expired || due < wanted)
        throw new Error('Redis ran the script after its deadline');
      return attempt(slot, batch);
    };
    return this.#slots.send(attempt, () => !deadline.expired);
  }

  #encode(commands: readonly Command[], receipt: string): { keys: string[]; calls: string } {
    const prefixes = this.#historyPrefixes;
    const sharing = this.#sharing;
    const keys = ['keys', 'processes', 'sharing'].map((name) => this.#longestPrefix + name);
    keys.unshift(receipt);
    const firstMark = OWN_KEYS + commands.length * prefixes.length * (sharing ? 2 : 1);
    const marks: string[] = [];
    const unusual: number[][] = [];
    commands.forEach((command, index) => {
      const { key } = command;
      for (const prefix of prefixes) keys.push(prefix + key);
      if (sharing) for (const prefix of prefixes) keys.push(`${prefix}shared:${sharedKeyOf(key)}`);
      if ('kind' in command) {
        const mark = firstMark + marks.push(`${this.#longestPrefix}reset:${key}`);
        unusual.push([index, command.kind, mark, ...command.args]);
      } else if (command.cost !== 1 || command.spend !== 1 || command.limits) {
        // JSON has no Infinity.
        const limits = command.limits?.map((limit) => Math.min(limit, 2 ** 54));
        unusual.push([index, command.cost, command.spend, ...(limits ?? this.#ownLimits)]);
      }
    });
    // This batch replaces its own slot's receipt.
    this.#spent.delete(receipt);
    const calls = JSON.stringify([commands.length, sharing, unusual, [...this.#spent.values()]]);
    keys.push(...marks, ...this.#spent.keys());
    this.#spent.clear();
    return { keys, calls };
  }
}
