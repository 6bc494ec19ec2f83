// biome-ignore-all lint/style/noNonNullAssertion: each index is within its typed array
import type { Call } from '../call.ts';
import { decisionOf, MAX_USED, SHARED_ALLOWANCES, SLICES, stricter } from '../decision.ts';
import type { Policies } from '../options.ts';
import type { Decision } from '../types.ts';
import { type CellMemory, Cells, EMPTY_BLOCK } from './cells.ts';
import type { Fingerprint } from './fingerprint.ts';
import {
  AGE_BITS,
  AGE_MASK,
  AGES,
  CHECK,
  HASH,
  MAX_RECENT,
  msUntilBack,
  NEWEST,
  OLDEST,
  POLICY_WORDS,
  RECENT_BITS,
  sliceOf,
  TIME,
} from './history-layout.ts';

export type KeyPrint = Pick<Fingerprint, 'hash' | 'check'>;

/** Changes one policy's cost in each slice. `costs` goes by age, and `newest` is the slice of age 0. */
export type Edit = (costs: Float64Array, policy: number, newest: number) => void;

/** No epoch is negative. */
export const NO_EPOCH = -1;
const NONE = -1;

/** Reads and replaces the history of one entry at a time. */
export class History {
  readonly #cells: Cells;
  readonly #policies: Policies;
  readonly #slackMs: number;
  // What `open` found.
  entry = 0;
  version = 0;
  #value = 0;
  #offset = 0;
  #recent = 0;
  #time = -Infinity;
  /** Whether the latest `judge` was in the slice of `time` for every policy. */
  #sameSlices = false;
  /** What each policy had used at the latest `judge`. */
  readonly used: Int32Array;
  /** The entry whose history stands in for this one's, if any, and its version. */
  #inherited = NONE;
  #inheritedVersion = 0;
  readonly #costs = new Float64Array(AGES);

  constructor(memory: CellMemory, policies: Policies, slackMs: number) {
    this.#cells = new Cells(memory);
    this.#policies = policies;
    this.#slackMs = slackMs;
    this.used = new Int32Array(policies.length);
  }

  /** False if memory for this new entry would leave none for the shared allowances or for writes. */
  hasRoomFor(entry: number): boolean {
    return this.#cells.reach(entry) && this.#cells.hasRoomFor(SHARED_ALLOWANCES);
  }

  /** Begins a read, which holds only once `unchanged` or a write confirms it. */
  open(entry: number): void {
    const cells = this.#cells;
    cells.reach(entry);
    this.entry = entry;
    this.version = cells.version(entry);
    this.#value = cells.value(entry);
    this.#inherited = NONE;
    this.#read(this.version, this.#value);
  }

  /** Reads another entry's history in place of the open one's. A write still goes to the open one. */
  inherit(entry: number): void {
    const cells = this.#cells;
    this.#inherited = entry;
    this.#inheritedVersion = cells.version(entry);
    this.#read(this.#inheritedVersion, cells.value(entry));
  }

