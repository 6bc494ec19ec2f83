// Reads arrival times from an access log or a CSV file.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { parse } from 'csv-parse/sync';

const DATE_TIME =
  /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:[.,](\d+))?\s*(Z|UTC|[+-]\d\d:?\d\d)?$/i;
/** Epoch milliseconds from 2001 on. Fewer digits could as well be seconds. */
const EPOCH_MS = /^\d{13}(\.\d+)?$/;
const FORMS = '2023-11-16 18:17:03.979 (UTC unless it has an offset) or epoch milliseconds';

const unknownForm = (path) =>
  new Error(
    `${path} is in neither form that replay reads: an access log in the common or combined format, ` +
      `or CSV with a column of times such as ${FORMS}. From a log of JSON lines, write the times ` +
      'to a file first, one a line',
  );

/** The time of the common and combined formats, which stands before the quoted request. An empty user is `""`. */
const LOG_TIME = /^[^"]*(?:"" )?\[(\d\d)\/([a-z]{3})\/(\d{4}):([\d:.]+) ([+-]\d{4})\]/i;
const JSON_LINE = /^\s*\{\s*"/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** A container's log starts with the server's own messages. */
const LINES_BEFORE_LOG = 1000;

function toTime(text = '') {
  if (EPOCH_MS.test(text)) return Math.floor(Number(text));
  const [, date, time, fraction = '', zone = 'Z'] = DATE_TIME.exec(text) ?? [];
  // `Date.parse` makes a date of almost any text, 31 February included.
  if (!date || !new Date(date).toJSON()?.startsWith(date)) return Number.NaN;
  const milliseconds = fraction.padEnd(3, '0').slice(0, 3);
  return Date.parse(`${date}T${time}.${milliseconds}${zone.replace(/utc|z/i, 'Z')}`);
}

function logTime(line) {
  const [, day, name = '', year, time, zone] = LOG_TIME.exec(line) ?? [];
  const month = `${MONTHS.indexOf(name.toLowerCase()) + 1}`.padStart(2, '0');
  return toTime(`${year}-${month}-${day} ${time}${zone}`);
}

function open(path) {
  const file = createReadStream(path);
  // An error reaches whoever reads the stream.
  return path.endsWith('.gz') ? pipeline(file, createGunzip(), () => {}) : file;
}

/** `times` is empty if the file is no access log. `skipped` counts lines with no request. */
async function readLog(path) {
  const log = { times: [], skipped: 0, firstSkipped: undefined, isJson: false };
  const input = open(path);
  let number = 0;
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    number++;
    const time = logTime(line);
    log.isJson ||= JSON_LINE.test(line);
    if (Number.isFinite(time)) log.times.push(time);
    else if (line.trim() !== '' && log.skipped++ === 0) log.firstSkipped = number;
    if (log.times.length === 0 && number === LINES_BEFORE_LOG) break;
  }
  input.destroy();
  return log;
}

/** The file's first column of times. Rows above them are headings. */
async function readCsv(path) {
  const rows = parse(await buffer(open(path)), {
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
  if (first < 0) throw unknownForm(path);
  const column = rows[first].record.findIndex(holdsTime);
  // A bad time just above the first good one is no heading.
  const start = rows.findIndex(
    ({ record }, row) => row === first || /^\d/.test(record[column] ?? ''),
  );
  return rows.slice(start).map(({ record, info }) => {
    if (holdsTime(record[column])) return toTime(record[column]);
    throw new Error(
      `${path}, line ${info.lines}: "${record[column] ?? ''}" is not a time such as ${FORMS}`,
    );
  });
}

/** The sorted arrival times, since servers log a request when it ends. Skipped lines are reported. */
export async function readTrace(path) {
  const { times, skipped, firstSkipped, isJson } = await readLog(path).catch((error) => {
    throw new Error(`${path} cannot be read: ${error.message}`);
  });
  // Read as CSV, a number somewhere in a line could pass for its time.
  if (times.length === 0 && isJson) throw unknownForm(path);
  if (times.length > 0 && skipped > 0) {
    console.error(
      `${path}: lines with no request's time were skipped: ${skipped}, from line ${firstSkipped}`,
    );
  }
  const arrivals =
    times.length > 0
      ? times
      : await readCsv(path).catch((error) => {
          if (!error.code?.startsWith('CSV_')) throw error;
          throw new Error(`${unknownForm(path).message}. As CSV, line ${error.lines} is not valid`);
        });
  return arrivals.sort((a, b) => a - b);
}

/** For each arrival, the exact count of the window that ends there, the arrival included. */
export function exactCounts(times, window) {
  let oldest = 0;
  return times.map((time, index) => {
    while (times[oldest] <= time - window) oldest++;
    return index + 1 - oldest;
  });
}
