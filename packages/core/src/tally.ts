import { threadId, Worker } from 'node:worker_threads';
import { checkOptions, refusal } from './check.ts';
import { type Clock, type SteadyClock, steadyClock } from './clock.ts';
import { INTERNALS, type TallyInternals } from './internals.ts';
import { readSettings } from './options.ts';
import { createReads } from './query/reads.ts';
import { takeSnapshot } from './query/snapshot.ts';
import { LedgerView } from './query/view.ts';
import { SharedLedger } from './shared/ledger.ts';
import { allocate, type Memory, openHandle } from './shared/memory.ts';
import { lineageOfThisThread, watchWorker, watchWorkers } from './shared/threads.ts';
import type { Tally, TallyHandle, TallyOptions } from './types.ts';
import { startWatch } from './watch.ts';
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
  return attach(allocate(settings), clock);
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
    throw new TypeError(refusal('clock', `${allowed} createTally()`, options.clock));
  }
  return attach(memory, steadyClock(options.clock));
}

function attach(memory: Memory, clock: SteadyClock): Tally {
  const ledger = new SharedLedger(memory, clock);
  const writer = new Writer(ledger, clock, lineageOfThisThread(memory));
  const watches = new Set<() => void>();
  watchWorkers(memory);

  function openLedger(): SharedLedger {
    if (writer.closed) throw new TypeError('This tally is closed: close() was called on it');
    return ledger;
  }
  const reads = createReads(() => new LedgerView(openLedger()));
  const internals: TallyInternals = { memory, ledger, drop: () => writer.drop() };

  const tally: Tally = {
    add: (n = 1) => writer.add(n),
    begin: () => writer.begin(),
    end: (started, completion) => writer.end(started, completion),
    ...reads,
    snapshot: (options) => takeSnapshot(openLedger(), options),
    share(worker) {
      openLedger();
      if (worker === undefined) return { ...memory };
      if (!(worker instanceof Worker)) throw new TypeError(refusal('worker', 'a Worker', worker));
      watchWorker(worker);
      return { ...memory, named: { child: worker.threadId, parent: threadId } };
    },
    watch(options, listener) {
      openLedger();
      const stop = startWatch(reads, options, listener, internals.drop);
      watches.add(stop);
      return () => {
        watches.delete(stop);
        stop();
      };
    },
    close() {
      for (const stop of watches) stop();
      writer.close();
    },
  };
  return Object.assign(tally, { [INTERNALS]: internals });
}
