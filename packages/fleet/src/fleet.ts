import type { Clock, Duration, Snapshot, SnapshotOptions, Tally } from '@tallyring/core';
import {
  checkFunction,
  checkOptions,
  epochNow,
  HOUR,
  internalsOf,
  MINUTE,
  parseDuration,
  refusal,
  steadyClock,
  takeSnapshot,
} from '@tallyring/core/internal';
import { foldSilentMembers } from './fold.ts';
import { Link } from './link.ts';
import { Lookout } from './lookout.ts';
import { oneAtATime } from './pacing.ts';
import { Publisher } from './publish/publisher.ts';
import { ledgerOf } from './read/ledger.ts';
import { Replica } from './read/replica.ts';
import { reporter } from './report.ts';
import type { FleetStore } from './store.ts';

/** An older view would mislead more than an error does. */
const MAX_VIEW_AGE = 5 * MINUTE;

export interface FleetOptions {
  /** From `directoryStore` or `redisStore`. */
  store: FleetStore;
  /** How often this process publishes, from `'10ms'` to `'1h'`. Default `'1s'`. */
  interval?: Duration | undefined;
  /** Hears of a store that fails and of a record that is skipped. Default: a process warning. */
  onError?: ((error: Error) => unknown) | undefined;
  /** The time of a directory store, for tests and replays. Default: the host's. Redis has its own. */
  clock?: Clock | undefined;
}

export interface Fleet {
  /**
   * Every process, past and present, as the store has them. While the store fails it is the view
   * that this process last read, with `health().outdated`; it rejects if that is over five minutes old.
   */
  snapshot(options?: SnapshotOptions): Promise<Snapshot>;
  /** Resolves once the store has all that this process has counted, and rejects if it cannot. */
  flush(): Promise<void>;
  /** Flushes and stops publishing. A failure goes to `onError`. The tally stays open. */
  close(): Promise<void>;
}

function readOptions(options: FleetOptions) {
  checkOptions('options', options, ['store', 'interval', 'onError', 'clock']);
  const { store, interval = '1s', onError, clock } = options;
  if (typeof store?.label !== 'string' || typeof store.create !== 'function') {
    throw new TypeError(refusal('store', 'the result of directoryStore() or redisStore()', store));
  }
  if (onError !== undefined) checkFunction('onError', onError);
  const injected = clock === undefined ? undefined : steadyClock(clock);
  return {
    store,
    interval: parseDuration('interval', interval, 10, HOUR),
    report: reporter(onError),
    // The wall clock, because processes' monotonic clocks drift apart.
    hostClock: () => (injected ? epochNow(injected) : Date.now()),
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
  const internals = internalsOf(tally);
  const { store, interval, report, hostClock } = readOptions(options);
  const { settings } = internals.memory;
  const link = new Link(store, () => internals.ledger.now(), hostClock);
  const replica = new Replica(link, settings.exactWindow, report);
  const publisher = new Publisher(internals, link, replica, interval, report);
  const lookout = new Lookout();
  let closing: Promise<void> | undefined;

  const tidy = oneAtATime(async () => {
    if (closing || !publisher.freeToTidy || !lookout.isDue(link.now())) return;
    const catalog = await replica.records.catalog();
    if (lookout.look(catalog)) await foldSilentMembers(link, replica, settings);
  });

  function fail(error: unknown): void {
    lookout.reset();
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
    await tidy().catch(report);
  }

  async function snapshot(snapshotOptions?: SnapshotOptions): Promise<Snapshot> {
    const moment = await replica.refresh().then(
      () => ({ storeTime: replica.catalog.time, outdated: replica.awaitsMembers() }),
      (error) => {
        report(error);
        if (link.now() - replica.catalog.time > MAX_VIEW_AGE) throw error;
        return { storeTime: link.now(), outdated: true };
      },
    );
    return takeSnapshot(ledgerOf(replica, settings, moment), snapshotOptions);
  }

  async function join(): Promise<void> {
    await publisher.flush();
    await foldSilentMembers(link, replica, settings);
    lookout.look(replica.catalog);
    if (!publisher.inOffice && ![...replica.catalog.shelves.keys()].some(publisher.owns)) {
      throw new Error(`This tally publishes to another store called ${link.label}: rename one`);
    }
  }

  const timer = setInterval(() => publisher.publish().then(tidy).catch(fail), interval).unref();
  await join().catch(fail);

  return {
    snapshot,
    flush,
    close() {
      clearInterval(timer);
      // `tidy` last, so that nothing is using the store's client when the caller closes it.
      closing ??= publisher.close().catch(report).then(tidy);
      return closing;
    },
  };
}
