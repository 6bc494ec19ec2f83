// The changes of cost that Redis has yet to be told: settlements, and what the fallback admitted.
// biome-ignore-all lint/style/noNonNullAssertion: an entry's changes come in whole triples
import { type Policies, SLICES, sliceOf } from '@tallyring/limit/internal';
import { type Change, sharedKeyOf } from './batch-sender.ts';
import { CORRECT } from './script.ts';

/** An entry takes about 200 bytes, and only an outage gathers many. */
const MAX_ENTRIES = 100_000;

/** The arguments of the script's correction: a stamp, whether it is shared, then the triples. */
type Entry = number[];
const STAMP = 0;
const TRIPLES = 2;

/** An entry's charges, or with a sign of -1 its refunds. */
function triplesOf(entry: readonly number[], sign: 1 | -1): number[] {
  const triples = entry.slice(TRIPLES);
  return triples.filter((_, at) => Math.sign(triples[at - (at % 3) + 2]!) === sign);
}

export class Ledger {
  readonly #policies: Policies;
  readonly #now: () => number;
  readonly #entries = new Map<string, Entry>();
  #prunedAt = -Infinity;

  /** Times are on Redis's clock. */
  constructor(policies: Policies, now: () => number) {
    this.#policies = policies;
    this.#now = now;
  }

  get size(): number {
    return this.#entries.size;
  }

  hasRoomFor(key: string): boolean {
    if (this.#entries.size < MAX_ENTRIES || this.#entries.has(key)) return true;
    if (this.#now() - this.#prunedAt >= 1000) {
      this.#prunedAt = this.#now();
      for (const [each, entry] of this.#entries) {
        if (this.#live(entry).length === TRIPLES) this.#entries.delete(each);
      }
    }
    return this.#entries.size < MAX_ENTRIES;
  }

  charge(key: string, time: number, cost: number): void {
    this.#add(key, [Number.MAX_SAFE_INTEGER, 0, ...this.#triples(time, cost)]);
  }

  /** `stamp` is that of the admission, by which Redis knows whether a reset has come since. */
  refund(key: string, time: number, cost: number, stamp: number, isShared: boolean): void {
    const entry = [stamp, Number(isShared), ...this.#triples(time, -cost)];
    this.#add(isShared ? sharedKeyOf(key) : key, entry);
  }

  /** Takes back a change whose batch failed. Redis may have run it, so only its charges are repeated. */
  restore({ key, args }: Change): void {
    this.#add(key, [Number.MAX_SAFE_INTEGER, 0, ...triplesOf(args, 1)]);
  }

  /** Corrects `restore`, once it is known that the change ran, at that stamp, or that it did not. */
  resolve({ key, args }: Change, ranAt: number | undefined): void {
    if (ranAt === undefined) this.#add(key, [...args.slice(0, TRIPLES), ...triplesOf(args, -1)]);
    else this.#add(key, [ranAt, 0, ...triplesOf(args, 1).map((n, at) => (at % 3 === 2 ? -n : n))]);
  }

  #triples(time: number, change: number): number[] {
    return this.#policies.flatMap(({ windowMs }, at) => [at + 1, sliceOf(time, windowMs), change]);
  }

  #add(key: string, added: Entry): void {
    if (!this.hasRoomFor(key)) return;
    const entry = this.#entries.get(key) ?? added.slice(0, TRIPLES);
    entry[STAMP] = Math.min(entry[STAMP]!, added[STAMP]!);
    for (let from = TRIPLES; from < added.length; from += 3) {
      let at = TRIPLES;
      while (
        at < entry.length &&
        (entry[at] !== added[from] || entry[at + 1] !== added[from + 1])
      ) {
        at += 3;
      }
      if (at === entry.length) entry.push(added[from]!, added[from + 1]!, 0);
      entry[at + 2]! += added[from + 2]!;
    }
    const live = this.#live(entry);
    if (live.length > TRIPLES) this.#entries.set(key, live);
    else this.#entries.delete(key);
  }

  /** Without the changes that are 0 or have left their window. */
  #live(entry: Entry): Entry {
    const now = this.#now();
    const live = entry.slice(0, TRIPLES);
    for (let at = TRIPLES; at < entry.length; at += 3) {
      const [policy, slice, change] = entry.slice(at, at + 3) as [number, number, number];
      const oldest = sliceOf(now, this.#policies[policy - 1]!.windowMs) - SLICES;
      if (change !== 0 && slice >= oldest) live.push(policy, slice, change);
    }
    return live;
  }

  /** The sum of the key's changes in that policy. */
  owed(key: string, policy: number): number {
    const entry = this.#entries.size > 0 && this.#entries.get(key);
    if (!entry) return 0;
    const live = this.#live(entry);
    let sum = 0;
    for (let at = TRIPLES; at < live.length; at += 3)
      if (live[at] === policy + 1) sum += live[at + 2]!;
    return sum;
  }

  /** Removes the key's entry, and gives it as a command. */
  withdraw(key: string): Change | undefined {
    const args = this.#entries.size > 0 && this.#entries.get(key);
    if (!args) return undefined;
    this.#entries.delete(key);
    return { key, kind: CORRECT, args };
  }

  keys(): IterableIterator<string> {
    return this.#entries.keys();
  }
}
