import type { InFlight } from '../in-flight.ts';
import { statusLabel } from '../labels.ts';
import { type TallyState, tallyState } from '../tally-state.ts';
import type { Tally } from '../types.ts';
import { answerOf, asText, FAULT, keyOf, mergeLabels } from './answers.ts';
import { isStream, type NodeRequest, watchEnd } from './end.ts';
import { type Answers, Exchange, endEarly, type Labeller } from './exchange.ts';
import { checkRequestOptions, type RequestOptions } from './options.ts';

/** On a request: its latest exchange. Registered, so that a second copy of the package finds it. */
const EXCHANGE = Symbol.for('tallyring.exchange.2');

interface Counted {
  readonly method?: string | undefined;
  [EXCHANGE]?: Exchange;
}

export type RawRequest = NodeRequest & Counted;

type FrameworkRoute<Subject, Capture> = Labeller<Subject, Capture>['matchedRoute'];

/**
 * The request lifecycle that every adapter shares. `Subject` is what the user's options are given:
 * the framework's request or context. `Capture` is what the adapter keeps to name the route by.
 */
export class RequestCounter<Subject, Capture = void> implements Labeller<Subject, Capture> {
  readonly tally: Tally;
  readonly tallyId: string;
  readonly inFlight: InFlight;
  readonly #state: TallyState;
  readonly #options: RequestOptions<Subject>;
  readonly #frameworkRoute: FrameworkRoute<Subject, Capture> | undefined;

  constructor(
    tally: Tally,
    options: RequestOptions<Subject>,
    frameworkRoute?: FrameworkRoute<Subject, Capture>,
  ) {
    this.#state = tallyState(tally);
    checkRequestOptions(options);
    const { ignore, route, key, status, labels, traceId } = options;
    this.tally = tally;
    this.tallyId = this.#state.memory.id;
    this.inFlight = this.#state.inFlight;
    this.#options = { ignore, route, key, status, labels, traceId };
    this.#frameworkRoute = frameworkRoute;
  }

  /** Counts an arrival, and its completion when that comes. An upgrade has no `response`. */
  count(request: RawRequest, response: object | undefined, subject: Subject, capture: Capture) {
    let exchange: Exchange | undefined;
    try {
      exchange = this.begin(request, subject, capture);
      if (exchange !== undefined) watchEnd(exchange, request, response);
      if (this.#options.key !== undefined) keepAddress(request);
    } catch {
      // A mock request with no socket to watch would otherwise stay in flight for ever.
      if (exchange !== undefined) endEarly(exchange, false, 0);
      this.#state.drop();
    }
  }

  /**
   * Counts an arrival, and gives the exchange for the caller to end. Gives nothing if the request
   * is ignored, or if this tally is counting it already.
   */
  begin(request: Counted, subject: Subject, capture: Capture): Exchange | undefined {
    const { ignore } = this.#options;
    if (ignore !== undefined && this.#ask(ignore, subject)) return undefined;
    const latest = request[EXCHANGE];
    for (let exchange = latest; exchange !== undefined; exchange = exchange.sibling) {
      if (exchange.tallyId !== this.tallyId) continue;
      exchange.join(this, subject, capture);
      return undefined;
    }
    const mounting = { labeller: this, subject, capture, earlier: undefined };
    const exchange = new Exchange(request.method, latest, mounting);
    request[EXCHANGE] = exchange;
    return exchange;
  }

  applyOptions(subject: Subject, answers: Answers): void {
    const { route, key, status, labels, traceId } = this.#options;
    if (route !== undefined) answers.route ??= this.#askFor(route, subject, asText) || undefined;
    if (status !== undefined) answers.status ??= this.#askFor(status, subject, statusLabel);
    if (key !== undefined) answers.key ??= keyOf(this.#ask(key, subject));
    if (traceId !== undefined) answers.traceId ??= this.#askFor(traceId, subject, asText);
    if (labels !== undefined) {
      const later = answers.labels;
      answers.labels = this.#askFor(labels, subject, (own) => mergeLabels(own, later)) ?? later;
    }
  }

  earlyRoute(subject: Subject): string | undefined {
    const { route } = this.#options;
    // No fault is counted: the option may need what the handler has yet to set.
    return (route && asText(answerOf(route, subject))) || undefined;
  }

  matchedRoute(subject: Subject, capture: Capture, status: number | undefined): string | undefined {
    try {
      return this.#frameworkRoute?.(subject, capture, status) || undefined;
    } catch {
      this.#state.drop();
      return undefined;
    }
  }

  /** Like `#ask`, and an answer for which `read` gives `undefined` is a counted fault too. */
  #askFor<Answer>(
    option: (subject: Subject) => unknown,
    subject: Subject,
    read: (answer: unknown) => Answer | undefined,
  ): Answer | undefined {
    const answer = this.#ask(option, subject);
    if (answer === undefined) return undefined;
    const value = read(answer);
    if (value === undefined) this.#state.drop();
    return value;
  }

  /** A function that throws or is async is a counted fault, and has no answer. */
  #ask(option: (subject: Subject) => unknown, subject: Subject): unknown {
    const answer = answerOf(option, subject);
    if (answer !== FAULT) return answer;
    this.#state.drop();
    return undefined;
  }
}

/** The request's exchange in that tally, if an adapter is counting it. */
export function exchangeOf(tallyId: string, request: object): Exchange | undefined {
  let exchange = (request as Counted)[EXCHANGE];
  while (exchange !== undefined && exchange.tallyId !== tallyId) exchange = exchange.sibling;
  return exchange;
}

/** Counts a request, in every tally, as one whose response the server will never finish. */
export function countBrokenOff(request: object): void {
  for (let at = (request as Counted)[EXCHANGE]; at !== undefined; at = at.sibling)
    endEarly(at, true, 0);
}

/** Keeps the client's address readable for `key` after the connection has gone. */
function keepAddress(request: RawRequest): void {
  // A socket remembers its peer once asked.
  const remoteAddress = request.socket?.remoteAddress;
  // The socket of an HTTP/2 request reads from the stream once that has left its session.
  if (isStream(request)) Object.assign(request.stream, { remoteAddress });
}
