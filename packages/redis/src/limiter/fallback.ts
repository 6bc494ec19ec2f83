// What decides while Redis does not.
// biome-ignore-all lint/style/noNonNullAssertion: each index is within its array
import type { SteadyClock } from '@tallyring/core/internal';
import {
  allocate,
  type Call,
  decisionOf,
  type Policies,
  RETRY_MS,
  refusedFor,
  type Settings,
  sliceOf,
  stricter,
  Table,
} from '@tallyring/limit/internal';
import type { Ledger } from './ledger.ts';
import type { Outcome, Reply } from './reply.ts';

export type FallbackChoice = 'local' | 'allow' | 'refuse';

/** Takes each key as unused, so a cost that can never fit is refused even by `'allow'`. */
export function fixedOutcome(policies: Policies, call: Call, allows: boolean): Outcome {
  const unused = policies
    .map(({ name, limit }, index) => decisionOf(name, call.limits?.[index] ?? limit, call, 0, 0, 0))
    .reduce(stricter);
  const decision = allows || !unused.allowed ? unused : refusedFor(unused, RETRY_MS);
  return { decision, count: 0, full: false };
}

/** A limiter in this thread. It holds what Redis last reported of each key, and its own changes since. */
export class LocalFallback {
  readonly #policies: Policies;
  readonly #table: Table;
  readonly #ledger: Ledger;
  readonly #clock: SteadyClock;

  constructor(settings: Settings, ledger: Ledger, clock: SteadyClock, injectedClock: boolean) {
    this.#policies = settings.policies;
    this.#table = new Table(allocate(settings, injectedClock), clock);
    this.#ledger = ledger;
    this.#clock = clock;
  }

  /** What others have used counts from when it is reported, so it never comes back too soon. */
  follow(key: string, reply: Reply, index: number, spent: number): void {
    this.#table.edit(key, (costs, policy) => {
      let excess = -reply.used(index, policy) - spent - this.#ledger.owed(key, policy);
      for (const cost of costs) excess += cost;
      if (excess < 0) costs[0]! -= excess;
      for (let age = costs.length - 1; age >= 0 && excess > 0; age--) {
        const gone = Math.min(costs[age]!, excess);
        costs[age]! -= gone;
        excess -= gone;
      }
    });
  }

  /** Admits a call that fits, until this process has used its share of what Redis last left. */
  decide(call: Call, processes: number): Outcome {
    const table = this.#table;
    const { count, ...decision } = table.measure({ ...call, spend: 0 });
    const outcome = { decision, count, full: table.full };
    if (!decision.allowed) return outcome;
    const spent = this.#policies.findIndex(({ limit }, policy) => {
      const used = table.used[policy]!;
      // Where the ledger cannot tell, all may be this process's own.
      const owed = this.#ledger.hasRoomFor(call.key) ? this.#ledger.owed(call.key, policy) : used;
      const own = Math.min(used, owed);
      return own > 0 && own * processes >= (call.limits?.[policy] ?? limit) - (used - own);
    });
    if (spent >= 0 && call.cost > 0) {
      const { name: policy, limit } = this.#policies[spent]!;
      const refusal = { ...decision, policy, limit: call.limits?.[spent] ?? limit };
      return { ...outcome, decision: refusedFor(refusal, RETRY_MS) };
    }
    return { ...outcome, decision: { ...table.decide(call) }, full: table.full };
  }

  /** Changes the cost that was counted this long ago. */
  correct(key: string, ageMs: number, change: number): void {
    const time = this.#clock.origin + this.#clock.read() - ageMs;
    this.#table.edit(key, (costs, policy, newest) => {
      const age = Math.max(0, newest - sliceOf(time, this.#policies[policy]!.windowMs));
      if (age < costs.length) costs[age]! += change;
    });
  }

  reset(key: string): void {
    this.#table.reset(key);
  }
}
