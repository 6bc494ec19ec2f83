import type { InFlight } from '../in-flight.ts';
import { statusLabel } from '../labels.ts';
import { type TallyState, tallyState } from '../tally-state.ts';
import type { Tally } from '../types.ts';
import { answerOf, asText, FAULT, keyOf, mergeLabels } from './answers.ts';
import { isStream, type NodeRequest, watchEnd } from './end.ts';
import { type Answers, type Exchange, endEarly, type Labeller } from './exchange.ts';
import { addExchange, exchangeOf, reuseExchange } from './exchanges.ts';
import { watchHeads } from './head.ts';
import { checkRequestOptions, type RequestOptions } from './options.ts';

/** How an adapter names a request's route. Either function may throw. */
export interface RouteFinder<Subject, Capture> {
  routeOf: Labeller<Subject, Capture>['matchedRoute'];
  /** For a framework in which a request moves on after it has been answered. */
  captureAtHead?: Labeller<Subject, Capture>['captureAtHead'];
}

/**
 * The request lifecycle that every adapter shares. `Subject` is what the user's options are given:
 * the framework's request or context. `Capture` is what the adapter keeps to name the route by.
 */
export class RequestCounter<Subject, Capture = void> implements Labeller<Subject, Capture> {
  readonly writer: TallyState['writer'];
  readonly inFlight: InFlight;
  readonly hasOptions: boolean;
  readonly #tallyId: string;
  readonly #state: TallyState;
  readonly #options: RequestOptions<Subject>;
  readonly #routeOf: RouteFinder<Subject, Capture>['routeOf'] | undefined;
  readonly #captureAtHead: RouteFinder<Subject, Capture>['captureAtHead'];

  constructor(
    tally: Tally,
    options: RequestOptions<Subject>,
    finder?: RouteFinder<Subject, Capture>,
  ) {
    this.#state = tallyState(tally);
    checkRequestOptions(options);
    const { ignore, route, key, status, labels, traceId } = options;
    this.writer = this.#state.writer;
    this.hasOptions = Boolean(route ?? key ?? status ?? labels ?? traceId);
    this.inFlight = this.#state.inFlight;
    this.#tallyId = this.#state.memory.id;
    this.#options = { ignore, route, key, status, labels, traceId };
    this.#routeOf = finder?.routeOf;
    this.#captureAtHead = finder?.captureAtHead;
    if (this.#captureAtHead) watchHeads();
  }

  /** Counts an arrival, and its completion when that comes. An upgrade has no `response`. */
  count(request: NodeRequest, response: object | undefined, subject: Subject, capture: Capture) {
    let exchange: Exchange | undefined;
    try {
      if (this.#ignores(subject)) return;
      exchange = reuseExchange(this.#tallyId, request, response);
      if (exchange !== undefined) exchange.begin(request.method, this, subject, capture);
      else {
        if (!this.join(request, response, subject, capture)) {
          exchange = this.#add(request, subject, capture);
          watchEnd(exchange, request, response);
        }
        if (response && this.#captureAtHead) watchHeads(response);
      }
      if (this.#options.key !== undefined) keepAddress(request);
    } catch {
      // A mock request with no socket to watch would otherwise stay in flight for ever.
      if (exchange !== undefined) endEarly(exchange, false, 0);
      this.#state.drop();
    }
  }

  /**
   * For a request that is not Node's: counts its arrival, and gives the exchange for the caller to end.
   * Gives nothing if the request is ignored, or if this tally is counting it already.
   */
  begin(request: { method: string }, subject: Subject, capture: Capture): Exchange | undefined {
    if (this.#ignores(subject) || this.join(request, undefined, subject, capture)) return undefined;
    return this.#add(request, subject, capture);
  }

  /** Adds what this mounting knows to a request that the tally has seen. False if it has not. */
  join(request: object, response: object | undefined, subject: Subject, capture: Capture): boolean {
    const exchange = exchangeOf(this.#tallyId, request, response);
    exchange?.join(this, subject, capture);
    return exchange !== undefined;
  }

  /** Keeps a request from being counted by any mounting of the tally. */
  skip(request: object): void {
    addExchange(this.#tallyId, request);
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
      return this.#routeOf?.(subject, capture, status) || undefined;
    } catch {
      this.#state.drop();
      return undefined;
    }
  }

  captureAtHead(subject: Subject, capture: Capture): Capture {
    try {
      return this.#captureAtHead ? this.#captureAtHead(subject, capture) : capture;
    } catch {
      this.#state.drop();
      return capture;
    }
  }

  #ignores(subject: Subject): boolean {
    const { ignore } = this.#options;
    return ignore !== undefined && Boolean(this.#ask(ignore, subject));
  }

  #add(request: { method?: string | undefined }, subject: Subject, capture: Capture): Exchange {
    const exchange = addExchange(this.#tallyId, request);
    exchange.begin(request.method, this, subject, capture);
    return exchange;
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

/** Keeps the client's address readable for `key` after the connection has gone. */
function keepAddress(request: NodeRequest): void {
  // A socket remembers its peer once asked.
  const remoteAddress = request.socket?.remoteAddress;
  // The socket of an HTTP/2 request reads from the stream once that has left its session.
  if (isStream(request)) Object.assign(request.stream, { remoteAddress });
}
