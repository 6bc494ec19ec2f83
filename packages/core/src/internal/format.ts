// Figures as text, for the page and the terminal alike. The page bundles it, so it needs no Node.
import type { Stats } from '../results.ts';

const LOCALE = 'en-US';
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumSignificantDigits: 4 });
const decimals = (digits: number) =>
  new Intl.NumberFormat(LOCALE, { minimumFractionDigits: digits, maximumFractionDigits: digits });
const tenths = decimals(1);
const hundredths = decimals(2);

const NO_FIGURE = '–';

export const formatCount = (count: number): string => whole.format(count);

export const formatCompact = (count: number): string => compact.format(count);

/** Exact up to ten characters. */
export const formatFigure = (count: number): string =>
  count < 1e8 ? formatCount(count) : formatCompact(count);

/** About three digits, and never 0 for something that is not. */
export function formatDecimal(value: number): string {
  if (value === 0 || Math.abs(value) >= 99.95) return whole.format(value);
  if (value > 0 && value < 0.01) return '<0.01';
  return (Math.abs(value) < 0.995 ? hundredths : tenths).format(value);
}

/** Never 0% for some, and never 100% for less than all. */
export function formatShare(part: number, all: number): string {
  if (all === 0) return NO_FIGURE;
  const percent = (100 * part) / all;
  return `${formatDecimal(part < all ? Math.min(percent, 99.9) : percent)}%`;
}

export function formatLatency(milliseconds: number | null): string {
  if (milliseconds === null) return NO_FIGURE;
  if (milliseconds < 999.5) return `${formatDecimal(milliseconds)} ms`;
  return `${formatDecimal(milliseconds / 1000)} s`;
}

export function formatSpan(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 259_200
    ? `${Math.round(seconds / 3600)} h`
    : `${Math.round(seconds / 86_400)} days`;
}

/** A length that someone has chosen, in the largest unit that states it exactly. */
export function formatLength(milliseconds: number): string {
  const units = Object.entries({ h: 3_600_000, min: 60_000, s: 1000 });
  const [unit, length] = units.find(([, each]) => milliseconds % each === 0) ?? ['ms', 1];
  return `${formatCount(milliseconds / length)} ${unit}`;
}

/** Hours, minutes and seconds in the viewer's time zone. */
export const formatTime = (time: number): string => new Date(time).toTimeString().slice(0, 8);

/** The time, with its date unless that is the day of `now`. */
export function formatMoment(time: number, now: number): string {
  const [day, today] = [time, now].map((each) => new Date(each).toDateString().slice(4));
  return day === today ? formatTime(time) : `${day} ${formatTime(time)}`;
}

export const plural = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** What moves the cursor, starts an escape sequence, reorders a line or cannot be seen. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

const escaped = (text: string) =>
  text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Writes each unsafe character as JSON does, such as `\u001b`. */
export const printable = (text: string): string => text.replace(UNSAFE, escaped);

/** The status that adapters record when the client left before the response was sent. */
export const ABORTED = 499;

/** How many responses had a status from `low` to `high`. */
export function countStatuses(
  { statuses }: Pick<Stats, 'statuses'>,
  low: number,
  high = low,
): number {
  let total = 0;
  for (const [status, count] of Object.entries(statuses)) {
    if (Number(status) >= low && Number(status) <= high) total += count;
  }
  return total;
}
