import { mustBe } from './check.ts';

/** Milliseconds, or a string such as `'250ms'`, `'1s'`, `'5m'`, `'1h'` or `'2d'`. */
export type Duration = number | string;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: Record<string, number> = { h: HOUR, m: MINUTE, s: SECOND, ms: 1, d: DAY };
const FORM = /^\s*(-?\d*\.?\d+)\s*(ms|s|m|h|d)\s*$/i;
const FORMS = "a number of milliseconds or a string such as '250ms', '1s', '5m', '1h' or '2d'";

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
  const [, amount, unit = ''] = (typeof value === 'string' && FORM.exec(value)) || [];
  const scale = UNITS[unit.toLowerCase()];
  // A capital M is a month in as many tools as it is a minute.
  if (scale === undefined || unit === 'M') throw new TypeError(mustBe(name, FORMS, value));
  // 1.1 * 1000 is 1100.0000000000002.
  return Math.round(Number(amount) * scale * 1000) / 1000;
}

function formatDuration(milliseconds: number): string {
  if (milliseconds > DAY && milliseconds % DAY === 0) return `${milliseconds / DAY}d`;
  for (const [unit, scale] of Object.entries(UNITS)) {
    if (milliseconds > 0 && milliseconds % scale === 0) return `${milliseconds / scale}${unit}`;
  }
  return `${milliseconds}ms`;
}

/** The start of the clock-aligned period that holds `time`, before 1970 too. */
export function periodStart(time: number, length: number): number {
  return Math.floor(time / length) * length;
}
