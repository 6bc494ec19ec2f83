// The limiter's table in shared memory: key → index → entry → history. A thread, below, may be of
// any process that maps the table.
//
// The protocol
// 1. What other threads can reach is never changed in place. A writer fills a private block, then
//    publishes it by one 64-bit compare-and-swap of a cell, which also raises the cell's version.
//    A reader notes the version, reads, and confirms the version by its own swap or by a recheck.
// 2. One history holds all of a key's policies, so one swap admits for all, and a refusal writes
//    nothing. A small cost in the same slices is added to the version itself, with no copy.
// 3. The clock is read after the version, on every attempt. So an admission takes effect at that
//    reading, and no other admission of the key falls between the reading and the swap.
// 4. A new key first reserves a vacant entry, by appending (hash, entry, version) to its bucket in
//    the index. Any thread with that key then claims the entry by swapping from that version. A
//    reservation is appended only to a bucket in which the key had no entry and no open
//    reservation, and one that has closed never reopens. So a key never has two entries.
// 5. A key with no entry has the history of a shared allowance, which its hash chooses. A thread
//    that admits it there then confirms that its bucket is unchanged, and one that claims an entry
//    copies that history after the reservation. So one of them sees the other's cost.
//
// It assumes that all threads read one clock, that a 32-bit version does not come round to the very
// value that a paused thread holds, and that aligned 8-byte floats do not tear (only expiry hints
// and the counters rely on that). Keys with the same 64-bit fingerprint share an allowance, which
// errs towards refusing.
//
// It guarantees that no sliding window holds more than the limit, and that a live entry is never
// reused. Nobody waits: a thread repeats a step only because another has completed one.
//
// A thread that is paused fails its swap when it resumes, and starts again. If a thread dies:
// - before its swap, nothing was admitted. A reservation stays open to its key and to reuse;
// - after its swap, the cost counts in every policy, but the counters may lack the decision, and
//   the count of keys may lack the key until it is next written or scanned;
// - while it holds a private block, that block is lost. There is address space for 65,536 of those.
import type { SteadyClock } from '@tallyring/core/internal';
import { type Correction, counted, uncounted } from '../admission.ts';
import type { Call } from '../call.ts';
import { RETRY_MS, refusedFor, SHARED_ALLOWANCES, TIMER_SLACK_MS } from '../decision.ts';
import type { Policies, Settings } from '../options.ts';
import type { Decision, Usage } from '../types.ts';
import { EMPTY_BLOCK } from './cells.ts';
import { type FastPath, fastPath } from './fast-path.ts';
import { Fingerprint } from './fingerprint.ts';
import { Hints } from './hints.ts';
import { type Edit, History, type KeyPrint, NO_EPOCH } from './history.ts';
import { AGES, sliceOf } from './history-layout.ts';
import { type Item, KeyIndex, NONE } from './key-index.ts';
import type { Memory } from './memory.ts';
import { FIRST_OWN, Vacancies } from './vacancies.ts';

// What a look-up finds: the key's entry, a vacant entry that is reserved for the key, or neither.
const OWNED = 0;
const RESERVED = 1;
const ABSENT = 2;

/** In the history of a shared allowance. No key has a check of 0. */
const NO_KEY: KeyPrint = { hash: 0, check: 0 };
const EPOCHS = 2 ** 26;

export class Table {
  /** True if the latest decision was made by `whenFull`, as there was no room for its key. */
  full = false;
  readonly #clock: SteadyClock;
  readonly #policies: Policies;
  readonly #whenFull: Settings['whenFull'];
  readonly #slackMs: number;
  readonly #key: Fingerprint;
  readonly #index: KeyIndex;
  readonly #hints: Hints;
  readonly #fastPath: FastPath;
  readonly #history: History;
  readonly #vacancies: Vacancies;
  /** Of the history that was last written. */
  #epoch = NO_EPOCH;

  constructor(memory: Memory, clock: SteadyClock) {
    this.#clock = clock;
    this.#policies = memory.settings.policies;
    this.#whenFull = memory.settings.whenFull;
    this.#slackMs = memory.injectedClock ? 0 : TIMER_SLACK_MS;
    this.#key = new Fingerprint(memory.seed);
    this.#index = new KeyIndex(memory.index);
    this.#hints = new Hints(memory.hints);
    this.#fastPath = fastPath(memory.entries, this.#policies, clock, this.#slackMs);
    this.#history = new History(memory.entries, this.#policies, this.#slackMs);
    this.#vacancies = new Vacancies(memory.expiry, memory.settings, this.#history);
  }

