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
  readonly writer: Pick<Tally, 'begin' | 'end'>;
  readonly inFlight: InFlight;
  /** Whether `applyOptions` has anything to do. */
  readonly hasOptions: boolean;
  /** Fills in, from the user's options, what no later mounting has answered. */
  applyOptions(subject: Subject, answers: Answers): void;
  /** What the `route` option says of a request that is still in flight. */
  earlyRoute(subject: Subject): string | undefined;
  /** What the framework says. There is no `status` while the request is in flight. */
  matchedRoute(subject: Subject, capture: Capture, status: number | undefined): string | undefined;
  /** The capture to keep from the moment that the status line is written. */
  captureAtHead(subject: Subject, capture: Capture): Capture;
}

/** What the user's options said about a request. */
export type Answers = {
  [Name in 'route' | 'status' | 'key' | 'labels' | 'traceId']: Completion[Name] | undefined;
};

interface Mounting {
  readonly labeller: Labeller;
  readonly subject: unknown;
  capture: unknown;
  readonly earlier: Mounting | undefined;
}

/**
 * One request in one tally: begun once and ended once, however many mountings it passes. It may then
 * be begun for another request. So that nothing is allocated, it is its own first mounting and completion.
 */
export class Exchange implements InFlightRequest, Ending, Mounting, Answers {
  readonly tallyId: string;
  /** The same request in another tally. */
  readonly sibling: Exchange | undefined;
  started = Number.NaN;
  position = -1;
  isKept = false;
  /** Of an event stream: how long its first byte took. */
  streamLatency: number | undefined;

  /** The mounting that began the request, and so must end it. */
  labeller!: Labeller;
  subject: unknown;
  capture: unknown;
  readonly earlier = undefined;

  method: string | undefined;
  route: Answers['route'];
  status: Answers['status'];
  bytes = 0;
  key: Answers['key'];
  labels: Answers['labels'];
  traceId: Answers['traceId'];

  #isOpen = false;
  /** The latest of the further mountings. */
  #later: Mounting | undefined;
  #listener: ((isEarly: boolean) => void) | undefined;

  constructor(tallyId: string, sibling?: Exchange) {
    this.tallyId = tallyId;
    this.sibling = sibling;
  }

  begin(method: string | undefined, labeller: Labeller, subject: unknown, capture: unknown): void {
    // Comparing is cheaper than storing a reference, which the garbage collector has to note.
    if (this.method !== method) this.method = method;
    if (this.labeller !== labeller) this.labeller = labeller;
    this.subject = subject;
    this.capture = capture;
    this.route = this.status = this.streamLatency = undefined;
    this.#isOpen = true;
    this.started = labeller.writer.begin();
    labeller.inFlight.add(this);
  }

  /** A further mounting counts nothing, but may know the route or the client. */
  join(labeller: Labeller, subject: unknown, capture: unknown): void {
    const earlier = this.#latest();
    if (earlier !== undefined) this.#later = { labeller, subject, capture, earlier };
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
    let { route } = this;
    for (let at = this.#latest(); at !== undefined; at = at.earlier) {
      route ??= at.labeller.earlyRoute(at.subject);
    }
    return route ?? matchedRoute(this.#latest(), undefined);
  }

  noteHead(): void {
    for (let at = this.#latest(); at !== undefined; at = at.earlier) {
      at.capture = at.labeller.captureAtHead(at.subject, at.capture);
    }
  }

  openStream(): void {
    if (this.#isAnswered()) return;
    this.streamLatency = this.labeller.inFlight.now() - this.started;
    this.#tell(false);
  }

  end(status: number, bytes: number, isEarly = false): void {
    const latest = this.#latest();
    if (latest === undefined) return;
    this.#isOpen = false;
    this.#later = undefined;
    const { writer, inFlight } = this.labeller;
    inFlight.remove(this);

    for (let at: Mounting | undefined = latest; at !== undefined; at = at.earlier) {
      if (at.labeller.hasOptions) at.labeller.applyOptions(at.subject, this);
    }
    this.route ??= matchedRoute(latest, status);
    this.status ??= status;
    this.bytes = bytes;
    const latency = this.streamLatency;
    // A tally measures up to now, so a stream's start is moved up by the time that it was open.
    writer.end(latency === undefined ? this.started : inFlight.now() - latency, this as Completion);
    // An idle connection must not keep its last request alive.
    this.subject = this.capture = this.key = this.labels = this.traceId = undefined;
    if (this.#listener !== undefined) this.#tell(isEarly);
  }

  /** None once the request has ended. */
  #latest(): Mounting | undefined {
    return this.#isOpen ? (this.#later ?? this) : undefined;
  }

  #isAnswered(): boolean {
    return !this.#isOpen || this.streamLatency !== undefined;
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
  for (let at = latest; at !== undefined && route === undefined; at = at.earlier) {
    route = at.labeller.matchedRoute(at.subject, at.capture, status);
  }
  return route;
}
