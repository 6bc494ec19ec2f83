// The right to publish a tally to one store, and the note that its holder leaves for the next.
//
// Assumes that the holder may die between any two statements. Guarantees one holder at a time: the
// right passes when it is released or the holder's seat has been freed, never on a timeout. A note is
// written beside the current one and published by one store, so a successor never reads half of it.
import { hash } from 'node:crypto';
import { threadId } from 'node:worker_threads';
import { layOut, POST, POST_BYTES, POSTS } from './layout.ts';
import { growTo, type Memory } from './memory.ts';
import { type Seat, Seats } from './seats.ts';
import { bytesAt, wordsAt } from './views.ts';

const { holder: HOLDER, asked: ASKED, answered: ANSWERED, side: SIDE } = POST.words;
const LENGTHS = POST.words.lengths;
const VACANT = 0;

export class Post {
  readonly #buffer: SharedArrayBuffer;
  readonly #words: Int32Array;
  readonly #notesAt: number;
  readonly #noteBytes: number;
  readonly #seats: readonly Seat[];
  readonly #seat: Seat;

  /** `store` names the store, alike in every thread. */
  constructor({ control, posts, settings }: Memory, store: string) {
    this.#seats = new Seats(control, settings.maxThreads).all;
    const seat = this.#seatOf(threadId);
    if (!seat) throw new TypeError('This tally is closed: close() was called on it');
    const index = findPost(posts, store);
    this.#buffer = posts;
    this.#words = wordsAt(posts, index * POST_BYTES, POST_BYTES);
    this.#noteBytes = layOut(settings).noteBytes;
    this.#notesAt = POSTS * POST_BYTES + index * 2 * this.#noteBytes;
    // Kept until `leave`, or closing the tally first would make a live holder look dead.
    this.#seat = seat;
    seat.enter();
  }

  #seatOf(thread: number): Seat | undefined {
    return this.#seats.find((seat) => seat.owner()[0] === thread);
  }

  /** Takes the right, unless a live thread has it. */
  claim(): boolean {
    const holder = Atomics.load(this.#words, HOLDER);
    if (holder !== VACANT && this.#seatOf(holder - 1)) return false;
    return Atomics.compareExchange(this.#words, HOLDER, holder, threadId + 1) === holder;
  }

  release(): void {
    Atomics.store(this.#words, HOLDER, VACANT);
  }

  leave(): void {
    this.#seat.leave(0);
  }

  writeNote(note: Uint8Array): void {
    if (note.length > this.#noteBytes) {
      throw new RangeError(`A fleet's note of ${note.length} bytes exceeds ${this.#noteBytes}`);
    }
    const side = 1 - this.#words[SIDE]!;
    this.#note(side, note.length).set(note);
    this.#words[LENGTHS + side] = note.length;
    Atomics.store(this.#words, SIDE, side);
  }

  /** Empty if nobody has left one. */
  readNote(): Uint8Array {
    const side = Atomics.load(this.#words, SIDE);
    return this.#note(side, this.#words[LENGTHS + side]!).slice();
  }

  #note(side: number, length: number): Uint8Array {
    const at = this.#notesAt + side * this.#noteBytes;
    growTo(this.#buffer, at + length);
    return bytesAt(this.#buffer, at, length);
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

/** A post stays with its store for good, so that a tally that joins again is not counted again. */
function findPost(posts: SharedArrayBuffer, store: string): number {
  growTo(posts, POSTS * POST_BYTES);
  const digest = BigInt(`0x${hash('sha256', store).slice(0, 16)}`) | 1n;
  for (let index = 0; index < POSTS; index++) {
    const word = new BigUint64Array(posts, index * POST_BYTES, 1);
    const found = Atomics.compareExchange(word, 0, 0n, digest);
    if (found === 0n || found === digest) return index;
  }
  throw new RangeError(`A tally can join ${POSTS} different stores, and this one has already`);
}
