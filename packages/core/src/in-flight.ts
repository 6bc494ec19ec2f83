// The requests that adapters have in flight. A timer lists the old ones in this thread's shard once
// a second, so that the request path only adds to an array and removes from it.
import type { SteadyClock } from './clock.ts';
import { methodLabel, routeKey, routeLabel } from './labels.ts';
import { SECOND } from './options/duration.ts';
import type { PendingGroup } from './shm/pending-list.ts';
import type { Shard } from './shm/shard.ts';

export interface InFlightRequest {
  /** What `begin` gave. */
  readonly started: number;
  readonly method: string | undefined;
  /** Set once it is an open event stream, which has been answered and so is not pending. */
  readonly streamLatency?: number | undefined;
  /** Its place in the list, which alone changes it: -1 while it is not there. */
  position: number;
  /** Set by whoever will look at it after its end, so that it is not reused for another request. */
  isKept?: boolean;
  /** Once the request has ended, the route that it was counted under. */
  routeSoFar(): string | undefined;
}

/**
 * By tally, the lists whose timers are running. All attaches in a thread share one shard, even those
 * of another copy of this package, so they are listed together.
 */
const ACTIVE: unique symbol = Symbol.for('tallyring.inFlight.1');
function activeLists(): Map<string, Set<InFlight>> {
  const holder = globalThis as { [ACTIVE]?: Map<string, Set<InFlight>> };
  holder[ACTIVE] ??= new Map();
  return holder[ACTIVE];
}

/** Brings this thread's part of the tally's `pending()` up to date. */
export function publishPending(tallyId: string): void {
  const [list] = activeLists().get(tallyId) ?? [];
  list?.publish();
}

export class InFlight {
  /** Is told of each request while it is on. */
  sampler: { readonly isOn: boolean; enter(request: InFlightRequest): void } | undefined;
  readonly #requests: InFlightRequest[] = [];
  readonly #tallyId: string;
  readonly #shard: Shard;
  readonly #clock: SteadyClock;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(tallyId: string, shard: Shard, clock: SteadyClock) {
    this.#tallyId = tallyId;
    this.#shard = shard;
    this.#clock = clock;
  }

  /** The time on the clock that `begin` reads. */
  now(): number {
    return this.#clock.read();
  }

  add(request: InFlightRequest): void {
    if (this.#closed) return;
    request.position = this.#requests.push(request) - 1;
    if (this.sampler?.isOn) this.sampler.enter(request);
    if (this.#timer === undefined) this.#start();
  }

  remove(request: InFlightRequest): void {
    const { position } = request;
    if (position < 0) return;
    request.position = -1;
    const last = this.#requests.pop()!;
    if (last === request) return;
    this.#requests[position] = last;
    last.position = position;
  }

  close(): void {
    this.#closed = true;
    for (const request of this.#requests.splice(0)) request.position = -1;
    if (this.#timer !== undefined) this.#tick();
  }

  #start(): void {
    const lists = activeLists();
    lists.set(this.#tallyId, (lists.get(this.#tallyId) ?? new Set()).add(this));
    this.#timer = setInterval(() => this.#tick(), SECOND).unref();
  }

  #tick(): void {
    this.publish();
    if (this.#requests.length > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    const siblings = activeLists().get(this.#tallyId)!;
    siblings.delete(this);
    if (siblings.size === 0) activeLists().delete(this.#tallyId);
  }

  publish(): void {
    try {
      const groups = new Map<string, PendingGroup>();
      for (const list of activeLists().get(this.#tallyId)!) list.addOldTo(groups);
      this.#shard.pending.write([...groups.values()]);
    } catch {
      this.#shard.noteDrop();
    }
  }

  addOldTo(groups: Map<string, PendingGroup>): void {
    const now = this.#clock.read();
    for (const request of this.#requests) {
      if (request.streamLatency !== undefined || !(now - request.started > SECOND)) continue;
      const method = methodLabel(request.method);
      const route = routeLabel(request.routeSoFar() ?? '');
      const since = Math.floor(this.#clock.origin + request.started);
      const group = groups.get(routeKey(method, route)) ?? [method, route, 0, since];
      group[2]++;
      group[3] = Math.min(group[3], since);
      groups.set(routeKey(method, route), group);
    }
  }
}
