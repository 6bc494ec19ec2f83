// A table of slots that all threads change, in one order. A slot has a state and a text.
//
// A change is proposed for the next version, and takes effect by one compare-and-swap in a ring of the
// latest changes. So its thread knew every change before it, and a loser decides again. Whoever reads a
// change also copies it to its slot, so a death leaves nothing half done, and nobody waits.
//
// A text is in the shard of the thread that wrote it, and is overwritten only after its slot was freed.
// A reader keeps its copy only if the slot has not changed meanwhile.
import { Buffer } from 'node:buffer';
import { endianness } from 'node:os';
import type { Arena } from './arena.ts';
import { CHANGES, SLOT_TEXT, TEXT } from './layout.ts';
import type { Memory } from './memory.ts';
import type { Shards } from './shards.ts';
import { longsAt, wordsAt } from './views.ts';

export const NONE = -1;
export const [FREE, ACTIVE, RETIRED] = [0, 1, 2];

/** One change, which is also what its slot then holds. In memory it is 32, 10, 2 and 20 bits. */
interface Change {
  readonly version: number;
  /** Holds the text. */
  readonly shard: number;
  readonly state: number;
  readonly slot: number;
}

const encode = ({ version, shard, state, slot }: Change) =>
  (BigInt(version >>> 0) << 32n) | BigInt(((shard << 22) | (state << 20) | slot) >>> 0);

const versionOf = (change: bigint) => Number(change >> 32n) | 0;

function decode(change: bigint): Change {
  const low = Number(change & 0xffffffffn);
  return {
    version: versionOf(change),
    shard: low >>> 22,
    state: (low >>> 20) & 3,
    slot: low & 0xfffff,
  };
}

/** Which half of a change is its version. */
const VERSION = endianness() === 'LE' ? 1 : 0;
const [RING_MASK, TABLE] = [CHANGES - 1, CHANGES];
const inRing = (version: number) => version & RING_MASK;

/** Of the block whose address is at `pointer`, or 0 if there is none. */
function roomAt(arena: Arena, pointer: number): number {
  const block = arena.follow(pointer);
  return block && arena.words[block + SLOT_TEXT.room]!;
}

function addBlock(arena: Arena, pointer: number, room: number): void {
  const block = arena.block(room);
  arena.words[block + SLOT_TEXT.room] = room;
  Atomics.store(arena.words, pointer, block);
}

export class Slots {
  /** Of the next change, as far as this thread has read. Versions wrap. */
  nextVersion = 1;
  readonly #longs: BigUint64Array;
  readonly #words: Int32Array;
  readonly #shards: Shards;
  readonly #size: number;
  /** The next slot to look at, while this thread reads them all. */
  #rereading: number;

  constructor({ control }: Memory, shards: Shards) {
    const { registryAt, slots } = shards.layout;
    this.#longs = longsAt(control, registryAt, (TABLE + slots) * 8);
    this.#words = wordsAt(control, registryAt, (TABLE + slots) * 8);
    this.#shards = shards;
    this.#size = slots;
    this.#rereading = slots;
  }

  /** Whether the slot's latest change is that one. It is a plain read, for the request path. */
  isAt(slot: number, version: number): boolean {
    return this.#words[2 * (TABLE + slot) + VERSION] === version;
  }

