import { MINUTE, SECOND } from '@tallyring/core/internal';
import type { Totals } from '../figures/totals.ts';
import type { StoredRecord } from '../format/record.ts';
import type { StateHead, TotalRow } from '../format/state.ts';

/** The latest state that has been read of a process, a limiter or an aggregate. Its name is its id. */
export interface Member extends StoredRecord<StateHead, TotalRow> {
  readonly totals: Totals;
  /** A block of its rows that could not be read. */
  readonly lacks: string | undefined;
  /** When the store was found to have lost this state. */
  lostAt?: number;
}

/** False if it has not published for two intervals. */
export const isFresh = ({ time, interval }: StateHead, storeTime: number): boolean =>
  storeTime - time <= 2 * interval;

/** True once it has been silent for so long that it is taken to have ended. */
export const hasEnded = ({ time, interval }: StateHead, storeTime: number): boolean =>
  storeTime - time >= Math.max(5 * MINUTE, 3 * interval);

/** How far a fleet's time may trail the store's, and its windows with it. */
export const longestLag = (interval: number): number => Math.max(10 * SECOND, 3 * interval);
