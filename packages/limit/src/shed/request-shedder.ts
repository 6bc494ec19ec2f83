// All of `shedLoad` that does not depend on the framework.
import { AsyncResource } from 'node:async_hooks';
import type { ServerResponse } from 'node:http';
import type { Duration, Tally } from '@tallyring/core';
import {
  checkChoice,
  checkFunction,
  checkOptions,
  MINUTE,
  parseDuration,
  tallyState,
} from '@tallyring/core/internal';
import { answerOf, exchangeOf, FAULT, watchEnd } from '@tallyring/core/internal/http';
import { readRequestKey } from '../call.ts';
import { addressKey } from '../http/address.ts';
import type { Key } from '../types.ts';
import { eventLoopOf } from './event-loop.ts';
import { type EventLoop, Shedder } from './shedder.ts';

export const SHED_STATUS = 503;
export const SHED_TEXT = 'Service Unavailable';
/** Nobody knows when the load will end. This is the shortest wait that `Retry-After` can say. */
export const SHED_RETRY_AFTER = '1';

/** Each function is given the framework's own request or context, and must not be async. */
export interface ShedLoadOptions<Request> {
  /**
   * Names the client, so that clients are served in turn. It runs only for a request that has to wait.
   * Default, and if it gives nothing or throws: the client's address.
   */
  key?: ((request: Request) => Key | readonly string[] | false | null | undefined) | undefined;
  /** A request for which it is truthy is never queued or shed. */
  ignore?: ((request: Request) => unknown) | undefined;
  /** How long a request may wait once a backlog has lasted. Default `'100ms'`. */
  maxWait?: Duration | undefined;
  /** With `false`, no request waits or is shed, and `health().shed` counts those that would have been. */
  enforce?: boolean | undefined;
}

/** There is none for an upgrade, or on a server that is not Node's. */
type Response = ServerResponse | undefined;

const NOTHING = () => {};

export class RequestShedder<Request> {
  readonly #state: ReturnType<typeof tallyState>;
  readonly #options: ShedLoadOptions<Request>;
  readonly #addressOf: (request: Request) => string | undefined;
  readonly #loop: EventLoop;
  readonly #shedder: Shedder;
  /** The request that is being started, which may pass this middleware again in a router. */
  #starting: Request | undefined;

  constructor(
    tally: Tally,
    options: ShedLoadOptions<Request>,
    addressOf: (request: Request) => string | undefined,
  ) {
    this.#state = tallyState(tally);
    checkOptions('options', options, ['key', 'ignore', 'maxWait', 'enforce']);
    const { key, ignore, maxWait = '100ms', enforce = true } = options;
    if (key !== undefined) checkFunction('key', key);
    if (ignore !== undefined) checkFunction('ignore', ignore);
    this.#options = { key, ignore, enforce: checkChoice('enforce', enforce, [true, false]) };
    this.#addressOf = addressOf;
    this.#loop = eventLoopOf(this.#state);
    this.#shedder = new Shedder(
      this.#loop,
      parseDuration('maxWait', maxWait, 1, MINUTE),
      this.#state.drop,
    );
  }

  /** Whether the request goes on at once. If not, give it to `wait`. Never throws. */
  passes(request: Request, response: Response): boolean {
    const { ignore, enforce } = this.#options;
    if (request === this.#starting || (ignore !== undefined && this.#ask(ignore, request)))
      return true;
    try {
      const now = this.#loop.now();
      if (this.#shedder.skips(now)) return true;
      const weight = this.#shedder.admit(now);
      if (weight === 0) {
        if (enforce) return false;
        // A stand-in waits in its place.
        const standIn = { since: now, hasLeft: () => false, start: NOTHING, forget: NOTHING };
        this.#shedder.enqueue(this.#keyOf(request), { ...standIn, shed: this.#state.noteShed });
      }
      this.#watch(request, response, now, weight || 1);
    } catch {
      this.#state.drop();
    }
    return true;
  }

  /**
   * Calls `proceed` or `refuse`, later and in the caller's async context. A request whose client has left
   * is refused too, so that the framework can finish with it.
   */
  wait(request: Request, response: Response, proceed: () => void, refuse: () => void): void {
    const context = new AsyncResource('TallyringShedLoad');
    const run = (step: () => void) => {
      try {
        context.runInAsyncScope(step);
      } catch {
        this.#state.drop();
      }
    };
    this.#shedder.enqueue(this.#keyOf(request), {
      since: this.#loop.now(),
      hasLeft: () => response !== undefined && hasLeft(response),
      start: (now) => {
        this.#starting = request;
        run(() => this.#watch(request, response, now, 1));
        run(() => {
          // It may have waited since before sampling began.
          const { sampler } = this.#state.inFlight;
          const exchange = sampler?.isOn && this.#exchangeOf(request, response);
          if (exchange) sampler.enter(exchange);
          proceed();
        });
        this.#starting = undefined;
      },
      shed: () => {
        this.#state.noteShed();
        run(refuse);
      },
      forget: () => run(refuse),
    });
  }

  /** A request holds its place until it ends, or until it turns out to be an event stream. */
  #watch(request: Request, response: Response, started: number, weight: number): void {
    let isHeld = true;
    // Whichever side cut a response short, its work may still be queued behind the server.
    const release = (isEarly = false) => {
      if (isHeld) this.#shedder.end(started, isEarly, weight);
      isHeld = false;
    };
    if (this.#exchangeOf(request, response)?.onAnswer(release) || response === undefined) return;
    watchEnd(
      { openStream: release, end: (_status, _bytes, isEarly) => release(isEarly) },
      response.req,
      response,
    );
  }

  #exchangeOf(request: Request, response: Response) {
    const { id } = this.#state.memory;
    return exchangeOf(id, response?.req ?? (request as object), response);
  }

  #keyOf(request: Request): string {
    const { key } = this.#options;
    try {
      const text = readRequestKey((key && this.#ask(key, request)) ?? '');
      if (text.trim() !== '') return `key ${text}`;
    } catch {
      this.#state.drop();
    }
    return String(this.#ask((each) => addressKey(this.#addressOf(each)), request));
  }

  /** A function that throws or is async is a counted fault, and has no answer. */
  #ask(option: (request: Request) => unknown, request: Request): unknown {
    const answer = answerOf(option, request);
    if (answer !== FAULT) return answer;
    this.#state.drop();
    return undefined;
  }
}

/** Also true if something else, such as a timeout, has answered it. */
function hasLeft({ req, writableEnded }: ServerResponse): boolean {
  return writableEnded || req?.socket?.destroyed === true || req?.socket?.writable === false;
}