  #read(version: number, value: number): void {
    const cells = this.#cells;
    const offset = cells.offsetOf(value >>> RECENT_BITS);
    this.#offset = offset;
    this.#recent = (version - value) & MAX_RECENT;
    this.#time = value === 0 ? -Infinity : cells.blocks.floats[(offset + TIME) >> 1]!;
  }

  unchanged(): boolean {
    return this.#cells.unchanged(this.entry, this.version) && this.#inheritanceHolds();
  }

  #inheritanceHolds(): boolean {
    const entry = this.#inherited;
    return entry === NONE || this.#cells.unchanged(entry, this.#inheritedVersion);
  }

  /** When a cost that is added `now` counts from. A thread's clock may be behind the last writer's. */
  timeAt(now: number): number {
    return Math.max(now, this.#time);
  }

  epoch(): number {
    if (this.#time === -Infinity || this.#inherited !== NONE) return NO_EPOCH;
    return this.#cells.blocks.words[this.#offset + OLDEST]! >>> AGE_BITS;
  }

  keyPrint(): KeyPrint {
    return { hash: this.hash(), check: this.#cells.blocks.words[this.#offset + CHECK]! };
  }

  /** A policy's cost in each slice, by age, and the slice of age 0. */
  costsOf(policy: number): { costs: number[]; newest: number } {
    const sums = this.#offset + NEWEST + POLICY_WORDS * policy;
    const costs = [this.#sum(sums, 0)];
    for (let age = 1; age < AGES; age++)
      costs.push(this.#sum(sums, age) - this.#sum(sums, age - 1));
    return { costs, newest: sliceOf(this.#time, this.#policies[policy]!.windowMs) };
  }

  hash(): number {
    return this.#cells.blocks.words[this.#offset + HASH]!;
  }

  belongsTo({ hash, check }: KeyPrint): boolean {
    return this.hash() === hash && this.#cells.blocks.words[this.#offset + CHECK] === check;
  }

  /** When all the cost will have come back, given the time of the latest admission. */
  expiry(time = this.#time): number {
    let expiry = -Infinity;
    for (const { windowMs } of this.#policies) {
      expiry = Math.max(expiry, ((sliceOf(time, windowMs) + AGES) * windowMs) / SLICES);
    }
    return expiry;
  }

  judge(call: Call, now: number): Decision {
    this.#sameSlices = this.#inherited === NONE;
    let decision = this.#judgePolicy(0, call, now);
    for (let index = 1; index < this.#policies.length; index++) {
      decision = stricter(decision, this.#judgePolicy(index, call, now));
    }
    return decision;
  }

  #judgePolicy(index: number, call: Call, now: number): Decision {
    const { name, limit: ownLimit, windowMs } = this.#policies[index]!;
    const limit = call.limits === undefined ? ownLimit : call.limits[index]!;
    const sums = this.#offset + NEWEST + POLICY_WORDS * index;
    const written = sliceOf(this.#time, windowMs);
    const current = Math.max(written, sliceOf(now, windowMs));
    const passed = current - written;
    if (passed !== 0) this.#sameSlices = false;
    const used = passed < AGES ? this.#sum(sums, SLICES - passed) : 0;
    this.used[index] = used;

    let resetMs = 0;
    let waitMs = 0;
    if (used > 0 && limit > 0) {
      const age = this.#ageOver(sums, Math.min(used, limit) - 1);
      resetMs = this.#msUntilBack(written - age, windowMs, now);
    } else if (call.spend > 0 && call.cost <= limit) {
      resetMs = this.#msUntilBack(current, windowMs, now);
    }
    if (used + call.cost > limit && call.cost <= limit) {
      waitMs = this.#msUntilBack(written - this.#ageOver(sums, limit - call.cost), windowMs, now);
    }
    return decisionOf(name, limit, call, used, resetMs, waitMs);
  }

  #sum(sums: number, age: number): number {
    return this.#cells.blocks.words[sums - (age | 0)]! + this.#recent;
  }

  /** The age of the slice that has to leave the window before at most `cost` is in use. */
  #ageOver(sums: number, cost: number): number {
    let age = this.#cells.blocks.words[sums - AGES]! & AGE_MASK;
    while (age > 0 && this.#sum(sums, age - 1) > cost) age--;
    return age;
  }

  #msUntilBack(slice: number, windowMs: number, now: number): number {
    return msUntilBack(slice, windowMs, now) + this.#slackMs;
  }

  /** Whether the cost that `judge` just allowed can go in the entry itself, with no new block. */
  fitsInPlace(cost: number): boolean {
    return this.#sameSlices && this.#recent + cost <= MAX_RECENT;
  }

  addInPlace(cost: number): boolean {
    return this.#cells.raise(this.entry, this.version, cost);
  }

  /** A private block that holds this history plus the cost, or `EMPTY_BLOCK` if none can be had. */
  copyWith(key: KeyPrint, cost: number, now: number, epoch: number): number {
    const time = this.timeAt(now);
    const block = this.#newBlock(key, time);
    if (block === EMPTY_BLOCK) return block;
    const offset = this.#cells.offsetOf(block);
    const { words } = this.#cells.blocks;
    const added = cost + this.#recent;
    for (let index = 0; index < this.#policies.length; index++) {
      const { windowMs } = this.#policies[index]!;
      const passed = Math.min(AGES, sliceOf(time, windowMs) - sliceOf(this.#time, windowMs)) | 0;
      const from = this.#offset + NEWEST + POLICY_WORDS * index + passed;
      const to = offset + NEWEST + POLICY_WORDS * index;
      let oldest = 0;
      let younger = 0;
      for (let age = 0; age < AGES; age++) {
        const sum = Math.min(MAX_USED, age < passed ? cost : words[from - age]! + added);
        if (sum > younger) oldest = age;
        words[to - age] = sum;
        younger = sum;
      }
      words[to - AGES] = (epoch << AGE_BITS) | oldest;
    }
    return block;
  }

  /** Edits a private block. False if that leaves no cost in it, and so makes it empty. */
  edit(block: number, edit: Edit): boolean {
    const offset = this.#cells.offsetOf(block);
    const { words, floats } = this.#cells.blocks;
    const costs = this.#costs;
    const time = floats[(offset + TIME) >> 1]!;
    let total = 0;
    for (let index = 0; index < this.#policies.length; index++) {
      const sums = offset + NEWEST + POLICY_WORDS * index;
      costs[0] = words[sums]!;
      for (let age = 1; age < AGES; age++) costs[age] = words[sums - age]! - words[sums - age + 1]!;
      edit(costs, index, sliceOf(time, this.#policies[index]!.windowMs));
      let oldest = 0;
      let sum = 0;
      for (let age = 0; age < AGES; age++) {
        if (costs[age]! > 0 && sum < MAX_USED) {
          sum = Math.min(MAX_USED, sum + costs[age]!);
          oldest = age;
        }
        words[sums - age] = sum;
      }
      words[sums - AGES] = (words[sums - AGES]! & ~AGE_MASK) | oldest;
      total += sum;
    }
    if (total === 0) floats[(offset + TIME) >> 1] = -Infinity;
    return total > 0;
  }

  #newBlock({ hash, check }: KeyPrint, time: number): number {
    const block = this.#cells.borrow();
    if (block === EMPTY_BLOCK) return block;
    const offset = this.#cells.offsetOf(block);
    const { words, floats } = this.#cells.blocks;
    words[offset + HASH] = hash;
    words[offset + CHECK] = check;
    floats[(offset + TIME) >> 1] = time;
    return block;
  }

  /** Points the entry at the block, unless another thread wrote the entry first. */
  replace(block: number): boolean {
    const next = (block << RECENT_BITS) | ((this.version + 1) & MAX_RECENT);
    const replaced =
      this.#inheritanceHolds() && this.#cells.swap(this.entry, this.version, this.#value, next);
    this.#cells.release(replaced ? this.#value >>> RECENT_BITS : block);
    return replaced;
  }
}
