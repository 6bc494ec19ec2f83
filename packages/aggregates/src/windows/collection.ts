import { epochNow } from '@tallyring/core/internal';
import { isValue, type Key, toKey, toTime } from '../sample.ts';
import { KeyedPanes } from './keyed-panes.ts';
import { readWindows, type WindowQuery, type WindowRow } from './read.ts';
import type { Settings } from './settings.ts';

export interface WindowEvent {
  /** Epoch milliseconds (seconds under `timeUnit: 's'`) or a `Date`. */
  ts: number | Date;
  /** Default `''`. */
  key?: Key;
  /** Default 1. */
  value?: number;
}

export interface WindowCollection {
  readonly name: string;
  /** Gives the starts of the first and last kept windows that the event fell in. Never throws. */
  write(event: WindowEvent): { first: number; last: number } | null;
  /** Rows by start, then key. With neither `ts` nor `last`, all windows that are kept. */
  read<Empty extends number | null = number>(
    query?: WindowQuery<Empty>,
  ): WindowRow<number | Empty>[];
  health(): {
    keys: number;
    panes: number;
    /** Events with a bad time, key or value. */
    dropped: number;
    /** Events whose windows had all expired. */
    late: number;
    /** Events more than `maxAhead` ahead of the clock. */
    future: number;
    /** Events refused at `maxKeys` or `maxPanes`. */
    overflowed: number;
  };
}

export function createCollection(settings: Settings): WindowCollection {
  const { name, grid, expiration, unit, maxAhead, clock } = settings;
  const held = new KeyedPanes(settings.maxKeys, settings.maxPanes);
  const counts = { dropped: 0, late: 0, future: 0, overflowed: 0 };
  let newest = -Infinity;
  /** The start of the oldest window that has not expired, and so of the oldest pane needed. */
  let keptFrom = -Infinity;

  function refuse(reason: keyof typeof counts): null {
    counts[reason]++;
    return null;
  }

  return {
    name,
    write(event) {
      const { ts, key = '', value = 1 } = event ?? {};
      const time = toTime(ts, unit);
      const keyText = toKey(key);
      if (time === undefined || keyText === undefined || !isValue(value)) return refuse('dropped');
      if (time > newest) {
        if (time > epochNow(clock) + maxAhead) return refuse('future');
        // Even if the event finds no room: only time moving on can empty a full collection.
        newest = time;
        keptFrom = grid.firstEndingAfter(newest - expiration);
      }

      const first = grid.firstEndingAfter(time);
      const last = grid.lastBegunBy(time);
      const inGap = first > last;
      if (inGap) return null;
      if (last < keptFrom) return refuse('late');
      if (!held.add(keyText, grid.paneOf(time), value + 0, keptFrom)) return refuse('overflowed');
      return { first: Math.max(first, keptFrom) / unit, last: last / unit };
    },
    read: <Empty extends number | null>(query: WindowQuery<Empty> = {}) =>
      readWindows(settings, held, keptFrom, query) as WindowRow<number | Empty>[],
    health() {
      held.expire(keptFrom);
      return { keys: held.keyCount, panes: held.size, ...counts };
    },
  };
}
