import { isValue, type Key, toKey, toTime } from '../sample.ts';
import type { Retention } from './retention.ts';
import type { Settings } from './settings.ts';

export interface WindowEvent {
  /** Epoch milliseconds (seconds under `timeUnit: 's'`) or a `Date`. */
  ts: number | Date;
  /** Default `''`. */
  key?: Key;
  /** Default 1. */
  value?: number;
}

export interface Refusals {
  /** Events with a bad time, key or value. */
  dropped: number;
  /** Events whose windows had all expired. */
  late: number;
  /** Events more than `maxAhead` ahead of the clock. */
  future: number;
  /** Events that found no room. */
  overflowed: number;
}

export const countRefused = ({ dropped, late, future, overflowed }: Refusals): number =>
  dropped + late + future + overflowed;

/** Where a store puts accepted events. */
interface PaneSink {
  /** False if there is no room. */
  add(key: string, paneStart: number, value: number): boolean;
}

/** A collection's `write`, for any store. It counts what it refuses in `refusals`. */
export function createWrite(
  { grid, unit, maxAhead, clock }: Settings,
  retention: Retention,
  sink: PaneSink,
  refusals: Refusals,
): (event: WindowEvent) => { first: number; last: number } | null {
  function refuse(reason: keyof Refusals): null {
    refusals[reason]++;
    return null;
  }

  return (event) => {
    const { ts, key = '', value = 1 } = event ?? {};
    const time = toTime(ts, unit);
    const keyText = toKey(key);
    if (time === undefined || keyText === undefined || !isValue(value)) return refuse('dropped');
    if (time < retention.newest - maxAhead) retention.checkClock();
    if (time > retention.newest) {
      if (time > clock() + maxAhead) return refuse('future');
      // Even if the event finds no room: only time moving on can empty a full collection.
      retention.advance(time);
    }

    const first = grid.firstEndingAfter(time);
    const last = grid.lastBegunBy(time);
    const inGap = first > last;
    if (inGap) return null;
    if (last < retention.keptFrom) return refuse('late');
    if (!sink.add(keyText, grid.paneOf(time), value + 0)) return refuse('overflowed');
    return { first: Math.max(first, retention.keptFrom) / unit, last: last / unit };
  };
}
