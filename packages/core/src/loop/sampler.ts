// Charges the event loop's time to the requests whose callbacks use it, while it is switched on.
//
// Each promise, timer or socket that a request's code makes is tagged with that request, and so is the
// callback in which an adapter first sees it, which is where its body arrives. `async_hooks` then says
// when a callback of each begins and ends. A request that began while the hooks were off has no tags.
import { createHook, executionAsyncResource } from 'node:async_hooks';
import type { InFlightRequest } from '../in-flight.ts';
import { methodLabel, routeLabel } from '../labels.ts';
import { SECOND } from '../options/duration.ts';
import type { RouteTime } from '../query/reader.ts';
import { realNow } from './ticker.ts';

/** What a request leaves behind, such as an interval or a consumer's loop, is its own for this long. */
const AFTER_END_MS = SECOND;
/** A socket or a parser goes on to serve other requests. These serve only the one that made them. */
const PRIVATE_TYPES = new Set(['PROMISE', 'TickObject', 'Microtask', 'Immediate', 'Timeout']);

class Sample {
  /** Not yet given to `collect`'s caller. */
  ms = 0;
  /** When it was found to have ended. */
  endedAt = Infinity;
  readonly request: InFlightRequest;
  readonly began: number;

  constructor(request: InFlightRequest, began: number) {
    this.request = request;
    this.began = began;
  }
}

let calls = 0;

/** How often the hooks of all this thread's samplers have run. Their costs add up, so they share a budget. */
export const hookCalls = (): number => calls;

export class Sampler {
  isOn = false;
  /** The time that requests have taken, for the caller to reset. */
  chargedMs = 0;
  // A property would give Node's resources more shapes, and so slow its code down for good.
  readonly #private = new WeakMap<object, Sample>();
  readonly #shared = new WeakMap<object, Sample>();
  /** Those with time to collect. */
  #charged: Sample[] = [];
  #current: Sample | undefined;
  /** Whose the callbacks are that the current one runs within. */
  readonly #outer: (Sample | undefined)[] = [];
  #since = 0;

  // A hook that throws ends the process.
  readonly #hook = createHook({
    init: (_id, type, _trigger, resource) => {
      calls++;
      if (this.#current === undefined) return;
      (PRIVATE_TYPES.has(type) ? this.#private : this.#shared).set(resource, this.#current);
    },
    before: () => {
      calls++;
      this.#outer.push(this.#current);
      this.#switchTo(this.#ownerOf(executionAsyncResource()));
    },
    after: () => {
      const outer = this.#outer.pop();
      if (outer !== this.#current) this.#switchTo(outer);
    },
  });

  turn(on: boolean): void {
    if (on === this.isOn) return;
    this.isOn = on;
    this.#switchTo(undefined);
    this.#outer.length = 0;
    if (on) this.#hook.enable();
    else this.#hook.disable();
  }

  /** The running callback is this request's, and so is what it has taken so far unless that has an owner. */
  enter(request: InFlightRequest): void {
    request.isKept = true;
    const sample = new Sample(request, this.#since);
    if (this.#current !== undefined) this.#switchTo(sample);
    this.#current = sample;
    this.#shared.set(executionAsyncResource(), sample);
  }

  /** Gives the time of each request whose route is known: at its end, or once it is a second old. */
  collect(now: number): RouteTime[] {
    const times: RouteTime[] = [];
    if (this.#charged.length === 0) return times;
    this.#charged = this.#charged.filter((sample) => {
      const { request } = sample;
      const isOpen = request.position >= 0;
      if (isOpen && now - sample.began < SECOND) return true;
      if (!isOpen) sample.endedAt = Math.min(sample.endedAt, now);
      times.push([methodLabel(request.method), routeLabel(request.routeSoFar() ?? ''), sample.ms]);
      sample.ms = 0;
      return false;
    });
    return times;
  }

  #ownerOf(resource: object): Sample | undefined {
    const shared = this.#shared.get(resource);
    if (shared !== undefined && shared.request.position >= 0) return shared;
    const own = this.#private.get(resource);
    return own !== undefined && this.#since - own.endedAt < AFTER_END_MS ? own : undefined;
  }

  #switchTo(next: Sample | undefined): void {
    const now = realNow();
    const sample = this.#current;
    const ms = now - this.#since;
    if (sample !== undefined && ms > 0) {
      if (sample.ms === 0) this.#charged.push(sample);
      sample.ms += ms;
      this.chargedMs += ms;
    }
    this.#current = next;
    this.#since = now;
  }
}
