// Aggregates in words, for the page and the terminal alike. The page bundles this, so it needs no Node.
import type { AggregateReport } from './report-types.ts';

type Reading = NonNullable<AggregateReport['reading']>;

const HEADINGS: Record<string, string> = {
  count: 'Count',
  sum: 'Sum',
  mean: 'Mean',
  min: 'Min',
  max: 'Max',
  perSecond: 'Count a second',
  sumPerSecond: 'Sum a second',
  previousCount: 'Previous count',
  previousSum: 'Previous sum',
};

/** Past 15 digits, a sum of decimal fractions has only the noise of binary arithmetic. */
const exact = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 15 });
const rough = new Intl.NumberFormat('en-US', {
  maximumSignificantDigits: 5,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});
const QUOTIENTS = ['mean', 'perSecond', 'sumPerSecond'];

/** The figures that any row has, each with its heading. */
export function figuresIn(reading: Reading | null): { name: string; heading: string }[] {
  const names = new Set(reading?.rows.flatMap((row) => Object.keys(row.figures)));
  return Object.entries(HEADINGS).flatMap(([name, heading]) =>
    names.has(name) ? { name, heading } : [],
  );
}

/** Only a quotient is rounded, and then it says so. */
export function formatAggregate(name: string, value: number | undefined): string {
  if (typeof value !== 'number') return '–';
  const [text, short] = [exact.format(value), rough.format(value)];
  return QUOTIENTS.includes(name) && short !== text ? `≈${short}` : text;
}

/** Such as `'March 2030, Europe/Berlin'`. Fixed windows are given in the viewer's zone. */
export function formatPeriod({ period }: Reading): string {
  if (!period) return 'in all';
  const { start, unit, timeZone } = period;
  const format = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat('en-US', { ...options, timeZone }).format(start);
  if (unit === 'month') return `${format({ month: 'long', year: 'numeric' })}, ${timeZone}`;
  if (unit)
    return `${unit === 'week' ? 'week of ' : ''}${format({ dateStyle: 'medium' })}, ${timeZone}`;
  const time = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
  return `from ${format({ month: 'short', day: 'numeric', ...time, timeZoneName: 'short' })}`;
}
