import type { Clock, Duration, Snapshot, SnapshotOptions, Tally } from '@tallyring/core';
import {
  checkFunction,
  checkOptions,
  epochNow,
  HOUR,
  mustBe,
  parseDuration,
  reporter,
  steadyClock,
  tallyState,
} from '@tallyring/core/internal';
import { archiveRetiredMembers } from './compaction/archive.ts';
import { FailureDetector } from './compaction/failure-detector.ts';
import { garbageIn } from './compaction/garbage.ts';
import { retireSilentMembers } from './compaction/retire.ts';
import { jobQueue, oneAtATime } from './job-queue.ts';
import { Publisher } from './publish/publisher.ts';
import { isFresh } from './replica/member.ts';
import { Records } from './replica/records.ts';
import { Replica } from './replica/replica.ts';
import { sourceOf } from './source.ts';
import { StoreClient } from './store/client.ts';
import type { FleetStore } from './store/store.ts';

export interface OpenFleetOptions {
  /** From `directoryStore` or `redisStore`. */
  store: FleetStore;
  /** Hears of a store that fails, and of a record that is skipped or missing. Default: a process warning. */
  onError?: ((error: Error) => unknown) | undefined;
  /** The time of a directory store, for tests and replays. Default: the host's. Redis has its own. */
  clock?: Clock | undefined;
}

export interface FleetOptions extends OpenFleetOptions {
  /** How often this process publishes, from `'10ms'` to `'1h'`. Default `'1s'`. */
  interval?: Duration | undefined;
}

export interface FleetReader {
  /**
   * Every process, past and present, as the store has them. If its totals may be short or frozen,
   * `health()` has `outdated` and a `reason`. While the store fails it is the view that this process last
   * read; it rejects if that is over five minutes old.
   */
  snapshot(options?: SnapshotOptions): Promise<Snapshot>;
  /** Resolves once no read is using the store, so that its client can be closed. */
  close(): Promise<void>;
}

export interface Fleet extends FleetReader {
  /** Resolves once the store has all that this process has counted, and rejects if it cannot. */
  flush(): Promise<void>;
  /** Flushes and stops publishing. A failure goes to `onError`. The tally stays open. */
  close(): Promise<void>;
}

/** `tallyClock` is the time that is published. A mere reader has none. */
function connect({ store, onError, clock }: OpenFleetOptions, tallyClock?: Clock): Replica {
  if (typeof store?.label !== 'string' || typeof store.create !== 'function') {
    throw new TypeError(mustBe('store', 'the result of directoryStore() or redisStore()', store));
  }
  if (onError !== undefined) checkFunction('onError', onError);
  const injected = clock === undefined ? undefined : steadyClock(clock);
  // The wall clock, because processes' monotonic clocks drift apart.
  const hostClock = () => (injected ? epochNow(injected) : Date.now());
  const client = new StoreClient(store, tallyClock ?? hostClock, hostClock);
  return new Replica(new Records(client, reporter(onError)));
}

/**
 * Reads a fleet without joining it. It writes nothing, and is no member. It resolves even if the store
 * is down: `onError` hears of that.
 *
 * @example
 * const fleet = await openFleet({ store: directoryStore('.tallyring') });
 * (await fleet.snapshot()).health().members; // each process's host, pid and last minute
 */
export async function openFleet(options: OpenFleetOptions): Promise<FleetReader> {
  checkOptions('options', options, ['store', 'onError', 'clock']);
  const replica = connect(options);
  const { store, report } = replica.records;
  const enqueue = jobQueue();

  async function read(): Promise<string | undefined> {
    await replica.refresh(true);
    const running = replica.running();
    const frozen =
      running.length > 0 && !running.some(([, each]) => isFresh(each, replica.catalog.time));
    return frozen
      ? `every member has stopped publishing to ${store.label}, without closing`
      : undefined;
  }

  await replica.refresh(false).catch(report);
  return {
    ...sourceOf(replica, enqueue, { settings: undefined, read }),
    close: () => enqueue(async () => {}),
  };
}

/**
 * Publishes the tally to a store, off the request path, and reads all that have done so as one. It
 * resolves even if the store is down: `onError` hears of that, and publishing goes on trying.
 *
 * @example
 * const fleet = await joinFleet(tally, { store: directoryStore('.tallyring') });
 * (await fleet.snapshot()).counts(); // every process, past and present
 */
