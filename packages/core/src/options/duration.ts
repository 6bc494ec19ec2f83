import { mustBe } from './check.ts';
import { parseCount } from './number.ts';

/** Milliseconds, or a string such as `'250ms'`, `'1s'`, `'15 minutes'`, `'2d'` or `'60000'`. */
export type Duration = number | string;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Months and years are left out, because they have no one length. */
const UNITS: [scale: number, ...names: string[]][] = [
  [7 * DAY, 'w', 'wk', 'wks', 'week', 'weeks'],
  [DAY, 'd', 'day', 'days'],
  [HOUR, 'h', 'hr', 'hrs', 'hour', 'hours'],
  [MINUTE, 'm', 'min', 'mins', 'minute', 'minutes'],
  [SECOND, 's', 'sec', 'secs', 'second', 'seconds'],
  [1, 'ms', 'msec', 'msecs', 'millisecond', 'milliseconds'],
];
const SCALES = new Map(UNITS.flatMap(([scale, ...names]) => names.map((name) => [name, scale])));
/** No two parts can match one character, so a long text from a client fails in linear time. */
const FORM = /^(-?(?:\d+(?:\.\d+)?|\.\d+))\s*([a-z]+)$/i;
const FORMS =
  "a number of milliseconds or a string such as '250ms', '1s', '15 minutes', '1h' or '2d'";

/** The duration in whole milliseconds, from `min` to `max`. `name` is the option it came from. */
export function parseDuration(name: string, value: unknown, min: number, max: number): number {
  const milliseconds = toMilliseconds(name, value);
  if (!Number.isInteger(milliseconds) || milliseconds < min || milliseconds > max) {
    const allowed = `from ${formatDuration(min)} to ${formatDuration(max)}, in whole milliseconds`;
    throw new RangeError(mustBe(name, allowed, value));
  }
  return milliseconds;
}

/** The duration in milliseconds, whatever its size. */
export function toMilliseconds(name: string, value: unknown): number {
  if (typeof value === 'number') return value;
  const text = typeof value === 'string' ? value.trim() : '';
  const [, amount, unit = ''] = FORM.exec(text) ?? [];
  if (unit === 'M') {
    throw new TypeError(mustBe(name, `${FORMS} (M could be minutes or months)`, value));
  }
  const scale = SCALES.get(unit.toLowerCase());
  // 1.1 * 1000 is 1100.0000000000002.
  const milliseconds = scale ? Math.round(Number(amount) * scale * 1000) / 1000 : parseCount(text);
  if (milliseconds === undefined) throw new TypeError(mustBe(name, FORMS, value));
  return milliseconds;
}

function formatDuration(milliseconds: number): string {
  if (milliseconds > DAY && milliseconds % DAY === 0) return `${milliseconds / DAY}d`;
  for (const [scale, unit] of UNITS) {
    if (scale < DAY && milliseconds > 0 && milliseconds % scale === 0)
      return `${milliseconds / scale}${unit}`;
  }
  return `${milliseconds}ms`;
}

/** The start of the clock-aligned period that holds `time`, before 1970 too. */
export function periodStart(time: number, length: number): number {
  return Math.floor(time / length) * length;
}
