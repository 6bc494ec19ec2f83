// biome-ignore-all lint/style/noNonNullAssertion: the reply has a fixed part for each call
import type { Decision } from '@tallyring/limit';
import {
  type Call,
  decisionOf,
  refusedFor,
  type Settings,
  stricter,
  TIMER_SLACK_MS,
} from '@tallyring/limit/internal';
import { HEAD, REPLY_HEAD } from './script.ts';

export interface Outcome {
  readonly decision: Decision;
  /** What the key had used in the decision's policy. */
  readonly count: number;
  /** True if `whenFull` decided. */
  readonly full: boolean;
}

const withSlack = (ms: number) => (ms === 0 ? 0 : ms + TIMER_SLACK_MS);

/** The script's answer to one batch. */
export class Reply {
  /** When the batch was sent, by `performance.now()`. */
  readonly sentAt: number;
  /** The keys in use. */
  readonly keys: number;
  /** How many processes use the limiter. */
  readonly processes: number;
  /** Whether the next batch will need the shared allowances. */
  readonly sharing: boolean;
  /** When Redis decided, in microseconds on its clock. */
  readonly stamp: number;
  readonly #settings: Settings;
  readonly #numbers: readonly number[];
  readonly #waits = new Map<number, number>();

  constructor(settings: Settings, numbers: readonly number[], calls: number, sentAt: number) {
    this.sentAt = sentAt;
    this.keys = numbers[HEAD.keys]!;
    this.processes = numbers[HEAD.processes]!;
    this.sharing = numbers[HEAD.sharing] === 1;
    this.stamp = numbers[HEAD.stamp]!;
    this.#settings = settings;
    this.#numbers = numbers;
    for (let at = this.#placeOf(calls, 0); at < numbers.length; at += 2) {
      this.#waits.set(numbers[at]!, numbers[at + 1]!);
    }
  }

  #placeOf(index: number, policy: number): number {
    return REPLY_HEAD + 2 * (index * this.#settings.policies.length + policy);
  }

  /** What the key of the call at this index had used before it. */
  used(index: number, policy: number): number {
    return this.#numbers[this.#placeOf(index, policy)]!;
  }

  outcome(call: Call, index: number): Outcome {
    const { policies, whenFull } = this.#settings;
    let decision!: Decision;
    let count = 0;
    for (let policy = 0; policy < policies.length; policy++) {
      const { name, limit } = policies[policy]!;
      const used = this.used(index, policy);
      const resetMs = withSlack(this.#numbers[this.#placeOf(index, policy) + 1]!);
      const waitMs = withSlack(this.#waits.get(index * policies.length + policy) ?? 0);
      const own = decisionOf(name, call.limits?.[policy] ?? limit, call, used, resetMs, waitMs);
      decision = policy === 0 ? own : stricter(decision, own);
      if (decision === own) count = used;
    }
    const full = this.#waits.has(-index - 1);
    if (full && whenFull === 'refuse') {
      decision = refusedFor(decision, withSlack(this.#numbers[HEAD.msUntilRoom]!));
    }
    return { decision, count, full };
  }
}
