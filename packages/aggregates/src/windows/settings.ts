import type { Clock, Duration } from '@tallyring/core';
import {
  checkChoice,
  checkName,
  checkOptions,
  DAY,
  mustBe,
  parseDecimal,
  parseDuration,
  SECOND,
} from '@tallyring/core/internal';
import { checkCap, checkMaxKeys, wallClock } from '../options.ts';
import { CalendarGrid, type CalendarUnit, checkTimeZone, toCalendarUnit } from './calendar.ts';
import { FixedGrid, type Grid } from './grid.ts';

export interface WindowCollectionOptions {
  name: string;
  /**
   * A window's length, up to `'400d'`, or a calendar `'day'`, ISO `'week'` or `'month'`.
   * 0 gives one window a millisecond, whatever the step.
   */
  size: Duration;
  /** From one window's start to the next, up to `'400d'`. 0 or none means `size`. */
  step?: Duration;
  /** Where a calendar day, week or month begins: an IANA name. Default `'UTC'`. */
  timeZone?: string;
  /**
   * A window is deleted once its end is this far behind the newest event; up to `'400d'`.
   * Default `'48h'`, or with a longer step, until the next window has ended.
   */
  expiration?: Duration;
  /** The unit of numeric times, in and out. Numeric durations stay milliseconds. Default `'ms'`. */
  timeUnit?: 'ms' | 's';
  /** An event further ahead of the clock than this is refused. Default `'5m'`. */
  maxAhead?: Duration;
  /** The keys of one window. Default 100,000. */
  maxKeys?: number | string;
  /** Over all keys; a key has one or two for each step with events. Default 5,000,000. */
  maxPanes?: number | string;
  /** A read that would give more rows is refused. Default 250,000. */
  maxRows?: number | string;
  /** Default: the store's. */
  clock?: Clock;
}

/** Where windows lie. Lengths are milliseconds. */
interface Layout {
  size: number | CalendarUnit;
  step: number | CalendarUnit;
  timeZone: string;
  grid: Grid;
}

export interface Settings extends Layout {
  name: string;
  expiration: number;
  /** Milliseconds in one unit of a numeric time. */
  unit: number;
  maxAhead: number;
  maxKeys: number;
  maxPanes: number;
  maxRows: number;
  clock: Clock;
}

const LONGEST = 400 * DAY;
const DEFAULT_EXPIRATION = 2 * DAY;
/** Longer than any such period, whatever daylight saving does to it. */
const OUTLASTS = { day: 2 * DAY, week: 8 * DAY, month: 32 * DAY };
const OPTIONS = [
  'name',
  'size',
  'step',
  'timeZone',
  'expiration',
  'timeUnit',
  'maxAhead',
  'maxKeys',
  'maxPanes',
  'maxRows',
  'clock',
];

function checkLayout({ size, step = 0, timeZone: zone }: WindowCollectionOptions): Layout {
  // `Intl` takes milliseconds to load, which a collection with no zone need not pay.
  const timeZone = zone === undefined || zone === 'UTC' ? 'UTC' : checkTimeZone(zone);
  const unit = toCalendarUnit(size);
  const tumbles = parseDecimal(step) === 0;
  if (unit) {
    if (!tumbles && toCalendarUnit(step) !== unit) {
      throw new RangeError(mustBe('step', `left out when size is '${unit}'`, step));
    }
    return { size: unit, step: unit, timeZone, grid: new CalendarGrid(unit, timeZone) };
  }
  // '1 week' may mean the calendar's. Windows of '7d' begin on a Thursday, as 1970 did.
  const calendarLike = tumbles ? /^\D*$|month|^\s*1\s*week/i : /^\D*$|month/i;
  if (typeof size === 'string' && calendarLike.test(size)) {
    throw new TypeError(mustBe('size', "'day', 'week', 'month' or a duration such as '1h'", size));
  }
  if (timeZone !== 'UTC') {
    throw new RangeError(mustBe('size', "'day', 'week' or 'month' when timeZone is given", size));
  }
  const sizeMs = parseDuration('size', size, 0, LONGEST);
  const stepMs = parseDuration('step', step, 0, LONGEST) || sizeMs;
  const [length, stride] = sizeMs === 0 ? [1, 1] : [sizeMs, stepMs];
  return { size: length, step: stride, timeZone, grid: new FixedGrid(length, stride) };
}

export function checkSettings(options: WindowCollectionOptions, storeClock: Clock): Settings {
  checkOptions('options', options, OPTIONS);
  const { timeUnit = 'ms', maxAhead = '5m', clock } = options;
  const name = checkName('name', options.name);
  const layout = checkLayout(options);
  // So that by default `read({ last: 1 })` always has its window.
  const longestStep = typeof layout.step === 'number' ? layout.step : OUTLASTS[layout.step];
  const { expiration = Math.max(DEFAULT_EXPIRATION, longestStep) } = options;
  return {
    name,
    ...layout,
    expiration: parseDuration('expiration', expiration, 0, LONGEST),
    unit: checkChoice('timeUnit', timeUnit, ['ms', 's']) === 's' ? SECOND : 1,
    maxAhead: parseDuration('maxAhead', maxAhead, 0, LONGEST),
    maxKeys: checkMaxKeys(options.maxKeys),
    maxPanes: checkCap('maxPanes', options.maxPanes, 5_000_000),
    maxRows: checkCap('maxRows', options.maxRows, 250_000),
    clock: clock === undefined ? storeClock : wallClock(clock),
  };
}
