import { isPromise } from 'node:util/types';
import { internalsOf, type TallyInternals } from '../internals.ts';
import type { Completion, Tally } from '../types.ts';
import { CUT_SHORT, Exchange, type Labeller } from './exchange.ts';
import { watchHandshake } from './handshake.ts';
import { type Http1Request, type Http1Response, watchResponse } from './http1.ts';
import { type StreamRequest, watchStream } from './http2.ts';
import { checkRequestOptions, type RequestOptions } from './options.ts';

/** On a request: its latest exchange. Registered, so that a second copy of the package finds it. */
const EXCHANGE = Symbol.for('tallyring.exchange.1');

export type RawRequest = (Http1Request | StreamRequest) & { [EXCHANGE]?: Exchange };

/**
 * The request lifecycle that every adapter shares. `Subject` is what the user's options are given:
 * the framework's request or context.
 */
export class RequestCounter<Subject> implements Labeller<Subject> {
  readonly #tally: Tally;
  readonly #internals: TallyInternals;
  readonly #ignore: RequestOptions<Subject>['ignore'];
  readonly #route: RequestOptions<Subject>['route'];
  readonly #key: RequestOptions<Subject>['key'];
  readonly #frameworkRoute: RequestOptions<Subject>['route'];

  constructor(
    tally: Tally,
    options: RequestOptions<Subject>,
    frameworkRoute?: (subject: Subject) => string | undefined,
  ) {
    this.#internals = internalsOf(tally);
    checkRequestOptions(options);
    this.#tally = tally;
    this.#ignore = options.ignore;
    this.#route = options.route;
    this.#key = options.key;
    this.#frameworkRoute = frameworkRoute;
  }

  /** Counts an arrival, and its completion when that comes. An upgrade has no `response`. */
  count(request: RawRequest, response: object | undefined, subject: Subject): void {
    if (this.#ask(this.#ignore, subject)) return;
    let exchange: Exchange | undefined;
    try {
      exchange = this.#begin(request, subject);
      if (exchange !== undefined) watch(exchange, request, response);
    } catch {
      // A stand-in for a request, whose end would never be heard.
      exchange?.end(CUT_SHORT, 0);
      this.#internals.drop();
    }
  }

  /** Nothing if this tally is counting the request already. */
  #begin(request: RawRequest, subject: Subject): Exchange | undefined {
    const { id } = this.#internals.memory;
    const latest = request[EXCHANGE];
    if (this.#key !== undefined) keepAddress(request);
    for (let exchange = latest; exchange !== undefined; exchange = exchange.sibling) {
      if (exchange.tallyId !== id) continue;
      exchange.join(this, subject);
      return undefined;
    }
    const exchange = new Exchange(this.#tally, id, request.method, this, subject, latest);
    request[EXCHANGE] = exchange;
    return exchange;
  }

  chosenRoute(subject: Subject): string | undefined {
    const route = this.#ask(this.#route, subject);
    if (typeof route === 'string') return route || undefined;
    if (route !== undefined && route !== null && route !== false) this.#internals.drop();
    return undefined;
  }

  matchedRoute(subject: Subject): string | undefined {
    return this.#ask(this.#frameworkRoute, subject) || undefined;
  }

  key(subject: Subject): Completion['key'] {
    const key = this.#ask(this.#key, subject);
    if (key === false) return undefined;
    // Any header may be a list. Node joins most of them like this itself.
    if (Array.isArray(key) && key.every(isString)) return key.join(', ');
    // The tally drops and counts what is no key.
    return key as Completion['key'];
  }

  /** A function that throws or is async is a counted fault, and has no answer. */
  #ask<Answer>(
    question: ((subject: Subject) => Answer) | undefined,
    subject: Subject,
  ): Answer | undefined {
    if (question === undefined) return undefined;
    try {
      const answer = question(subject);
      if (typeof answer !== 'object' || !isPromise(answer)) return answer;
      // Left unhandled, a rejection would end the process.
      answer.catch(() => {});
    } catch {
      // Counted below.
    }
    this.#internals.drop();
    return undefined;
  }
}

function watch(exchange: Exchange, request: RawRequest, response: object | undefined): void {
  if (isStream(request)) watchStream(exchange, request);
  else if (response === undefined || request.upgrade) watchHandshake(exchange, request.socket);
  else watchResponse(exchange, request.socket, response as Http1Response);
}

const isString = (value: unknown) => typeof value === 'string';

function isStream(request: RawRequest): request is StreamRequest {
  return request.httpVersionMajor === 2 && 'stream' in request;
}

/** Keeps the client's address readable for `key` after the connection has gone. */
function keepAddress(request: RawRequest): void {
  // A socket remembers its peer once asked.
  const remoteAddress = request.socket?.remoteAddress;
  // The socket of an HTTP/2 request reads from the stream once that has left its session.
  if (isStream(request)) Object.assign(request.stream, { remoteAddress });
}
