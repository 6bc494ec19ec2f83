import { COLLECTOR } from '@tallyring/core/internal/export';
import { aggregateCollector, type ReadableAggregate } from '../collector.ts';
import { KeyedPanes } from './keyed-panes.ts';
import { checkQuery, type WindowQuery } from './query.ts';
import { readWindows, type WindowRow } from './read.ts';
import { Retention } from './retention.ts';
import type { Settings } from './settings.ts';
import { exportedSpan, summariseWindows } from './summarise.ts';
import { countRefused, createWrite, type Refusals, type WindowEvent } from './write.ts';

export interface WindowCollection extends ReadableAggregate {
  readonly name: string;
  /** Gives the starts of the first and last kept windows that the event fell in. Never throws. */
  write(event: WindowEvent): { first: number; last: number } | null;
  /** Rows by start, then key. With neither `ts` nor `last`, all windows that are kept. */
  read<Empty extends number | null = number>(
    query?: WindowQuery<Empty>,
  ): WindowRow<number | Empty>[];
  health(): { keys: number; panes: number } & Refusals;
}

export function createCollection(settings: Settings): WindowCollection {
  const retention = new Retention(settings);
  const held = new KeyedPanes(retention, settings.maxKeys, settings.maxPanes);
  const refusals = { dropped: 0, late: 0, future: 0, overflowed: 0 };

  function keptFrom(): number {
    retention.checkClock();
    return retention.keptFrom;
  }

  return {
    name: settings.name,
    write: createWrite(settings, retention, held, refusals),
    read<Empty extends number | null>(query: WindowQuery<Empty> = {}) {
      const rows = readWindows(settings, held, keptFrom(), checkQuery(settings, query));
      return rows as WindowRow<number | Empty>[];
    },
    health() {
      retention.checkClock();
      return { ...held.countKept(), ...refusals };
    },
    [COLLECTOR]: aggregateCollector(
      () => countRefused(refusals),
      (maxKeys, refused) => {
        const state = {
          span: exportedSpan(settings),
          keptFrom: keptFrom(),
          shared: false,
          refused,
        };
        return summariseWindows(settings, held, state, maxKeys);
      },
    ),
  };
}
