import type { Clock, Duration } from '@tallyring/core';
import {
  checkOptions,
  HOUR,
  parseDuration,
  SECOND,
  type SteadyClock,
} from '@tallyring/core/internal';
import { checkCap, checkChoice, checkMaxKeys, checkName, wallClock } from '../options.ts';
import { Grid } from './grid.ts';

export interface WindowCollectionOptions {
  name: string;
  /** A window's length, up to `'48h'`. 0 gives one window a millisecond, whatever the step. */
  size: Duration;
  /** From one window's start to the next, up to `'48h'`. 0 or none means `size`. */
  step?: Duration;
  /** A window is deleted once its end is this far behind the newest event. Default `'48h'`, the most. */
  expiration?: Duration;
  /** The unit of numeric times, in and out. Numeric durations stay milliseconds. Default `'ms'`. */
  timeUnit?: 'ms' | 's';
  /** An event further ahead of the clock than this is refused. Default `'5m'`. */
  maxAhead?: Duration;
  /** Default 100,000. */
  maxKeys?: number;
  /** Over all keys; a key has one or two for each step with events. Default 5,000,000. */
  maxPanes?: number;
  /** A read that would give more rows is refused. Default 250,000. */
  maxRows?: number;
  /** Default: the store's. */
  clock?: Clock;
}

export interface Settings {
  name: string;
  grid: Grid;
  expiration: number;
  /** Milliseconds in one unit of a numeric time. */
  unit: number;
  maxAhead: number;
  maxKeys: number;
  maxPanes: number;
  maxRows: number;
  clock: SteadyClock;
}

const LONGEST = 48 * HOUR;
const OPTIONS = [
  'name',
  'size',
  'step',
  'expiration',
  'timeUnit',
  'maxAhead',
  'maxKeys',
  'maxPanes',
  'maxRows',
  'clock',
];

export function checkSettings(options: WindowCollectionOptions, storeClock: SteadyClock): Settings {
  checkOptions('options', options, OPTIONS);
  const { step = 0, expiration = LONGEST, timeUnit = 'ms', maxAhead = '5m' } = options;
  const { maxPanes = 5_000_000, maxRows = 250_000, clock } = options;
  const name = checkName('name', options.name);
  const sizeMs = parseDuration('size', options.size, 0, LONGEST);
  const stepMs = parseDuration('step', step, 0, LONGEST);
  return {
    name,
    grid: sizeMs === 0 ? new Grid(1, 1) : new Grid(sizeMs, stepMs || sizeMs),
    expiration: parseDuration('expiration', expiration, 0, LONGEST),
    unit: checkChoice('timeUnit', timeUnit, ['ms', 's']) === 's' ? SECOND : 1,
    maxAhead: parseDuration('maxAhead', maxAhead, 0, LONGEST),
    maxKeys: checkMaxKeys(options.maxKeys),
    maxPanes: checkCap('maxPanes', maxPanes),
    maxRows: checkCap('maxRows', maxRows),
    clock: clock === undefined ? storeClock : wallClock(clock),
  };
}
