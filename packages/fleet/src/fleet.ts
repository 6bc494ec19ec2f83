import type { Clock, Duration, Snapshot, SnapshotOptions, Tally } from '@tallyring/core';
import {
  checkFunction,
  checkOptions,
  epochNow,
  HOUR,
  MINUTE,
  mustBe,
  parseDuration,
  reporter,
  steadyClock,
  tallyState,
} from '@tallyring/core/internal';
import { Upkeep } from './compaction/upkeep.ts';
import { leasesIn } from './leases.ts';
import { withOldFormats } from './migrate/index.ts';
import { oneAtATime } from './one-at-a-time.ts';
import { collectorWriter } from './publish/collectors.ts';
import { Publisher } from './publish/publisher.ts';
import { Records } from './replica/records.ts';
import { Replica } from './replica/replica.ts';
import { Windows } from './replica/windows.ts';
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
  /** As on a tally. Of the members that run the same watch, one calls its listener. */
  watch: Tally['watch'];
  /** Stops its watches. Resolves once no read is using the store, so that its client can be closed. */
  close(): Promise<void>;
}

export interface Fleet extends FleetReader {
  /** Resolves once the store has all that this process has counted, and rejects if it cannot. */
  flush(): Promise<void>;
  /** Flushes, and stops publishing and watching. A failure goes to `onError`. The tally stays open. */
  close(): Promise<void>;
}

/** `tallyClock` is the time that is published. A mere reader has none. */
function connect({ store, onError, clock }: OpenFleetOptions, tallyClock?: Clock): Replica {
  if (typeof store?.label !== 'string' || typeof store.write !== 'function') {
    throw new TypeError(mustBe('store', 'the result of directoryStore() or redisStore()', store));
  }
  if (onError !== undefined) checkFunction('onError', onError);
  const injected = clock === undefined ? undefined : steadyClock(clock);
  // The wall clock, because processes' monotonic clocks drift apart.
  const hostClock = () => (injected ? epochNow(injected) : Date.now());
  const client = new StoreClient(store, tallyClock ?? hostClock, hostClock);
  const report = reporter(onError);
  return new Replica(new Records(withOldFormats(client, report, tallyClock !== undefined), report));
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

  async function check(read: () => Promise<void>): Promise<string | undefined> {
    await read();
    const running = replica.running();
    if (running.length === 0 || running.some(({ name }) => replica.isPublishing(name))) return;
    return `no member is publishing to ${store.label}, and not all have closed`;
  }

  await replica.refresh().catch(report);
  const { watches, ...source } = sourceOf(replica, new Windows(replica), { check });
  return { ...source, close: () => watches.close().then(() => replica.enqueue(async () => {})) };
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
  const { interval: given = '1s' } = options;
  const interval = parseDuration('interval', given, 10, HOUR);
  const { store, report } = replica.records;
  const [windows, upkeep] = [new Windows(replica), new Upkeep(replica)];
  const publisher = new Publisher(state, upkeep, interval);
  const collectors = collectorWriter(upkeep, interval, () => publisher.status().lostAt);
  const seqOf = (id: string) =>
    Math.max(replica.members.get(id)?.seq ?? 0, replica.archive.seqOf(id));
  let closing: Promise<void> | undefined;
  /** The store's time at the latest snapshot, and when the chores were last done. */
  let [viewedAt, tidiedAt] = [-Infinity, -Infinity];
  /** The times of the latest loss that it has repaired, and of the latest that closely followed a snapshot. */
  let [repairedLoss, watchedLoss] = [-Infinity, -Infinity];

  async function check(read: () => Promise<void>): Promise<string | undefined> {
    // Taken first, so that a state which is stored during the read is not thought lost.
    const { id, storedSeq, lostAt } = publisher.status();
    if (viewedAt >= lostAt - 2 * interval && viewedAt <= lostAt) watchedLoss = lostAt;
    await read();
    viewedAt = replica.listing.time;
    await replica.repair(false).catch(report);
    if (publisher.status().failing || (collectors.failure && !closing)) {
      const cause = (publisher.failure ?? collectors.failure)?.message ?? `${store.label} fails`;
      return `this process cannot publish: ${cause}`;
    }
    if (!closing && (seqOf(id) < storedSeq || replica.members.get(id)?.lacks)) {
      return `${store.label} has lost records of this process, which has not yet written them again`;
    }
    // Without a snapshot from just before a loss, the replica cannot tell whom to wait for.
    if (lostAt <= watchedLoss || viewedAt - lostAt > 2 * interval) return undefined;
    return `${store.label} has just lost records, which other members may not yet have written again`;
  }

  // Joining and `flush` wait for this, and so for a compaction if it is this member's turn. Apart
  // from these chores and its snapshots, a member that has joined seldom reads the store.
  const maintain = oneAtATime(async () => {
    const { id, lostAt, hasEvicted } = publisher.status();
    if (!closing && (lostAt !== repairedLoss || upkeep.isAnyStuck())) await upkeep.repair();
    repairedLoss = lostAt;
    if (closing || Math.abs(store.now() - tidiedAt) < MINUTE) return;
    tidiedAt = store.now();
    windows.releaseUnused();
    await upkeep.takeTurn();
    // A member that has evicted series keeps up with the archive, which takes them over.
    const needsArchive = hasEvicted || replica.archive.tombstones.has(id);
    if (needsArchive && (await upkeep.hasArchiveChanged())) await upkeep.repair();
  });

  async function flush(): Promise<void> {
    if (closing) throw new Error('This fleet is closed, and publishes nothing more');
    try {
      await publisher.flush().then(collectors.write);
    } catch (error) {
      report(error);
      throw error;
    }
    await maintain().catch(report);
  }

  async function join(): Promise<void> {
    await upkeep.read(() => {});
    await publisher.flush();
    if (!publisher.isLeader && (await upkeep.read(() => seqOf(publisher.status().id))) === 0) {
      throw new Error(`This tally publishes to another store called ${store.label}: rename one`);
    }
    await maintain();
  }

  function close(): Promise<void> {
    clearInterval(timer);
    // The queues last, so that nothing is using the store's client when the caller closes it.
    closing ??= publisher.close().then(collectors.write).catch(report).then(maintain);
    return Promise.all([closing, watches.close()]).then(() => replica.enqueue(async () => {}));
  }

  const tick = () => publisher.publish().then(collectors.write).then(maintain).catch(report);
  const timer = setInterval(tick, interval).unref();
  await join().catch(report);
  const settings = { ...state.memory.settings, labels: state.reader.labelNames };
  const role = { settings, collectors, check, leases: leasesIn(replica.records) };
  const { watches, ...source } = sourceOf(replica, windows, role);
  return { ...source, flush, close };
}
