import { threadId, Worker } from 'node:worker_threads';
import { type Clock, type SteadyClock, steadyClock } from './clock.ts';
import { checkOptions, mustBe } from './options/check.ts';
import { readSettings } from './options/settings.ts';
import { createReads } from './query/reads.ts';
import { takeSnapshot } from './query/snapshot.ts';
import { allocate, type Memory, openHandle } from './shm/memory.ts';
import { ShardReader } from './shm/shard-reader.ts';
import { lineageOfThisThread, watchWorker, watchWorkers } from './shm/threads.ts';
import { OPEN_READER } from './source.ts';
import { TALLY_STATE, type TallyState } from './tally-state.ts';
import type { SnapshotOptions, Tally, TallyHandle, TallyOptions } from './types.ts';
import { thresholdWatcher } from './watch/threshold.ts';
import { WATCHES, Watches } from './watch/watches.ts';
import { Writer } from './writer.ts';

/**
 * Makes a tally, which other threads can join through `share()`.
 *
 * @example
 * const tally = createTally();
 * tally.add();
 * tally.counts(); // { second: 1, minute: 1, hour: 1, total: 1 }
 */
export function createTally(options: TallyOptions = {}): Tally {
  const settings = readSettings(options);
  const clock = steadyClock(options.clock);
  return attach(allocate(settings, clock), clock);
}

/**
 * The same tally, in another thread. Give `clock` exactly when its creator did.
 *
 * @example
 * const tally = attachTally(workerData.tally); // new Worker(file, { workerData: { tally: tally.share() } })
 */
export function attachTally(
  handle: TallyHandle,
  options: { clock?: Clock | undefined } = {},
): Tally {
  const memory = openHandle(handle);
  checkOptions('options', options, ['clock']);
  const { injectedClock } = memory.settings;
  if (injectedClock !== (options.clock !== undefined)) {
    const allowed = injectedClock ? 'given, as it was to' : 'left out, as it was from';
    throw new TypeError(mustBe('clock', `${allowed} createTally()`, options.clock));
  }
  return attach(memory, steadyClock(options.clock));
}

function attach(memory: Memory, clock: SteadyClock): Tally {
  const reader = new ShardReader(memory, clock);
  const writer = new Writer(reader, clock, lineageOfThisThread(memory));
  watchWorkers(memory);

  function openReader(): ShardReader {
    if (writer.closed) throw new TypeError('This tally is closed: close() was called on it');
    return reader;
  }
  const reads = createReads(openReader);
  const { owners } = reader;
  const { inFlight } = writer;
  const state: TallyState = {
    memory,
    reader,
    owners,
    writer,
    inFlight,
    drop: () => writer.drop(),
    noteShed: () => writer.noteShed(),
    monitor: () => writer.monitor(),
  };
  const watches = new Watches({ open: openReader, onFault: state.drop });

  const tally: Tally = {
    add: (n = 1) => writer.add(n),
    begin: () => writer.begin(),
    end: (started, completion) => writer.end(started, completion),
    ...reads,
    snapshot: Object.assign((options?: SnapshotOptions) => takeSnapshot(openReader(), options), {
      [OPEN_READER]: openReader,
      [WATCHES]: watches,
    }),
    share(worker) {
      openReader();
      if (worker === undefined) return { ...memory };
      if (!(worker instanceof Worker)) throw new TypeError(mustBe('worker', 'a Worker', worker));
      watchWorker(worker);
      return { ...memory, named: { child: worker.threadId, parent: threadId } };
    },
    watch: (options, listener) =>
      watches.start(thresholdWatcher(options, openReader().labelNames), listener),
    close() {
      void watches.close();
      writer.close();
    },
  };
  return Object.assign(tally, { [TALLY_STATE]: state });
}
