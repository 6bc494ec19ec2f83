// Checks of what old records hold. A fault in one would otherwise be copied to format 3 for good.
import type { Work } from '@tallyring/core/internal';
import { RESOLUTIONS } from '@tallyring/core/internal/query';
import { decode, type StoredRecord } from '../format/record.ts';
import type { Records } from '../replica/records.ts';

export type Check = (value: unknown) => boolean;

export const amount: Check = (value) => typeof value === 'number' && value >= 0 && value <= 1e100;
export const count: Check = (value) => amount(value) && Number.isInteger(value);
export const exact: Check = (value) => count(value) && Number.isSafeInteger(value);
export const time: Check = Number.isSafeInteger;
export const text: Check = (value) => typeof value === 'string' && value.length <= 256;
export const resolution: Check = (value) => RESOLUTIONS.includes(value as number);

export function orNull(check: Check): Check {
  return (value) => value === null || check(value);
}

export function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

export function matching(form: RegExp): Check {
  return (value) => typeof value === 'string' && form.test(value);
}

export function between(min: number, max: number): Check {
  return (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

export function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

/** A flat list of any number of groups. */
export function groupsOf(...checks: Check[]): Check {
  return (value) =>
    Array.isArray(value) &&
    value.length % checks.length === 0 &&
    value.every((item, at) => checks[at % checks.length]?.(item));
}

/** Further items are allowed, as are further `fields`. */
export function tuple(...checks: Check[]): Check {
  return (value) => Array.isArray(value) && checks.every((check, at) => check(value[at]));
}

export function fields(checks: Record<string, Check>): Check {
  const entries = Object.entries(checks);
  return (value) => entries.every(([key, check]) => check(Object(value)[key]));
}

/** Pairs of a step and a count, whose steps lead upwards and stay from `min` to `max`. */
export function stepsWithin(min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER): Check {
  return (value) => {
    if (!Array.isArray(value) || value.length % 2 !== 0) return false;
    for (let at = 0, position = 0; at < value.length; at += 2) {
      if (!time(value[at]) || !count(value[at + 1]) || (at > 0 && value[at] <= 0)) return false;
      position += value[at];
      if (position < min || position > max) return false;
    }
    return true;
  };
}

/** One kind of old record. */
export interface Schema<Head, Row> {
  readonly version: 1 | 2;
  readonly isHead: Check;
  isRow(row: unknown, head: Head): row is Row;
}

function checking<Head, Row>(schema: Schema<Head, Row>) {
  return function* (name: string, text: string): Work<StoredRecord<unknown, unknown>> {
    const record = yield* decode(name, text, schema.version);
    if (!schema.isHead(record.head)) throw new Error('line 2 is not a valid head');
    for (const [at, row] of record.rows.entries()) {
      if (!schema.isRow(row, record.head as Head))
        throw new Error(`line ${at + 3} is not a valid row`);
      yield;
    }
    return record;
  };
}

/** Leaves out those that have gone, and reports those that are not valid. */
export function readEach<Head, Row>(
  records: Records,
  names: readonly string[],
  schema: Schema<Head, Row>,
) {
  return records.each<Head, Row>(`v${schema.version}`, names, checking(schema));
}

export function readOne<Head, Row>(records: Records, name: string, schema: Schema<Head, Row>) {
  return records.one<Head, Row>(`v${schema.version}`, name, checking(schema));
}
