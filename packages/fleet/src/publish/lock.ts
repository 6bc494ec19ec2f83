// The right to publish a tally to one store, and the few numbers that pass from holder to holder.
//
// Assumes that the holder may die between any two statements. Guarantees one holder at a time: the
// right passes when it is released or the holder's shard has been freed, never on a timeout. A successor
// needs no checkpoint, because it writes everything again from the tally itself.
import { hash } from 'node:crypto';
import { threadId } from 'node:worker_threads';
import type { tallyState } from '@tallyring/core/internal';

const STORES = 8;
const SLOT_BYTES = 128;
/** Words. The first two are a digest of the store's name. */
const [HOLDER, ASKED, ANSWERED] = [2, 3, 4];
const VACANT = 0;

/** Floats, which only the holder writes. */
const PROGRESS = {
  /** Of the latest state that may have been sent. */
  seq: 3,
  /** Of the latest state that the store has confirmed. */
  storedSeq: 4,
  /** The store's time in that state. */
  time: 5,
  /** 1 if the latest attempt to publish failed. */
  failing: 6,
  /** The store's time when it was last found to have lost this member's records. */
  lostAt: 7,
};

type Progress = Record<keyof typeof PROGRESS, number>;
export type TallyState = ReturnType<typeof tallyState>;

/** The same in each thread that gives the same texts. */
export function memberId(...texts: string[]): string {
  return `${process.pid}-${hash('sha256', JSON.stringify(texts)).slice(0, 16)}`;
}

/** A slot stays with its store for good, so that a tally that joins again is not counted again. */
function findSlot(spare: SharedArrayBuffer, store: string): number {
  const digest = BigInt(`0x${hash('sha256', store).slice(0, 16)}`) | 1n;
  for (let at = 0; at < STORES * SLOT_BYTES; at += SLOT_BYTES) {
    const found = Atomics.compareExchange(new BigUint64Array(spare, at, 1), 0, 0n, digest);
    if (found === 0n || found === digest) return at;
  }
  throw new RangeError(`A tally can join ${STORES} different stores, and this one has already`);
}

export class PublisherLock {
  /** The tally's in that store. */
  readonly id: string;
  readonly progress = {} as Progress;
  readonly #words: Int32Array;
  readonly #owners: TallyState['owners'];
  readonly #shard: TallyState['owners']['all'][number];

  /** `store` names the store, alike in every thread. */
  constructor({ memory, owners }: TallyState, store: string) {
    this.id = memberId(memory.id, store);
    this.#owners = owners;
    const shard = this.#shardOf(threadId);
    if (!shard) throw new TypeError('This tally is closed: close() was called on it');
    const at = findSlot(memory.spare, store);
    this.#words = new Int32Array(memory.spare, at, SLOT_BYTES / 4);
    const floats = new Float64Array(memory.spare, at, SLOT_BYTES / 8);
    for (const [name, index] of Object.entries(PROGRESS)) {
      const set = (value: number) => void floats.fill(value, index, index + 1);
      Object.defineProperty(this.progress, name, { get: () => floats[index], set });
    }
    // Kept until `leave`, or closing the tally first would make a live holder look dead.
    this.#shard = shard;
    shard.enter();
  }

  #shardOf(thread: number) {
    return this.#owners.all.find((shard) => shard.owner()[0] === thread);
  }

  /** Takes the right, unless a live thread has it. */
  claim(): boolean {
    const holder = Atomics.load(this.#words, HOLDER);
    if (holder !== VACANT && this.#shardOf(holder - 1)) return false;
    return Atomics.compareExchange(this.#words, HOLDER, holder, threadId + 1) === holder;
  }

  release(): void {
    Atomics.store(this.#words, HOLDER, VACANT);
  }

  leave(): void {
    this.#shard.leave(0);
  }

  /** Asks the holder to publish. Gives a function that tells whether it has. */
  ask(): () => boolean {
    const ticket = Atomics.add(this.#words, ASKED, 1) + 1;
    return () => ((Atomics.load(this.#words, ANSWERED) - ticket) | 0) >= 0;
  }

  /** For the holder, before it reads the tally. Gives the function to call once that is stored. */
  takeRequests(): () => void {
    const asked = Atomics.load(this.#words, ASKED);
    return () => Atomics.store(this.#words, ANSWERED, asked);
  }
}