export async function joinFleet(tally: Tally, options: FleetOptions): Promise<Fleet> {
  const state = tallyState(tally);
  checkOptions('options', options, ['store', 'interval', 'onError', 'clock']);
  const replica = connect(options, () => state.reader.now());
  const interval = parseDuration(
    'interval',
    options.interval === undefined ? '1s' : options.interval,
    10,
    HOUR,
  );
  const { records, totals, upgrade } = replica;
  const { store, report } = records;
  const publisher = new Publisher(state, records, interval);
  // A member's stored totals never fall, so its series must stay.
  state.reader.registry.slots.pin();
  const detector = new FailureDetector();
  const enqueue = jobQueue();
  let closing: Promise<void> | undefined;
  /** The time of the latest loss after which this process could tell which members to wait for. */
  let understoodLoss = -Infinity;

  /** Puts back what the store has lost, and removes what it no longer needs. */
  async function repair(): Promise<void> {
    await totals.repair(replica.catalog);
    await upgrade.repair(replica.catalog);
    await store.remove(garbageIn(replica));
  }

  async function compact(): Promise<void> {
    await repair();
    for (const step of [retireSilentMembers, archiveRetiredMembers]) {
      if (!(await step(replica))) continue;
      await replica.refresh(false);
      await repair();
    }
  }

  async function read(): Promise<string | undefined> {
    // Taken first, so that a record which is stored during the read is not thought lost.
    const { id, storedSeq, lostAt } = publisher.status();
    if (replica.viewedAt >= lostAt - 2 * interval && replica.viewedAt <= lostAt)
      understoodLoss = lostAt;
    await replica.refresh(true);
    await repair().catch(report);
    if (publisher.status().failing) {
      return `this process cannot publish: ${publisher.failure?.message ?? `${store.label} fails`}`;
    }
    if (!closing && (totals.members.get(id)?.seq ?? 0) < storedSeq) {
      return `${store.label} has lost records of this process, which has not yet written them again`;
    }
    const unsure = lostAt > understoodLoss && replica.catalog.time - lostAt <= 2 * interval;
    return unsure
      ? `${store.label} has just lost records, which other members may not yet have written again`
      : undefined;
  }

  const tidy = oneAtATime(async () => {
    if (closing || !publisher.isLeader || !detector.isDue(store.now())) return;
    if (!detector.look(await records.catalog()) && !replica.holdsUnusedWindows()) return;
    await replica.refresh(false);
    await compact();
  }, enqueue);
  const tidyIfDue = async () => (detector.isDue(store.now()) ? tidy() : undefined);

  function fail(error: unknown): void {
    detector.reset();
    report(error);
  }

  async function flush(): Promise<void> {
    if (closing) throw new Error('This fleet is closed, and publishes nothing more');
    try {
      await publisher.flush();
    } catch (error) {
      fail(error);
      throw error;
    }
    await tidyIfDue().catch(report);
  }

  async function join(): Promise<void> {
    // It reads first, or it would fetch again all that a large tally has just written.
    await replica.refresh(false);
    await publisher.flush();
    if (!publisher.isLeader || totals.members.has(publisher.status().id))
      await replica.refresh(false);
    detector.look(replica.catalog);
    await compact();
    if (!publisher.isLeader && !replica.catalog.members.has(publisher.status().id)) {
      throw new Error(`This tally publishes to another store called ${store.label}: rename one`);
    }
  }

  // A store that fails is reported by publishing.
  const prefetch = oneAtATime(async () => {
    if (!closing) await replica.prefetch().catch(() => {});
  });
  const timer = setInterval(() => {
    publisher.publish().then(tidyIfDue).catch(fail);
    void prefetch();
  }, interval).unref();
  await enqueue(join).catch(fail);

  const settings = { ...state.memory.settings, labels: state.reader.labelNames };
  return {
    ...sourceOf(replica, enqueue, { settings, read }),
    flush,
    close() {
      clearInterval(timer);
      // The queue last, so that nothing is using the store's client when the caller closes it.
      closing ??= publisher
        .close()
        .catch(report)
        .then(prefetch)
        .then(() => enqueue(async () => {}));
      return closing;
    },
  };
}
