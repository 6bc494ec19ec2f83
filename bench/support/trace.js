import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';

const DATE_TIME =
  /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:[.,](\d+))?\s*(Z|UTC|[+-]\d\d:?\d\d)?$/i;
/** Epoch milliseconds from 2001 on. Fewer digits could as well be seconds. */
const EPOCH_MS = /^\d{13}(\.\d+)?$/;
const FORMS = '2023-11-16 18:17:03.979 (UTC unless it has an offset) or epoch milliseconds';

function toTime(text = '') {
  if (EPOCH_MS.test(text)) return Math.floor(Number(text));
  const [, date, time, fraction = '', zone = 'Z'] = DATE_TIME.exec(text) ?? [];
  // `Date.parse` makes a date of almost any text, 31 February included.
  if (!date || !new Date(date).toJSON()?.startsWith(date)) return Number.NaN;
  const milliseconds = fraction.padEnd(3, '0').slice(0, 3);
  return Date.parse(`${date}T${time}.${milliseconds}${zone.replace(/utc|z/i, 'Z')}`);
}

/** The sorted arrival times in a CSV file's first column of times. Rows above them are headings. */
export function readTrace(path) {
  const rows = parse(readFileSync(path), {
    bom: true,
    delimiter: [',', ';', '\t'],
    record_delimiter: ['\r\n', '\n', '\r'],
    info: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_empty_values: true,
    trim: true,
  });
  const holdsTime = (cell) => Number.isFinite(toTime(cell));
  const first = rows.findIndex(({ record }) => record.some(holdsTime));
  if (first < 0) throw new Error(`${path} has no times such as ${FORMS}`);
  const column = rows[first].record.findIndex(holdsTime);
  // A bad time just above the first good one is no heading.
  const start = rows.findIndex(
    ({ record }, row) => row === first || /^\d/.test(record[column] ?? ''),
  );
  const times = rows.slice(start).map(({ record, info }) => {
    if (holdsTime(record[column])) return toTime(record[column]);
    throw new Error(
      `${path}, line ${info.lines}: "${record[column] ?? ''}" is not a time such as ${FORMS}`,
    );
  });
  return times.sort((a, b) => a - b);
}

/** For each arrival, the exact count of the window that ends there, the arrival included. */
export function exactCounts(times, window) {
  let oldest = 0;
  return times.map((time, index) => {
    while (times[oldest] <= time - window) oldest++;
    return index + 1 - oldest;
  });
}
