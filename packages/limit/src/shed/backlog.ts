// Tells a burst, which the server will work off, from overload, which it will not. As in CoDel, only a
// queue that stands is shed: one that has lasted and is not shrinking. All times scale with `maxWait`.

/** A queue is a burst until it has lasted this many times `maxWait`, or twice that unless it has doubled. */
const BURST_WAITS = 5;
/** Even a queue that shrinks stands once a request has waited this many times `maxWait`. */
const LONGEST_WAITS = 7;
/** A stall of over this many times `maxWait` explains a queue, which then begins anew. */
const PAUSE_WAITS = 2;
/** Below this share of its longest, a queue is shrinking. */
const SHRINKING = 0.9;
/** While nothing may be shed, a request still waits no longer than `maxWait` and this. */
const MAX_EXTRA_WAIT_MS = 2000;

export class Backlog {
  /** When the queue was last empty. */
  since = 0;
  readonly #maxWait: number;
  #longest = 0;
  /** Its size once the first lump had arrived. */
  #early = 0;
  #hasDoubled = false;
  #stands = false;

  constructor(maxWait: number) {
    this.#maxWait = maxWait;
  }

  /** What has waited longer is shed. */
  get longestWait(): number {
    return this.#maxWait + (this.#stands ? 0 : MAX_EXTRA_WAIT_MS);
  }

  begin(now: number): void {
    this.since = now;
    this.#longest = this.#early = 0;
    this.#stands = false;
  }

  noteStall(ms: number, now: number): void {
    if (ms > PAUSE_WAITS * this.#maxWait && !this.#stands) this.begin(now);
  }

  /** `oldest` is how long the oldest has waited. Without `mayShed`, the queue does not come to stand. */
  note(size: number, oldest: number, mayShed: boolean, now: number): void {
    this.#longest = Math.max(this.#longest, size);
    const age = now - this.since;
    if (age < this.#maxWait / 2 || this.#early === 0) this.#early = this.#longest;
    this.#hasDoubled = size >= 2 * this.#early;
    const burst = BURST_WAITS * this.#maxWait * (this.#hasDoubled ? 1 : 2);
    const hasLasted = age > burst && size >= SHRINKING * this.#longest;
    this.#stands ||= mayShed && (hasLasted || oldest > LONGEST_WAITS * this.#maxWait);
  }

  /** Whether a key's newest request goes first, so that it is answered while its client still waits. */
  prefersNewest(oldest: number): boolean {
    return this.#stands || (oldest > this.#maxWait && this.#hasDoubled);
  }
}
