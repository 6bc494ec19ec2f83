// Holds requests by key, and gives them out a key at a time, as FQ-CoDel does with packets. A key that
// had nothing waiting goes ahead of those with a backlog, so a quiet client hardly waits.
import { randomInt } from 'node:crypto';

/** Keys that have not been seen before share these queues, so that making keys up gains little. */
const NEWCOMER_QUEUES = 4;
/** Each holds the hash of a key that was seen, until another takes its place. */
const SEEN_SLOTS = 2 ** 14;
/** The keys with a backlog get at least one turn in this many. */
const BACKLOG_EVERY = 8;

interface Flow<Item> {
  readonly id: number;
  /** Oldest first. */
  readonly items: Item[];
}

export class FairQueue<Item> {
  /** Oldest first. */
  readonly #items = new Map<Item, Flow<Item>>();
  readonly #flows = new Map<number, Flow<Item>>();
  /** Each flow is in one of these two, in the order of their turns. */
  readonly #sparse = new Set<Flow<Item>>();
  readonly #backlogged = new Set<Flow<Item>>();
  readonly #seen = new Int32Array(SEEN_SLOTS);
  readonly #seed: number;
  #turns = 0;

  constructor(seed = randomInt(2 ** 31)) {
    this.#seed = seed;
  }

  get size(): number {
    return this.#items.size;
  }

  add(key: string, item: Item): void {
    const id = this.#flowOf(key);
    let flow = this.#flows.get(id);
    if (flow === undefined) {
      flow = { id, items: [] };
      this.#flows.set(id, flow);
      this.#sparse.add(flow);
    }
    flow.items.push(item);
    this.#items.set(item, flow);
  }

  /** From the key whose turn it is: its oldest, or its newest if `passOver` says so of the oldest. */
  next(passOver: (oldest: Item) => boolean): Item | undefined {
    while (this.size > 0) {
      const isBacklogsTurn = ++this.#turns % BACKLOG_EVERY === 0 || this.#sparse.size === 0;
      const [flow] = isBacklogsTurn && this.#backlogged.size > 0 ? this.#backlogged : this.#sparse;
      if (flow === undefined) break;
      this.#unlist(flow);
      const [oldest] = flow.items;
      // An empty flow waits out one round, so that a busy key cannot pass for a quiet one.
      if (oldest === undefined) {
        this.#flows.delete(flow.id);
        continue;
      }
      this.#backlogged.add(flow);
      const item = (passOver(oldest) ? flow.items.pop() : flow.items.shift()) as Item;
      this.#items.delete(item);
      return item;
    }
    return undefined;
  }

  oldest(): Item | undefined {
    return this.#items.keys().next().value;
  }

  /** Takes out the oldest of all, if `isDue` says so of it. */
  takeOldest(isDue: (oldest: Item) => boolean): Item | undefined {
    const [[item, flow] = []] = this.#items;
    if (item === undefined || flow === undefined || !isDue(item)) return undefined;
    this.#items.delete(item);
    flow.items.shift();
    if (flow.items.length === 0) {
      this.#unlist(flow);
      this.#flows.delete(flow.id);
    }
    return item;
  }

  #unlist(flow: Flow<Item>): void {
    if (!this.#sparse.delete(flow)) this.#backlogged.delete(flow);
  }

  /** By a hash, so that no client's text is kept. Newcomers' ids are negative. */
  #flowOf(key: string): number {
    let hash = this.#seed;
    for (let at = 0; at < key.length; at++) {
      hash = Math.imul(hash ^ key.charCodeAt(at), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const id = (hash >>> 2) | 1;
    const slot = (id >>> 1) % SEEN_SLOTS;
    if (this.#seen[slot] === id) return id;
    this.#seen[slot] = id;
    return -1 - (slot % NEWCOMER_QUEUES);
  }
}
