// Runs watches. They poll, because other threads and processes move the figures, and an idle window
// empties with no write at all.
import { checkFunction } from '../options/check.ts';
import { MINUTE, SECOND } from '../options/duration.ts';
import { Pacer, pacedSoFar, runNow, type Work } from '../pacing.ts';
import type { Reader } from '../query/reader.ts';
import { openSource } from '../source.ts';
import { withTimeout } from '../timeout.ts';
import type { SnapshotPart, Source } from '../types.ts';
import { reporter } from '../warnings.ts';
import { Lease, type LeaseStore, leaseName, RENEWAL_MS } from './lease.ts';

/** Where a tally's or a fleet's `snapshot` has its `Watches`. */
export const WATCHES = Symbol.for('tallyring.watches.1');

const MOST_OWED = 5 * MINUTE;
const LEAST_STORE_PAUSE = 500;
/** How long a listener has to deliver an event before it counts as announced. */
const DELIVERY_MS = 3 * SECOND;

export interface Watcher<State, Event> {
  /** The same in every process that runs this watch. */
  readonly name: string;
  readonly parts: readonly SnapshotPart[];
  /** What has been announced so far. Other processes get it as JSON. */
  readonly initial: State;
  /** Pauses grow to hold it to `share` of the thread. With no share, a look is too short for time slices. */
  readonly pace: { leastPause: number; longestPause?: number; share?: number };
  look(reader: Reader, state: State): Work<{ state: State; events: Event[] }>;
}

export interface WatchHost {
  open(parts: readonly SnapshotPart[]): Reader | Promise<Reader>;
  /** Hears of a look that fails, and of a listener that throws or rejects. */
  onFault(error: unknown): void;
  /** Whether each look asks a store. */
  readonly hasStore?: boolean;
  /** With these, one process calls the listener. */
  readonly leases?: LeaseStore | undefined;
}

/** The watches of one tally or fleet in this thread. */
export class Watches {
  readonly #host: WatchHost;
  /** By the name of its lease, what stops each watch. */
  readonly #running = new Map<string, () => Promise<void>>();
  #stopping: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(host: WatchHost) {
    this.#host = host;
  }

  /** Gives the function that stops it. */
  start<State, Event>(watcher: Watcher<State, Event>, listener: (event: Event) => unknown) {
    checkFunction('listener', listener);
    if (this.#isClosed) throw new TypeError('This source is closed: close() was called on it');
    const name = leaseName(watcher.name, new Set(this.#running.keys()));
    const stop = run(this.#host, name, watcher, listener);
    this.#running.set(name, stop);
    return (): void => {
      if (this.#running.get(name) === stop) this.#stop(name);
    };
  }

  /** Stops them at once, and resolves when their leases are free. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const name of this.#running.keys()) this.#stop(name);
    await this.#stopping;
  }

  #stop(name: string): void {
    const stopped = this.#running.get(name)?.();
    this.#running.delete(name);
    this.#stopping = this.#stopping.then(() => stopped);
  }
}

/** Those of a tally or a fleet. A source that only hands on snapshots gets its own. */
export function watchesOf(source: Source): Watches {
  const known = (source.snapshot as { [WATCHES]?: Watches })[WATCHES];
  return known ?? new Watches({ open: (parts) => openSource(source, parts), onFault: reporter() });
}

function run<State, Event>(
  host: WatchHost,
  name: string,
  watcher: Watcher<State, Event>,
  listener: (event: Event) => unknown,
): () => Promise<void> {
  const { share, longestPause = Infinity } = watcher.pace;
  const leastPause = Math.max(watcher.pace.leastPause, host.hasStore ? LEAST_STORE_PAUSE : 0);
  const lease = host.leases && new Lease(host.leases, name);
  const pacer = new Pacer();
  let ownState = watcher.initial;
  /** The pause that the looks so far have earned, and that has not been taken. */
  let owed = 0;
  /** The pause that a look usually earns. */
  let usual = 0;
  let lastOpening = 0;
  let isStopped = false;
  let announcing: Promise<void> | undefined;

  async function tell(event: Event): Promise<void> {
    try {
      if (!isStopped) await listener(event);
    } catch (error) {
      host.onFault(error);
    }
  }

  /** The state is saved last, so a death here repeats an event and does not lose it. */
  async function announce(held: Lease, state: State, events: Event[]): Promise<void> {
    if (events.length > 0) {
      if (!(await held.confirm()) || isStopped) return;
      const told = Promise.all(events.map(tell));
      await withTimeout(DELIVERY_MS, () => told, { keepsAlive: false }).catch(() => {});
    }
    await held.save(state);
  }

  async function look(): Promise<void> {
    const before = lease ? ((lease.state as State | undefined) ?? watcher.initial) : ownState;
    const paced = pacedSoFar();
    const opened = host.open(watcher.parts);
    const reader = opened instanceof Promise ? await opened : opened;
    const opening = pacedSoFar() - paced;
    const work = watcher.look(reader, before);
    const { state, events } = share ? await pacer.run(work) : runNow(work);
    if (share) {
      owed = Math.min(MOST_OWED, owed + (opening + pacer.lastCost) / share);
      usual = (Math.min(opening, lastOpening) + pacer.cost) / share;
      lastOpening = opening;
    }
    if (isStopped || state === before) return;
    if (!lease) {
      ownState = state;
      for (const event of events) void tell(event);
    } else if (lease.isHeld && JSON.stringify(lease.state ?? before) === JSON.stringify(before)) {
      announcing = announce(lease, state, events);
      await announcing;
    }
  }

  function poll(): void {
    const next = () => {
      // One costly look is paid for over many pauses, so that none of them is long.
      const pause = Math.max(leastPause, Math.min(longestPause, owed, 2 * usual));
      owed = Math.max(0, owed - pause);
      if (!isStopped) timer = setTimeout(poll, pause).unref();
    };
    const looked = lease?.isHeld === false ? undefined : look().catch(host.onFault);
    // A look at shared memory that needs no time slices is over by now.
    if (looked && (share || host.hasStore)) void looked.then(next);
    else next();
  }

  async function renew(held: Lease): Promise<void> {
    await held.renew().catch(host.onFault);
    if (!isStopped) renewal = setTimeout(renew, RENEWAL_MS, held).unref();
  }

  let timer = setTimeout(poll, leastPause).unref();
  let renewal: NodeJS.Timeout | undefined;
  if (lease) void renew(lease);

  return async () => {
    isStopped = true;
    clearTimeout(timer);
    clearTimeout(renewal);
    await announcing?.catch(() => {});
    await lease?.release().catch(host.onFault);
  };
}
