import {
  checkChoice,
  checkInteger,
  checkOptions,
  mustBe,
  parseDecimal,
} from '@tallyring/core/internal';
import { checkKey, type Key, toTime } from '../sample.ts';
import type { Span } from './grid.ts';
import type { Settings } from './settings.ts';

export interface WindowQuery<Empty extends number | null = number | null> {
  /** Alone: the windows that hold this time. */
  ts?: number | Date;
  /** This many of the latest windows that had ended by `ts`, or else by now. */
  last?: number | string;
  /** Default: all keys. */
  key?: Key;
  /** `false` merges the keys into rows with `key: null`. */
  byKey?: boolean;
  /** Also gives windows with no events: count 0, and this as sum, mean, min and max. */
  empty?: Empty;
}

export interface CheckedQuery {
  key: string | undefined;
  byKey: boolean;
  empty: number | null | undefined;
  /** `undefined` for all windows that are kept. */
  span: Span | undefined;
}

export function checkQuery(settings: Settings, query: WindowQuery): CheckedQuery {
  checkOptions('query', query, ['ts', 'last', 'key', 'byKey', 'empty']);
  const { key, byKey = true } = query;
  const empty = query.empty === null ? null : parseDecimal(query.empty);
  checkChoice('byKey', byKey, [true, false]);
  if (empty === undefined && query.empty !== undefined) {
    throw new TypeError(mustBe('empty', 'a finite number or null', query.empty));
  }
  const span = askedSpan(settings, query);
  return { key: key === undefined ? key : checkKey(key), byKey, empty, span };
}

function askedSpan({ grid, unit, clock }: Settings, { ts, last }: WindowQuery): Span | undefined {
  if (ts === undefined && last === undefined) return undefined;
  const time = ts === undefined ? clock() : toTime(ts, unit);
  if (time === undefined) {
    const allowed = `epoch ${unit === 1 ? 'milliseconds' : 'seconds'} or a Date`;
    throw new TypeError(mustBe('ts', allowed, ts));
  }
  const firstOpen = grid.firstEndingAfter(time);
  if (last === undefined) return { first: firstOpen, last: grid.lastBegunBy(time) };
  const count = checkInteger('last', last, 1, Number.MAX_SAFE_INTEGER);
  return { first: grid.shift(firstOpen, -count), last: grid.shift(firstOpen, -1) };
}
