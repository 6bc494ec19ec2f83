import { refusal } from './check.ts';
import { steadyClock } from './clock.ts';
import { takeSnapshot } from './query/snapshot.ts';
import { SharedLedger } from './shared/ledger.ts';
import { type Memory, openHandle } from './shared/memory.ts';
import type { Source, Tally, TallyHandle } from './types.ts';

/** A registered symbol, so that a second copy of the package finds it too. */
export const INTERNALS = Symbol.for('tallyring.internals.1');

/** What adapters and fleets need of a tally beyond its public methods. */
export interface TallyInternals {
  readonly memory: Memory;
  readonly ledger: SharedLedger;
  /** Counts a fault in `health().dropped`. */
  drop(): void;
}

export function internalsOf(tally: Tally): TallyInternals {
  const internals = (tally as { [INTERNALS]?: TallyInternals } | undefined)?.[INTERNALS];
  if (internals) return internals;
  throw new TypeError(refusal('tally', 'the result of createTally() or attachTally()', tally));
}

export function checkSource(source: Source): void {
  if (typeof source?.snapshot !== 'function') {
    throw new TypeError(refusal('source', 'a tally or a fleet', source));
  }
}

/**
 * Reads a tally from a thread that takes no seat. An injected clock cannot follow it there, so that
 * tally's time is then the time of its latest write, or `since`.
 */
export function observeTally(handle: TallyHandle, since: number): Source {
  const memory = openHandle(handle);
  const clock = steadyClock(memory.settings.injectedClock ? () => since : undefined);
  const ledger = new SharedLedger(memory, clock);
  return { snapshot: (options) => takeSnapshot(ledger, options) };
}
