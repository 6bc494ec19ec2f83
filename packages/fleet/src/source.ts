// What a member and a mere reader share: snapshots of a replica, marked if they may be wrong.
import type { Snapshot, SnapshotOptions } from '@tallyring/core';
import { MINUTE, runPaced } from '@tallyring/core/internal';
import { OPEN_READER, type Reader, takeSnapshot } from '@tallyring/core/internal/query';
import { type jobQueue, oneAtATime } from './job-queue.ts';
import { fleetReader, type Settings, settingsOf } from './replica/fleet-reader.ts';
import type { Replica } from './replica/replica.ts';

/** An older view would mislead more than an error does. */
const MAX_VIEW_AGE = 5 * MINUTE;

interface Role {
  /** The options of the reader's own tally, if it has one. */
  readonly settings: Settings | undefined;
  /** Brings the replica up to date. Gives a reason to doubt it that the replica does not know of. */
  read(): Promise<string | undefined>;
}

/** `enqueue` runs everything that uses the replica, one job at a time. */
export function sourceOf(replica: Replica, enqueue: ReturnType<typeof jobQueue>, role: Role) {
  const { store, report } = replica.records;

  const openReader = oneAtATime(async (): Promise<Reader> => {
    const { reason, storeTime } = await role.read().then(
      (own) => ({ reason: replica.doubt() ?? own, storeTime: replica.catalog.time }),
      (error: Error) => {
        report(error);
        if (store.now() - replica.catalog.time > MAX_VIEW_AGE || replica.time === -Infinity)
          throw error;
        return { reason: error.message, storeTime: store.now() };
      },
    );
    const settings = settingsOf(replica, role.settings);
    await replica.age(settings.exactWindow);
    return runPaced(fleetReader(replica, settings, storeTime, reason));
  }, enqueue);

  const snapshot = async (options?: SnapshotOptions): Promise<Snapshot> =>
    takeSnapshot(await openReader(), options);
  return { snapshot: Object.assign(snapshot, { [OPEN_READER]: openReader }) };
}
