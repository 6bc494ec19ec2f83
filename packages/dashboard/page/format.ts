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

/** Exact for as long as it fits a card. */
export const formatFigure = (count: number): string =>
  count < 1e8 ? formatCount(count) : formatCompact(count);

/** About three digits, and never 0 for something that is not. */
export function formatDecimal(value: number): string {
  if (value === 0 || value >= 99.95) return whole.format(value);
  if (value < 0.01) return '<0.01';
  return (value < 0.995 ? hundredths : tenths).format(value);
}

export const formatShare = (part: number, all: number): string =>
  all === 0 ? NO_FIGURE : `${formatDecimal((100 * part) / all)}%`;

export function formatLatency(milliseconds: number | null): string {
  if (milliseconds === null) return NO_FIGURE;
  if (milliseconds < 999.5) return `${formatDecimal(milliseconds)} ms`;
  return `${formatDecimal(milliseconds / 1000)} s`;
}

export function formatSpan(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** In the viewer's time zone. */
export const formatTime = (time: number): string => new Date(time).toTimeString().slice(0, 8);

export const plural = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
