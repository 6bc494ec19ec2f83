// Starts requests no faster than the event loop can work them off.
//
// A handler may spend its CPU after an `await`, where no clock around its start can see it. So each start
// is charged what a request has lately cost, from a token bucket that fills with time. Long turns fill it
// less, so work does not pile up inside the loop, where nothing could shed it.

/** Nothing is charged until the loop has been busy for this long on end, and then for `CHARGED_FOR_MS`. */
const SATURATED_MS = 10;
const CHARGED_FOR_MS = 1000;
const BUCKET_MS = 20;
/** Requests' work beyond this in one turn shows a pile, so `LONG_TURN_LOSS` of it earns no tokens. */
const SHORT_TURN_MS = 10;
const LONG_TURN_LOSS = 0.4;
/**
 * So do connections that wait, since Node accepts one a turn. The longer they have, the less a turn earns,
 * which leaves gaps to accept them in. Past `ACCEPTING_MS` they are a backlog.
 */
const ACCEPT_LOSS_MS = 400;
const MAX_ACCEPT_LOSS = 0.8;
const ACCEPTING_MS = 10;
/** The cost is a mean over about this long. No stretch counts for more than `MAX_STRETCH_MS`: it may be a pause. */
const MEMORY_MS = 200;
const MAX_STRETCH_MS = 50;
/** A little under the true cost, so that the loop never idles. */
const DISCOUNT = 0.99;

/** The time since the shedder last looked at the loop, in milliseconds. */
export interface Stretch {
  readonly elapsed: number;
  readonly busy: number;
  /** How long the loop has not waited for events. */
  readonly busyFor: number;
  /** How long each turn has had a connection to accept. */
  readonly acceptingFor: number;
  /** How much of the busy time is requests' own, from 0 to 1. */
  readonly requestShare: number;
}

export class LoopBudget {
  #tokens = BUCKET_MS;
  #cost = 0;
  #isAccepting = false;
  #chargedFor = 0;
  /** Both fade with time. */
  #busy = 0;
  #starts = 0;

  /** How long until a request may start; 0 if one may now. */
  get wait(): number {
    return this.#tokens > 0 ? 0 : 1 - this.#tokens;
  }

  /** What a start is charged now. */
  get cost(): number {
    return this.#cost;
  }

  charge(starts: number): void {
    this.#tokens -= this.#cost * starts;
    this.#starts += starts;
  }

  /** Nothing that was started is still running, so no charged work is yet to come. */
  forgive(): void {
    if (!this.#isAccepting) this.#tokens = Math.max(this.#tokens, SHORT_TURN_MS);
  }

  note({ elapsed, busy, busyFor, acceptingFor, requestShare }: Stretch): void {
    const fade = Math.exp(-Math.min(elapsed, MAX_STRETCH_MS) / MEMORY_MS);
    this.#busy = this.#busy * fade + Math.min(busy, MAX_STRETCH_MS);
    const isSaturated = busyFor >= SATURATED_MS || this.#tokens <= 0;
    this.#chargedFor = isSaturated ? CHARGED_FOR_MS : this.#chargedFor - elapsed;
    // Much that serves requests, such as accepting and collecting garbage, is charged to none.
    const share = Math.min(1, 2 * requestShare);
    const cost = (DISCOUNT * share * this.#busy) / Math.max(1, this.#starts);
    this.#cost = this.#chargedFor > 0 ? cost : 0;
    this.#starts *= fade;
    const loss =
      LONG_TURN_LOSS *
      Math.max(0, Math.min(busy * share, busyFor) - Math.max(SHORT_TURN_MS, 2 * cost));
    this.#isAccepting = acceptingFor > ACCEPTING_MS;
    const earned = elapsed * (1 - Math.min(MAX_ACCEPT_LOSS, acceptingFor / ACCEPT_LOSS_MS));
    this.#tokens = Math.min(Math.max(BUCKET_MS, 2 * cost), this.#tokens + earned - loss);
  }
}
