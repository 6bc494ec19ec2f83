// The algorithm of `shedLoad`. It knows no framework, and sees the event loop only through `EventLoop`.
//
// Node's own queue is in the kernel, first come first served and out of sight. So requests start for only
// a slice of each turn, and the rest of the turn moves that queue here. A request starts if the slice, the
// loop's budget and the downstream limit all have room.
import { Backlog } from './backlog.ts';
import { DownstreamLimit } from './downstream-limit.ts';
import { FairQueue } from './fair-queue.ts';
import { LoopBudget } from './loop-budget.ts';

/** A slice is as long as the loop was busy since the last, within these bounds. */
const MIN_SLICE_MS = 2;
const MAX_SLICE_MS = 20;
/** A calm loop's slice is longer, so that an ordinary burst passes straight through. */
const CALM_SLICE_MS = 6;
/** Node accepts one connection a turn, so nothing starts while they keep coming, for up to this long. */
const ACCEPT_MS = 20;
/**
 * If requests do their work some time after their start, putting starts off leaves the loop idle for that
 * time. So connections must first have kept coming for this many times as long.
 */
const ACCEPT_LAGS = 9;
/** How much each request that ends raises the shortest latency, so that an old one is forgotten. */
const FORGET_MS = 0.5;
export const MAX_WAITING = 10_000;
/** A backlog of this age has the loop sampled, to tell requests' own cost from other work. */
const SAMPLE_AFTER_MS = 50;
/** While only completions can make room, the queue is looked at this often. */
const POLL_MS = 10;
/** A calm loop is looked at this often. */
const CALM_MS = 25;
/** On a calm server that ends more than one request in this time, one is watched and stands for the rest. */
const WATCH_MS = 1;

/** Times are milliseconds. */
export interface EventLoop {
  now(): number;
  /** Changes with each turn. */
  turn(): number | undefined;
  /** How long the loop has waited for events, in all. */
  idleTime(): number;
  /** How late timers are. */
  delay(): number;
  /** How many connections have been accepted, in all. */
  accepted(): number;
  /** How much of the busy time is requests' own, from 0 to 1. */
  requestShare(): number;
  sample(): void;
  /** With 0, once this turn has read its sockets. */
  later(run: () => void, ms: number): void;
}

export interface Waiting {
  readonly since: number;
  hasLeft(): boolean;
  /** Exactly one of these three is called. */
  start(now: number): void;
  shed(): void;
  forget(): void;
}

export class Shedder {
  readonly #loop: EventLoop;
  readonly #maxWait: number;
  readonly #onFault: () => void;
  readonly #queue: FairQueue<Waiting>;
  readonly #backlog: Backlog;
  readonly #budget = new LoopBudget();
  readonly #downstream: DownstreamLimit;
  /** The loop, as it was when it was last looked at. */
  #seen: { now: number; turn: number | undefined; idle: number; accepted: number };
  /** The requests that this backlog has started, and that have not ended. */
  #running = { count: 0, since: 0 };
  #busyFor = 0;
  #acceptingFor = 0;
  /** The work of the last slice's requests: within the slice, and after it. */
  #lastSliceMs = Infinity;
  #deferredMs = 0;
  /** About the shortest time from a start to an end, lately. */
  #quickestMs = Infinity;
  #busySinceSlice = 0;
  #sliceEnd = 0;
  #idleAtSlice = 0;
  #skipUntil = 0;
  #skipped = 0;
  /** Since when starts have been put off so that the loop reads more first. */
  #holdingSince: number | undefined;
  #mustRead = false;
  #isDrainNext = false;
  #isDrainLater = false;

  /** `onFault` hears of an error within, after which all that waits is started. */
  constructor(loop: EventLoop, maxWait: number, onFault: () => void, seed?: number) {
    this.#loop = loop;
    this.#maxWait = maxWait;
    this.#onFault = onFault;
    this.#backlog = new Backlog(maxWait);
    this.#queue = new FairQueue(seed);
    const now = loop.now();
    this.#downstream = new DownstreamLimit(maxWait, now);
    this.#seen = { now, turn: undefined, idle: loop.idleTime(), accepted: loop.accepted() };
  }

