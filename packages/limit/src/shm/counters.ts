// biome-ignore-all lint/style/noNonNullAssertion: each index is within its typed array

import { warn } from '@tallyring/core/internal';
import { causeOf } from '../cause.ts';
import type { LimiterReading } from '../collector.ts';
import { PROXY_WARNINGS } from '../http/proxy.ts';
import type { Policies, Settings } from '../options.ts';
import type { Decision } from '../types.ts';
import { type Allocator, inProcess, type Segment } from './segment.ts';
import { floatsOf, longsOf } from './views.ts';

// Four atomic 64-bit numbers, then rows of an allowed and a refused count for each policy.
const OVERFLOWED = 0;
const DROPPED = 1;
const ROWS_CLAIMED = 2;
/** One more than the index of a warning in `PROXY_WARNINGS`. */
const PROXY_FAULT = 3;
/**
 * Each attachment claims a row of whole cache lines, and counts there in plain floats. Once these
 * rows have all been claimed, the rest share one more, of atomic integers.
 */
const OWN_ROWS = 128;
const LINE = 8;

const rowLength = (policies: Policies) => LINE * Math.ceil((2 * policies.length) / LINE);
const rowStart = (policies: Policies, row: number) => LINE + row * rowLength(policies);

type Counts = Pick<LimiterReading, 'policies' | 'decisions' | 'overflowed' | 'dropped' | 'warning'>;

const FATES = {
  share: 'limited together',
  allow: 'allowed without a limit',
  refuse: 'refused',
};

export function allocateCounters(policies: Policies, make: Allocator = inProcess): Segment {
  return make('counters', 8 * rowStart(policies, OWN_ROWS + 1));
}

/** A limiter's lifetime counts, over all who share the segment. */
export class Counters {
  /** Those of the host, which get every count of this process's too. */
  host: Counters | undefined;
  readonly #settings: Settings;
  readonly #policies: Policies;
  readonly #counts: BigInt64Array;
  readonly #floats: Float64Array;
  readonly #row: number;
  readonly #ownsRow: boolean;

  constructor(settings: Settings, segment = allocateCounters(settings.policies)) {
    const { policies } = settings;
    this.#settings = settings;
    this.#policies = policies;
    this.#counts = longsOf(segment);
    this.#floats = floatsOf(segment);
    const row = Number(Atomics.add(this.#counts, ROWS_CLAIMED, 1n));
    this.#ownsRow = row < OWN_ROWS;
    this.#row = rowStart(policies, Math.min(row, OWN_ROWS));
  }

  count(decision: Decision): Decision {
    let index = 0;
    while (this.#policies[index]!.name !== decision.policy) index++;
    const at = this.#row + 2 * index + (decision.allowed ? 0 : 1);
    if (this.#ownsRow) this.#floats[at]!++;
    else Atomics.add(this.#counts, at, 1n);
    this.host?.count(decision);
    return decision;
  }

  /** Counts a decision that `whenFull` made, and warns of the first in any thread. */
  overflow(): void {
    if (!this.#countIsFirst(OVERFLOWED)) return;
    const { maxKeys, whenFull } = this.#settings;
    warn(
      `A limiter has reached maxKeys (${maxKeys}) or run out of memory or disk, so new keys are ` +
        `${FATES[whenFull]} until others expire. health().overflowed counts them`,
    );
  }

  /** Counts a call with a bad argument, warns of the first, and gives its refusal. */
  drop(error: unknown): Decision {
    if (this.#countIsFirst(DROPPED)) {
      warn(`A limiter refused a bad call: ${causeOf(error)}. health().dropped counts such calls`);
    }
    const [{ name, limit }] = this.#policies;
    return { allowed: false, policy: name, limit, remaining: 0, resetMs: 0, retryAfterMs: null };
  }

  #countIsFirst(at: number): boolean {
    if (this.host) this.host.#countIsFirst(at);
    return Atomics.add(this.#counts, at, 1n) === 0n;
  }

  /** Keeps the first warning of a wrong proxy setting, and emits it. */
  noteProxyFault(warning: string): void {
    const code = BigInt(PROXY_WARNINGS.indexOf(warning) + 1);
    if (this.host) this.host.noteProxyFault(warning);
    else if (Atomics.compareExchange(this.#counts, PROXY_FAULT, 0n, code) === 0n) warn(warning);
  }

  read(): Counts {
    const fault = Atomics.load((this.host ?? this).#counts, PROXY_FAULT);
    const warning = PROXY_WARNINGS[Number(fault) - 1];
    return {
      policies: this.#policies.map((policy) => ({ ...policy })),
      decisions: this.#policies.flatMap(({ name }, index) => [
        { policy: name, outcome: 'allowed', count: this.#sum(2 * index) },
        { policy: name, outcome: 'refused', count: this.#sum(2 * index + 1) },
      ]),
      overflowed: Number(Atomics.load(this.#counts, OVERFLOWED)),
      dropped: Number(Atomics.load(this.#counts, DROPPED)),
      ...(warning && { warning }),
    };
  }

  #sum(column: number): number {
    let sum = Number(Atomics.load(this.#counts, rowStart(this.#policies, OWN_ROWS) + column));
    for (let row = 0; row < OWN_ROWS; row++)
      sum += this.#floats[rowStart(this.#policies, row) + column]!;
    return sum;
  }
}

/** The counts as `health()` gives them. */
export function healthOf({ decisions, overflowed, dropped, warning }: Counts) {
  const totals = { allowed: 0, refused: 0 };
  for (const { outcome, count } of decisions) totals[outcome] += count;
  return { ...totals, overflowed, dropped, ...(warning && { warning }) };
}
