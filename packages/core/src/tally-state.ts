import { steadyClock } from './clock.ts';
import type { InFlight } from './in-flight.ts';
import type { LoopMonitor } from './loop/monitor.ts';
import { mustBe } from './options/check.ts';
import { takeSnapshot } from './query/snapshot.ts';
import { type Memory, openHandle } from './shm/memory.ts';
import type { ShardOwners } from './shm/owners.ts';
import { ShardReader } from './shm/shard-reader.ts';
import { OPEN_READER } from './source.ts';
import type { Source, Tally, TallyHandle } from './types.ts';

/** A registered symbol, so that a second copy of the package finds it too. */
export const TALLY_STATE = Symbol.for('tallyring.state.4');

/** What adapters and fleets need of a tally beyond its public methods. */
export interface TallyState {
  readonly memory: Memory;
  readonly reader: ShardReader;
  readonly owners: ShardOwners;
  /** The tally's `begin` and `end`, with no call in between. */
  readonly writer: Pick<Tally, 'begin' | 'end'>;
  readonly inFlight: InFlight;
  /** Counts a fault in `health().dropped`. */
  drop(): void;
  /** Counts a request in `health().shed`. */
  noteShed(): void;
  /** This thread's, started if need be. None once the tally is closed. */
  monitor(): LoopMonitor | undefined;
}

export function tallyState(tally: Tally): TallyState {
  const state = (tally as { [TALLY_STATE]?: TallyState } | undefined)?.[TALLY_STATE];
  if (state) return state;
  const allowed = 'the result of createTally() or attachTally(), from the same tallyring release';
  throw new TypeError(mustBe('tally', allowed, tally));
}

/**
 * Reads a tally from a thread that claims no shard. An injected clock cannot follow it there, so
 * that tally's time is then the time of its latest write, or `since`.
 */
export function observeTally(handle: TallyHandle, since: number): Source {
  const memory = openHandle(handle);
  const clock = steadyClock(memory.settings.injectedClock ? () => since : undefined);
  const reader = new ShardReader(memory, clock);
  const snapshot: Source['snapshot'] = (options) => takeSnapshot(reader, options);
  return { snapshot: Object.assign(snapshot, { [OPEN_READER]: () => reader }) };
}