  /** Whether a request that arrives starts at once, with no call of `end`. If not, ask `admit`. */
  skips(now: number): boolean {
    if (now >= this.#skipUntil) return false;
    this.#skipped++;
    return true;
  }

  /** How many requests this one stands for, if it may start at once. If 0, give it to `enqueue`. */
  admit(now: number): number {
    if (this.#queue.size > 0) return 0;
    if (now >= this.#sliceEnd) {
      const isCalm = this.#isCalm(now);
      if (!isCalm && !this.#mayBeginSlice(now)) return 0;
      this.#busySinceSlice = 0;
      this.#sliceEnd = now + (isCalm ? CALM_SLICE_MS : MIN_SLICE_MS);
    }
    if (!this.#hasRoom()) return 0;
    const weight = 1 + this.#skipped;
    this.#skipped = 0;
    this.#charge(now, weight);
    if (this.#budget.wait === 0 && this.#downstream.freeRate * WATCH_MS > 1)
      this.#skipUntil = Math.min(now + WATCH_MS, this.#sliceEnd);
    return weight;
  }

  enqueue(key: string, request: Waiting): void {
    if (this.#queue.size === 0) {
      this.#backlog.begin(request.since);
      this.#running = { count: 0, since: request.since };
    }
    this.#queue.add(key, request);
    this.#drainIn(0);
    if (this.#queue.size > MAX_WAITING) this.#refuse(this.#queue.takeOldest(() => true));
  }

  /** A request that started then has ended, or its client has left. */
  end(started: number, abandoned: boolean, weight: number): void {
    const now = this.#loop.now();
    this.#downstream.end(started, abandoned, weight, now);
    if (this.#queue.size === 0) {
      if (this.#downstream.isIdle) this.#budget.forgive();
      return;
    }
    if (!abandoned) this.#quickestMs = Math.min(now - started, this.#quickestMs + FORGET_MS);
    if (started >= this.#running.since && --this.#running.count === 0) this.#budget.forgive();
    this.#drainIn(0);
  }

  /** A cheap test that spares most requests of a calm server the whole look at the loop. */
  #isCalm(now: number): boolean {
    const before = this.#idleAtSlice;
    this.#idleAtSlice = this.#loop.idleTime();
    return this.#idleAtSlice > before && now - this.#seen.now < CALM_MS && this.#budget.wait === 0;
  }

  #mayBeginSlice(now: number): boolean {
    const turn = this.#loop.turn();
    if (turn === this.#seen.turn) return false;
    this.#look(now, turn);
    return !this.#mustRead;
  }

  #hasRoom(): boolean {
    return this.#budget.wait === 0 && this.#downstream.hasRoom();
  }

  #charge(now: number, weight: number): void {
    this.#budget.charge(weight);
    this.#downstream.start(now, weight);
  }

  #look(now: number, turn: number | undefined): void {
    const loop = this.#loop;
    const before = this.#seen;
    const [idle, accepted, delay] = [loop.idleTime(), loop.accepted(), loop.delay()];
    this.#seen = { now, turn, idle, accepted };
    const elapsed = now - before.now;
    const busy = Math.max(0, elapsed - (idle - before.idle));
    const hasIdled = idle > before.idle;
    this.#busyFor = hasIdled ? Math.min(busy, delay) : this.#busyFor + busy;
    this.#busySinceSlice += busy;
    const hasAccepted = accepted > before.accepted;
    this.#acceptingFor = hasAccepted && !hasIdled ? this.#acceptingFor + busy : 0;
    this.#budget.note({
      elapsed,
      busy,
      busyFor: this.#busyFor,
      acceptingFor: this.#acceptingFor,
      requestShare: loop.requestShare(),
    });
    this.#downstream.advance(now);

    // After a stall, a client's hang-up may be the next thing to read.
    const hasStalled = Math.min(delay, elapsed) > this.#maxWait;
    this.#mustRead ||= hasStalled || this.#mustAccept();
    this.#backlog.noteStall(Math.min(delay, elapsed), now);
  }

  /** Whether connections wait because of the requests that were started. */
  #mustAccept(): boolean {
    if (this.#acceptingFor < MIN_SLICE_MS) return false;
    if (this.#queue.size === 0 || this.#lastSliceMs >= MIN_SLICE_MS) return true;
    const lag = this.#quickestMs - this.#budget.cost;
    const isLong = this.#lastSliceMs + this.#deferredMs >= MIN_SLICE_MS;
    return isLong && this.#acceptingFor >= ACCEPT_LAGS * lag;
  }

  #drainIn(ms: number): void {
    if (this.#isDrainNext || (ms > 0 && this.#isDrainLater)) return;
    if (ms > 0) this.#isDrainLater = true;
    else this.#isDrainNext = true;
    this.#loop.later(ms > 0 ? this.#onTimer : this.#onTurnEnd, ms);
  }

  readonly #onTimer = () => {
    this.#isDrainLater = false;
    this.#drainIn(0);
  };

  readonly #onTurnEnd = () => {
    this.#isDrainNext = false;
    try {
      this.#drain();
    } catch {
      this.#onFault();
      const all = () => this.#queue.takeOldest(() => true);
      for (let request = all(); request; request = all()) request.start(request.since);
    }
  };

  #drain(): void {
    const loop = this.#loop;
    const queue = this.#queue;
    const now = loop.now();
    const hasStartedThisTurn = loop.turn() === this.#seen.turn && this.#seen.turn !== undefined;
    if (!hasStartedThisTurn) this.#look(now, loop.turn());
    if (queue.size === 0) return;
    const backlog = this.#backlog;
    if (now - backlog.since > SAMPLE_AFTER_MS && this.#budget.wait > 0) loop.sample();
    backlog.note(queue.size, now - (queue.oldest()?.since ?? now), this.#downstream.mayShed, now);
    const expired = () => queue.takeOldest(({ since }) => now - since > backlog.longestWait);
    for (let request = expired(); request; request = expired()) this.#refuse(request);

    this.#holdingSince ??= now;
    const holds = this.#mustRead && now - this.#holdingSince < ACCEPT_MS + this.#deferredMs;
    this.#mustRead = false;
    if (!holds && !hasStartedThisTurn) {
      this.#holdingSince = undefined;
      if (this.#hasRoom()) this.#runSlice();
    }
    if (queue.size === 0) this.#holdingSince = undefined;
    else if (holds || hasStartedThisTurn || this.#hasRoom()) this.#drainIn(0);
    else this.#drainIn(Math.min(POLL_MS, this.#budget.wait || POLL_MS));
  }

  #runSlice(): void {
    const began = this.#loop.now();
    this.#sliceEnd = began + Math.max(MIN_SLICE_MS, Math.min(MAX_SLICE_MS, this.#busySinceSlice));
    const passOver = ({ since }: Waiting) => this.#backlog.prefersNewest(began - since);
    let now = began;
    let charged = 0;
    while (this.#queue.size > 0 && now < this.#sliceEnd && this.#hasRoom()) {
      const request = this.#queue.next(passOver) as Waiting;
      if (request.hasLeft()) request.forget();
      else {
        this.#charge(now, 1);
        charged += this.#budget.cost;
        this.#running.count++;
        request.start(now);
      }
      now = this.#loop.now();
    }
    this.#lastSliceMs = now - began;
    this.#deferredMs = Math.max(0, charged - this.#lastSliceMs);
    this.#busySinceSlice = -this.#lastSliceMs;
  }

  #refuse(request: Waiting | undefined): void {
    if (request?.hasLeft()) request.forget();
    else request?.shed();
  }
}