  /** What each policy had used before the latest `measure`. */
  get used(): ArrayLike<number> {
    return this.#history.used;
  }

  decide(call: Call): Decision {
    const key = this.#key;
    key.set(call.key);
    this.full = false;
    return this.#fastPath(this.#hints.entryOf(key.hash), key, call) ?? this.#decideInFull(call);
  }

  /** Decides, and also tells what the key had used before. */
  measure(call: Call): Usage {
    this.#key.set(call.key);
    this.full = false;
    const decision = this.#decideInFull(call);
    const index = this.#policies.findIndex(({ name }) => name === decision.policy);
    return { ...decision, count: this.#history.used[index] ?? 0 };
  }

  #decideInFull(call: Call): Decision {
    const history = this.#history;
    for (let roomless = false; ; ) {
      const found = this.#open();
      const now = this.#now();
      const decision = history.judge(call, now);
      const { allowed } = decision;
      if (found === ABSENT && allowed && call.cost > 0 && !roomless) {
        if (!history.unchanged()) continue;
        const hasRoom = this.#vacancies.find(now);
        if (hasRoom && call.spend === 0) return decision;
        roomless = !(hasRoom && this.#reserve()) && this.#index.unchanged();
        if (!roomless || this.#whenFull === 'share') continue;
        return this.#withoutRoom(decision, this.#msUntilRoom(now));
      }

      this.#epoch = history.epoch();
      if (!allowed || call.spend === 0) {
        if (!history.unchanged()) continue;
      } else if (history.fitsInPlace(call.spend)) {
        if (!history.addInPlace(call.spend)) continue;
      } else {
        const block = this.#copy(found, call.spend, now);
        if (block === EMPTY_BLOCK && history.unchanged()) {
          return this.#withoutRoom(decision, RETRY_MS);
        }
        if (block === EMPTY_BLOCK || !history.replace(block)) continue;
        this.#vacancies.note(history.entry, history.expiry(history.timeAt(now)));
      }
      // Otherwise the key may have an entry by now. The cost stays in the shared allowance as well.
      if (found === ABSENT && !this.#index.unchanged()) continue;
      this.full = roomless || (found === ABSENT && !allowed && history.used.some(Boolean));
      if (!allowed) return decision;
      return counted(decision, call.spend, { time: history.timeAt(now) }, this.#epoch);
    }
  }

  #withoutRoom(decision: Decision, waitMs: number): Decision {
    this.full = true;
    return this.#whenFull === 'allow' ? uncounted(decision) : refusedFor(decision, waitMs);
  }

  /** A refund leaves the slice that counted it. An extra cost counts from now, so that it is felt. */
  settle(key: string, { change, time, source: epoch }: Correction<number>): void {
    const refund: Edit = (costs, policy, newest) => {
      const age = newest - sliceOf(time, (this.#policies[policy] as Policies[0]).windowMs);
      if (age >= 0 && age < AGES) costs[age] = (costs[age] as number) + change;
    };
    if (change > 0) {
      this.edit(key, (costs) => {
        costs[0] = (costs[0] as number) + change;
      });
      return;
    }
    this.#key.set(key);
    // After a reset the epoch is another, and the slice holds only the cost of other calls.
    const history = this.#history;
    for (;;) {
      let found = this.#lookUp();
      if (found !== OWNED || history.epoch() !== epoch) {
        if (found === OWNED && !history.unchanged()) continue;
        found = ABSENT;
        history.open(this.#sharedEntry());
      }
      if (history.epoch() === epoch ? this.#tryEdit(found, refund) : history.unchanged()) return;
    }
  }

  reset(key: string): void {
    this.#key.set(key);
    while (this.#lookUp() === OWNED && !this.#tryEdit(OWNED, (costs) => costs.fill(0)));
  }

  /** Changes what a key has used, whatever its limit. Without room, that is its shared allowance. */
  edit(key: string, edit: Edit): void {
    this.#key.set(key);
    this.#edit(edit);
  }

  #edit(edit: Edit): void {
    for (let roomless = false; ; ) {
      const found = this.#open();
      if (found === ABSENT && !roomless) {
        const reserved = this.#vacancies.find(this.#now()) && this.#reserve();
        roomless = !reserved && this.#index.unchanged();
      } else if (
        this.#tryEdit(found, edit, this.#now()) &&
        (found !== ABSENT || this.#index.unchanged())
      ) {
        return;
      }
    }
  }

  /** False if another thread wrote the open history first. Without `now`, its expiry stays. */
  #tryEdit(found: number, edit: Edit, now = -Infinity): boolean {
    const history = this.#history;
    const block = this.#copy(found, 0, now);
    if (block === EMPTY_BLOCK) return history.unchanged();
    const holdsCost = history.edit(block, edit);
    if (!history.replace(block)) return false;
    if (holdsCost) this.#vacancies.note(history.entry, history.expiry(history.timeAt(now)));
    else this.#vacancies.noteReset(history.entry);
    return true;
  }

  #copy(found: number, cost: number, now: number): number {
    const epoch = this.#history.epoch();
    this.#epoch = epoch === NO_EPOCH ? Math.floor(Math.random() * EPOCHS) : epoch;
    return this.#history.copyWith(found === ABSENT ? NO_KEY : this.#key, cost, now, this.#epoch);
  }

  /**
   * Takes over what keys have used in an earlier table of the same seed, in each window that both
   * have. It reads only the entries, so an index that a power cut has torn does no harm.
   */
  copyFrom(earlier: Memory): void {
    const { policies } = earlier.settings;
    const history = new History(earlier.entries, policies, 0);
    const sources = this.#policies.map((own) =>
      policies.findIndex(({ windowMs }) => windowMs === own.windowMs),
    );
    // The shared allowances come last, or every key would inherit from them.
    for (let entry = earlier.entries.cells.byteLength / 8 - 1; entry >= 0; entry--) {
      history.open(entry);
      const isLive = history.expiry() > this.#now();
      const print = history.keyPrint();
      const used = sources.map((at) => (isLive && at >= 0 ? history.costsOf(at) : undefined));
      const add: Edit = (costs, policy, newest) => {
        const from = used[policy];
        from?.costs.forEach((cost, age) => {
          const at = Math.max(0, newest - from.newest + age);
          if (at < AGES && cost > 0) costs[at] = (costs[at] as number) + cost;
        });
      };
      if (!history.unchanged()) entry++;
      else if (isLive && entry < FIRST_OWN) {
        this.#history.open(entry);
        this.#tryEdit(ABSENT, add, this.#now());
      } else if (isLive) {
        Object.assign(this.#key, print);
        this.#edit(add);
      }
    }
  }

  countKeys(): number {
    return this.#vacancies.countLive(this.#now());
  }

  /** How long until an entry may expire. */
  #msUntilRoom(now: number): number {
    return Math.max(1, Math.ceil(this.#vacancies.nextExpiry - now)) + this.#slackMs;
  }

  #now(): number {
    return this.#clock.origin + this.#clock.read();
  }

  #sharedEntry(): number {
    return this.#key.hash & (SHARED_ALLOWANCES - 1);
  }

  /** Opens the history that stands for the key: its own, or that of its shared allowance. */
  #open(): number {
    const found = this.#lookUp();
    if (found === RESERVED) this.#history.inherit(this.#sharedEntry());
    else if (found === ABSENT) this.#history.open(this.#sharedEntry());
    return found;
  }

  /** Opens the key's history or, if the key is absent, its bucket. */
  #lookUp(): number {
    const index = this.#index;
    const history = this.#history;
    const { hash } = this.#key;
    history.open(this.#hints.entryOf(hash));
    if (history.belongsTo(this.#key)) return OWNED;
    for (;;) {
      index.open(hash);
      let place = index.search(hash, 0);
      for (; place !== NONE; place = index.search(hash, place + 1)) {
        history.open(index.entryAt(place));
        // The key has at most one entry, so even a torn bucket cannot lead to a wrong one.
        if (history.belongsTo(this.#key)) {
          this.#hints.note(hash, history.entry);
          return OWNED;
        }
        if (!history.unchanged()) break;
        if (history.version === index.versionAt(place)) {
          if (index.unchanged()) return RESERVED;
          break;
        }
      }
      if (place === NONE && index.unchanged()) return ABSENT;
    }
  }

  /**
   * Tries to reserve the vacant entry that is open. False if there is no memory for that, unless the
   * bucket has changed: then another thread may have given the last entry to this very key.
   */
  #reserve(): boolean {
    const { entry, version } = this.#history;
    return this.#index.append({ hash: this.#key.hash, entry, version }, this.#isObsolete);
  }

  /** True if the item's reservation has closed, and its entry holds no key of its hash. */
  readonly #isObsolete = ({ hash, entry, version }: Item): boolean => {
    const history = this.#history;
    history.open(entry);
    return history.version !== version && history.hash() !== hash && history.unchanged();
  };
}
