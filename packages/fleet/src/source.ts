// What a member and a mere reader share: snapshots of a replica, marked if they may be wrong.
import type { Snapshot, SnapshotOptions, SnapshotPart, Tally } from '@tallyring/core';
import { isLoopBusy, MINUTE, runPaced } from '@tallyring/core/internal';
import { ADD_COLLECTORS, type FleetCollectors } from '@tallyring/core/internal/export';
import { OPEN_READER, partsOf, type Reader, takeSnapshot } from '@tallyring/core/internal/query';
import {
  type LeaseStore,
  thresholdWatcher,
  WATCHES,
  Watches,
} from '@tallyring/core/internal/watch';
import { oneAtATime } from './one-at-a-time.ts';
import { fleetReader } from './replica/fleet-reader.ts';
import type { Replica } from './replica/replica.ts';
import { needsOf, type Settings, settingsOf, timeReached } from './replica/view.ts';
import type { Windows } from './replica/windows.ts';

/** An older view would mislead more than an error does. */
const MAX_VIEW_AGE = 5 * MINUTE;

interface Role {
  /** The options of the reader's own tally, if it has one. */
  readonly settings?: Settings;
  readonly collectors?: Pick<FleetCollectors, 'add'> & { added: Promise<void> };
  readonly leases?: LeaseStore;
  /** Runs `read`, which updates the replica. Gives any reason of its own to call that outdated. */
  check(read: () => Promise<void>): Promise<string | undefined>;
}

export function sourceOf(replica: Replica, windows: Windows, role: Role) {
  const { records } = replica;
  const { store, report } = records;
  const { add = () => {} } = role.collectors ?? {};
  let time = -Infinity;
  /** Of the calls that wait, which share one read. */
  let asked = new Set<SnapshotPart>();

  function whyShort(missing: string | undefined): string | undefined {
    const members = replica.running();
    const behind = members.find(({ name, head }) => head.isBehind && replica.isPublishing(name));
    if (behind) return `member ${behind.name} is still writing its history to ${store.label}`;
    return missing && records.lacking(missing);
  }

  const read = oneAtATime(async (): Promise<Reader> => {
    const parts = asked;
    asked = new Set();
    const needed = () => needsOf(parts, time, settingsOf(replica, role.settings));
    async function fetch(): Promise<void> {
      // On a busy loop each round trip takes a turn, so the windows are fetched along with the totals.
      await replica.refresh(
        isLoopBusy() ? (states) => windows.update(needed(), states) : undefined,
      );
      time = timeReached(replica, time);
      await windows.update(needed());
    }
    let [own, storeTime]: [string | undefined, number] = [undefined, 0];
    try {
      const reason = await role.check(() => records.untilSettled(fetch));
      [own, storeTime] = [replica.outdatedReason() ?? reason, replica.listing.time];
    } catch (error) {
      report(error);
      if (store.now() - replica.listing.time > MAX_VIEW_AGE) throw error;
      [own, storeTime] = [(error as Error).message, store.now()];
      time = timeReached(replica, time);
    }
    const [settings, needs] = [settingsOf(replica, role.settings), needed()];
    const { timelines, missing } = await runPaced(windows.read(needs));
    windows.releaseUnused();
    const [reason, withLifetimes] = [own ?? whyShort(missing), parts.has('series')];
    const view = { settings, time, storeTime, reason, needs, timelines, withLifetimes, add };
    return runPaced(fleetReader(replica, view));
  }, replica.enqueue);

  async function openReader(options?: SnapshotOptions): Promise<Reader> {
    await role.collectors?.added;
    for (const part of partsOf(options)) asked.add(part);
    return read();
  }

  const snapshot = async (options?: SnapshotOptions): Promise<Snapshot> =>
    takeSnapshot(await openReader(options), options);
  const open = (include: readonly SnapshotPart[]) => openReader({ include });
  const watches = new Watches({ open, onFault: report, hasStore: true, leases: role.leases });
  const watch: Tally['watch'] = (options, listener) =>
    watches.start(thresholdWatcher(options, role.settings?.labels), listener);
  Object.assign(snapshot, { [OPEN_READER]: openReader, [ADD_COLLECTORS]: add, [WATCHES]: watches });
  return { snapshot, watch, watches };
}
