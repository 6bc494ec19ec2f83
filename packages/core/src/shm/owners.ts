// Who may write to each shard.
//
// A shard is claimed with one compare-and-swap that records the thread and its parent together, so no
// death leaves a claim that nobody can trace. It is freed by its owner, or by an ancestor that has
// seen the owner end; never on a timeout, which would put two writers in one shard.
import { OWNER, OWNER_BYTES } from './layout.ts';
import { floatsAt, longsAt, wordsAt } from './views.ts';

const { inFlight: IN_FLIGHT, attaches: ATTACHES, writing: WRITING } = OWNER.words;
const FREE = 0n;
const NOBODY = -1;

export interface Lineage {
  readonly self: number;
  /** The nearest ancestor that holds a tally, if it is known. */
  readonly parent: number | undefined;
}

export class ShardOwner {
  readonly index: number;
  readonly #owner: BigUint64Array;
  readonly #words: Int32Array;
  readonly #floats: Float64Array;

  constructor(control: SharedArrayBuffer, index: number) {
    this.index = index;
    this.#owner = longsAt(control, index * OWNER_BYTES, 8);
    this.#words = wordsAt(control, index * OWNER_BYTES, OWNER_BYTES);
    this.#floats = floatsAt(control, index * OWNER_BYTES, OWNER_BYTES);
  }

  /** The owner's thread id and its parent's; -1 for none. */
  owner(): [self: number, parent: number] {
    const owner = Atomics.load(this.#owner, 0);
    return [Number(owner >> 32n) - 1, Number(owner & 0xffffffffn) - 1];
  }

  taken(): boolean {
    return Atomics.load(this.#owner, 0) !== FREE;
  }

  claim({ self, parent = NOBODY }: Lineage): boolean {
    const owner = (BigInt(self + 1) << 32n) | BigInt(parent + 1);
    return Atomics.compareExchange(this.#owner, 0, FREE, owner) === FREE;
  }

  /** Attaches in one thread share its shard. Tells whether this is the first. */
  enter(): boolean {
    return ++this.#words[ATTACHES]! === 1;
  }

  /** `unfinished` requests were begun by the attach that leaves, which will never end them. */
  leave(unfinished: number): void {
    this.#words[IN_FLIGHT] = Math.max(0, this.#words[IN_FLIGHT]! - unfinished);
    if (--this.#words[ATTACHES]! === 0) this.free();
  }

  free(): void {
    this.#words[IN_FLIGHT] = 0;
    this.#words[ATTACHES] = 0;
    this.#words[WRITING] = 0;
    this.setTickedAt(0);
    // Last, or the zeroes could land on the next owner's counts.
    Atomics.store(this.#owner, 0, FREE);
  }

  /** When the owner's event loop was last seen to turn, by `sharedTime`; 0 while it is not watched. */
  tickedAt(): number {
    return this.#floats[OWNER.floats.tickedAt]!;
  }

  setTickedAt(time: number): void {
    this.#floats[OWNER.floats.tickedAt] = time;
  }

  /** A hazard pointer: the generation of the series that the owner is writing to, or 0. */
  writing(): number {
    return Atomics.load(this.#words, WRITING);
  }

  setWriting(generation: number): void {
    this.#words[WRITING] = generation;
  }

  begin(): void {
    this.#words[IN_FLIGHT]!++;
  }

  /** False if nothing was in flight. */
  end(): boolean {
    const inFlight = this.#words[IN_FLIGHT]!;
    if (inFlight === 0) return false;
    this.#words[IN_FLIGHT] = inFlight - 1;
    return true;
  }

  inFlight(): number {
    return Atomics.load(this.#words, IN_FLIGHT);
  }
}

export class ShardOwners {
  readonly all: readonly ShardOwner[];

  constructor(control: SharedArrayBuffer, count: number) {
    this.all = Array.from({ length: count }, (_, index) => new ShardOwner(control, index));
  }

  /** The shard that the thread has already, or else the first free one. */
  take(lineage: Lineage): ShardOwner {
    const shard =
      this.all.find((candidate) => candidate.owner()[0] === lineage.self) ??
      this.all.find((candidate) => candidate.claim(lineage));
    if (shard) return shard;
    throw new RangeError(
      `maxThreads is ${this.all.length}, and that many live threads hold this tally already. ` +
        'Raise maxThreads, or close() the tally in threads that no longer count',
    );
  }

  /** Frees the shards of a thread that has ended and of its descendants, which ended with it. */
  freeFamily(thread: number): void {
    // Children first: if this thread dies here, its own parent can still trace them all.
    for (const shard of this.all) {
      const [self, parent] = shard.owner();
      if (parent === thread) this.freeFamily(self);
    }
    for (const shard of this.all) if (shard.owner()[0] === thread) shard.free();
  }
}
