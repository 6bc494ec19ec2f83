import type { InFlight, InFlightRequest } from '../in-flight.ts';
import type { Completion, Tally } from '../types.ts';

/** The status of a response whose client left before its end, as nginx logs it. */
const CUT_SHORT = 499;
/** The status of a response that the server broke off, whatever its status line said. */
const BROKEN_OFF = 500;

/** What is told of a request's course, perhaps more than once. It must not throw. */
export interface Ending {
  /** The first byte of an event stream is being sent. */
  openStream?(): void;
  /** `isEarly` if the status only stands for a response that the client did not get whole. */
  end(status: number, bytes: number, isEarly?: boolean): void;
}

export function endEarly(ending: Ending, byServer: boolean, bytes: number): void {
  ending.end(byServer ? BROKEN_OFF : CUT_SHORT, bytes, true);
}

/** One mounting of a tally: a middleware, a plugin or `instrument`. None of these throws. */
export interface Labeller<Subject = unknown, Capture = unknown> {
  readonly tally: Tally;
  readonly tallyId: string;
  readonly inFlight: InFlight;
  /** Fills in, from the user's options, what no later mounting has answered. */
  applyOptions(subject: Subject, answers: Answers): void;
  /** What the `route` option says of a request that is still in flight. */
  earlyRoute(subject: Subject): string | undefined;
  /** What the framework says. There is no `status` while the request is in flight. */
  matchedRoute(subject: Subject, capture: Capture, status: number | undefined): string | undefined;
}

/** What the user's options said about a request. */
export type Answers = {
  [Name in 'route' | 'status' | 'key' | 'labels' | 'traceId']: Completion[Name] | undefined;
};

interface Mounting {
  readonly labeller: Labeller;
  readonly subject: unknown;
  readonly capture: unknown;
  readonly earlier: Mounting | undefined;
}

/** One request in one tally: begun once and ended once, however many mountings it passes. */
export class Exchange implements InFlightRequest, Ending {
  readonly tallyId: string;
  /** The same request in another tally. */
  readonly sibling: Exchange | undefined;
  readonly method: string | undefined;
  readonly started: number;
  position = -1;
  /** Of an event stream: how long its first byte took. */
  streamLatency: number | undefined;
  /** The mounting that began the request, and so must end it. */
  readonly #first: Labeller;
  /** The latest mounting. None once the request has ended. */
  #mounting: Mounting | undefined;
  #finalRoute: string | undefined;
  #listener: ((isEarly: boolean) => void) | undefined;

  constructor(method: string | undefined, sibling: Exchange | undefined, mounting: Mounting) {
    const { labeller } = mounting;
    this.tallyId = labeller.tallyId;
    this.sibling = sibling;
    this.method = method;
    this.started = labeller.tally.begin();
    this.#first = labeller;
    this.#mounting = mounting;
    labeller.inFlight.add(this);
  }

  /** A further mounting counts nothing, but may know the route or the client. */
  join(labeller: Labeller, subject: unknown, capture: unknown): void {
    const earlier = this.#mounting;
    if (earlier !== undefined) this.#mounting = { labeller, subject, capture, earlier };
  }

  /**
   * Calls `listener` once: at an event stream's first byte, or else at the end. There is room for
   * one, which must not throw. False if it will not be called.
   */
  onAnswer(listener: (isEarly: boolean) => void): boolean {
    if (this.#isAnswered() || this.#listener !== undefined) return false;
    this.#listener = listener;
    return true;
  }

  routeSoFar(): string | undefined {
    let route = this.#finalRoute;
    for (let at = this.#mounting; at !== undefined; at = at.earlier) {
      route ??= at.labeller.earlyRoute(at.subject);
    }
    return route ?? matchedRoute(this.#mounting, undefined);
  }

  openStream(): void {
    if (this.#isAnswered()) return;
    this.streamLatency = this.#first.inFlight.now() - this.started;
    this.#tell(false);
  }

  end(status: number, bytes: number, isEarly = false): void {
    const latest = this.#mounting;
    if (latest === undefined) return;
    this.#mounting = undefined;
    this.#first.inFlight.remove(this);

    const completion: Answers & Omit<Completion, 'status'> = {
      method: this.method,
      route: undefined,
      status: undefined,
      bytes,
      key: undefined,
      labels: undefined,
      traceId: undefined,
    };
    for (let at: Mounting | undefined = latest; at !== undefined; at = at.earlier) {
      at.labeller.applyOptions(at.subject, completion);
    }
    completion.route ??= matchedRoute(latest, status);
    completion.status ??= status;
    this.#finalRoute = completion.route;
    const { tally, inFlight } = this.#first;
    const latency = this.streamLatency;
    // A tally measures up to now, so a stream's start is moved up by the time that it was open.
    const started = latency === undefined ? this.started : inFlight.now() - latency;
    tally.end(started, completion as Completion);
    this.#tell(isEarly);
  }

  #isAnswered(): boolean {
    return this.#mounting === undefined || this.streamLatency !== undefined;
  }

  #tell(isEarly: boolean): void {
    this.#listener?.(isEarly);
    this.#listener = undefined;
  }
}

function matchedRoute(
  latest: Mounting | undefined,
  status: number | undefined,
): string | undefined {
  let route: string | undefined;
  for (let at = latest; at !== undefined; at = at.earlier) {
    route ??= at.labeller.matchedRoute(at.subject, at.capture, status);
  }
  return route;
}
