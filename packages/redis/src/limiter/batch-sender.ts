// One batch's trip to Redis and back, within the timeout.
import { hash, randomUUID } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { type Deadline, StoreClock, withTimeout } from '@tallyring/core/internal';
import type { Call, Settings } from '@tallyring/limit/internal';
import type { RunScript } from '../client.ts';
import { ReceiptSlots } from '../receipts.ts';
import { Reply } from './reply.ts';
import { DECIDE, REPLY_HEAD } from './script.ts';

/** A receipt outlives the usual wait for its batch by this much. */
const RECEIPT_MARGIN_MS = 1000;

/** Stands for a key in Redis, so that its length is fixed and an API key is not stored. */
export function digestOf(key: string): string {
  const bytes = key.isWellFormed() ? key : Buffer.from(key, 'utf16le');
  return hash('sha256', bytes, 'base64url').slice(0, 22);
}

export class BatchSender {
  readonly #timeoutMs: number;
  readonly #run: RunScript;
  readonly #ownLimits: number[];
  readonly #historyPrefixes: string[];
  readonly #countsKey: string;
  readonly #receiptPrefix: string;
  readonly #settings: string;
  readonly #receiptMs: number;
  readonly #slots = new ReceiptSlots();
  readonly #redisClock = new StoreClock(() => performance.now(), Date.now() - performance.now());

  constructor(run: RunScript, prefix: string, { policies, maxKeys }: Settings, timeoutMs: number) {
    const windows = policies.map(({ windowMs }) => windowMs);
    const longest = Math.max(...windows);
    this.#timeoutMs = timeoutMs;
    this.#run = run;
    this.#ownLimits = policies.map(({ limit }) => limit);
    this.#historyPrefixes = windows.map((windowMs) => `${prefix}:limit:${windowMs}:`);
    this.#countsKey = `${prefix}:limit:${longest}:keys`;
    this.#receiptPrefix = `${prefix}:limit:receipt:${randomUUID()}:`;
    this.#receiptMs = 2 * timeoutMs + RECEIPT_MARGIN_MS;
    this.#settings = JSON.stringify({
      windows,
      longest: windows.indexOf(longest) + 1,
      usual: [0, 1, 1, ...this.#ownLimits],
      maxKeys,
      receiptMs: String(this.#receiptMs),
    });
  }

  /**
   * `reply` gives the script's reply, or rejects once the time is up. `finished` resolves when the
   * client holds no command of the batch any more, which may be much later.
   */
  send(
    calls: readonly Call[],
    { keepsAlive = true } = {},
  ): { reply: Promise<Reply>; finished: Promise<unknown> } {
    let finished!: Promise<unknown>;
    const ask = (deadline: Deadline) => {
      const asked = this.#ask(calls, deadline);
      finished = asked.catch(() => {});
      return asked;
    };
    return { reply: withTimeout(this.#timeoutMs, ask, { keepsAlive }), finished };
  }

  #ask(calls: readonly Call[], deadline: Deadline): Promise<Reply> {
    const sentAt = performance.now();
    const histories: string[] = [];
    const unusual: number[][] = [];
    calls.forEach(({ key, cost, spend, limits }, index) => {
      for (const prefix of this.#historyPrefixes) histories.push(prefix + key);
      if (cost !== 1 || spend !== 1 || limits) {
        unusual.push([index, cost, spend, ...(limits ?? this.#ownLimits)]);
      }
    });
    const encoded = JSON.stringify(unusual);

    // Once an attempt may have counted, a later one must not run after its receipt has expired.
    let latestDue = Infinity;
    const attempt = async (slot: number, batch: string) => {
      const asked = performance.now();
      const due = Math.min(latestDue, asked + deadline.left()) + this.#redisClock.offset;
      const keys = [this.#receiptPrefix + slot, this.#countsKey, ...histories];
      const args = [batch, String(Math.floor(due)), this.#settings, encoded];
      const reply = await this.#run(DECIDE, keys, args).catch((error) => {
        latestDue = Math.min(latestDue, asked + this.#receiptMs);
        throw error;
      });
      const numbers = reply.map(Number);
      this.#redisClock.observe(asked, numbers[0] as number);
      if (numbers.length < REPLY_HEAD) throw new Error('Redis ran the script after its deadline');
      return new Reply(numbers, histories.length, sentAt);
    };
    return this.#slots.send(attempt, () => !deadline.expired);
  }
}