  /** Whether `nextChanged` would have nothing to give. It is a plain read too. */
  isCurrent(): boolean {
    const version = this.nextVersion;
    const lead = (this.#words[2 * inRing(version) + VERSION]! - version) | 0;
    return lead < 0 && this.#rereading === this.#size;
  }

  /** A slot that may have changed since this thread last read it, or `NONE`. */
  nextChanged(): number {
    if (this.#rereading < this.#size) return this.#rereading++;
    const change = Atomics.load(this.#longs, inRing(this.nextVersion));
    const { version, slot } = decode(change);
    const lead = (version - this.nextVersion) | 0;
    if (lead < 0) return NONE;
    const before = Atomics.load(this.#longs, TABLE + slot);
    this.nextVersion = (version + 1) | 0;
    // Once there is a later change, this one has been copied, and may have been replaced.
    if (before !== change && this.#vacancy() !== undefined) {
      Atomics.compareExchange(this.#longs, TABLE + slot, before, change);
    }
    if (lead > 0) this.#rereading = 0;
    return slot;
  }

  /** What the next version's place in the ring holds, unless that version has been taken. */
  #vacancy(): bigint | undefined {
    const old = Atomics.load(this.#longs, inRing(this.nextVersion));
    return ((versionOf(old) - this.nextVersion) | 0) < 0 ? old : undefined;
  }

  /**
   * The slot's latest change, with the version that gave it its text. The text is left out if that is
   * `known`. Gives nothing for a slot that is free, and `null` if it changed during the read.
   */
  read(slot: number, known: number | undefined) {
    const held = Atomics.load(this.#longs, TABLE + slot);
    const change = held === 0n ? undefined : decode(held);
    if (change === undefined || change.state === FREE) return undefined;
    const { arena } = this.#shards.used()[change.shard]!;
    const block = arena.follow(this.#textPointer(slot));
    if (block === 0) return null;
    const generation = arena.words[block + SLOT_TEXT.generation]!;
    const text = generation === known ? undefined : arena.readText(block + SLOT_TEXT.text);
    // A read-modify-write, for the reason that `recheck` gives.
    const isSame = Atomics.add(this.#longs, TABLE + slot, 0n) === held;
    return isSame ? { change, generation, text } : null;
  }

  #textPointer(slot: number): number {
    return (this.#shards.layout.textTableAt >> 2) + slot;
  }

  /** Gives a free slot a text, from the caller's own shard. Throws if that is full. */
  fill(slot: number, shard: number, text: string): boolean {
    const { arena } = this.#shards.used()[shard]!;
    const needed = SLOT_TEXT.text + TEXT.bytes + Math.ceil(Buffer.byteLength(text) / 4);
    const pointer = this.#textPointer(slot);
    const room = roomAt(arena, pointer);
    if (slot >= this.#shards.layout.seriesSlots) {
      const size = 2 ** Math.ceil(Math.log2(needed));
      if (room !== size) this.#exchangeBlock(slot, shard, size);
    } else if (room < needed) {
      // Doubling bounds what the outgrown blocks waste.
      addBlock(arena, pointer, Math.max(needed, 2 * room));
    }
    const block = arena.follow(pointer);
    arena.words[block + SLOT_TEXT.generation] = this.nextVersion;
    arena.writeText(block + SLOT_TEXT.text, text);
    return this.propose(slot, shard, ACTIVE);
  }

  /**
   * Archives differ widely in size, so their slots share the shard's blocks. Otherwise each slot would
   * come to have room for the largest.
   */
  #exchangeBlock(slot: number, shard: number, size: number): void {
    const { arena } = this.#shards.used()[shard]!;
    const other = this.#unusedWith(size, shard) ?? this.#unusedWith(0, shard) ?? slot;
    const [own, theirs] = [this.#textPointer(slot), this.#textPointer(other)];
    const [old, block] = [arena.follow(own), arena.follow(theirs)];
    // In this order, so that a death leaks a block and never gives it two slots.
    Atomics.store(arena.words, theirs, 0);
    if (block === 0 || other === slot) addBlock(arena, own, size);
    else Atomics.store(arena.words, own, block);
    if (other !== slot) Atomics.store(arena.words, theirs, old);
  }

  /** An archive's slot for which the shard has that much room, and no text that is in use. */
  #unusedWith(room: number, shard: number): number | undefined {
    const { arena } = this.#shards.used()[shard]!;
    for (let slot = this.#shards.layout.seriesSlots; slot < this.#size; slot++) {
      if (roomAt(arena, this.#textPointer(slot)) !== room) continue;
      const held = decode(Atomics.load(this.#longs, TABLE + slot));
      if (held.state === FREE || held.shard !== shard) return slot;
    }
    return undefined;
  }

  /** False if another change came first. */
  propose(slot: number, shard: number, state: number): boolean {
    const old = this.#vacancy();
    if (old === undefined) return false;
    const change = encode({ version: this.nextVersion, shard, state, slot });
    return Atomics.compareExchange(this.#longs, inRing(this.nextVersion), old, change) === old;
  }
}
