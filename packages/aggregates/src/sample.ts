import { types } from 'node:util';
import { mustBe } from '@tallyring/core/internal';

/** What an aggregate is kept by. A number, such as a row id, is the same key as its text. */
export type Key = string | number;

/** Keys often come from clients, so a cap on their number bounds memory only with this one. */
export const MAX_KEY_LENGTH = 512;

/** 2⁵³ values of this size still have a finite sum, so no aggregate can reach Infinity. */
const MAX_VALUE = 1e290;

/** The range of a `Date`. */
const MAX_TIME = 8.64e15;

export function isTime(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_TIME;
}

export function isValue(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_VALUE;
}

/** The key of a write, or `undefined` if it cannot be one. */
export function toKey(key: unknown): string | undefined {
  if (typeof key === 'string') return key.length <= MAX_KEY_LENGTH ? key : undefined;
  return Number.isFinite(key) ? String(key) : undefined;
}

/** The key of a query. An overlong one is merely absent, so that a client cannot cause a throw. */
export function checkKey(key: unknown): string {
  const text = typeof key === 'string' ? key : toKey(key);
  if (text === undefined) throw new TypeError(mustBe('key', 'a string or a finite number', key));
  return text;
}

/** A copy to keep: a substring would hold the whole URL or body that it was cut from in memory. */
export function detach(key: string): string {
  return structuredClone(key);
}

/** Whole epoch milliseconds from a `Date` or a number of `unit` milliseconds, else `undefined`. */
export function toTime(ts: unknown, unit = 1): number | undefined {
  let time = Number.NaN;
  // Seconds go by way of microseconds, because 1.001 * 1000 is 1000.9999999999999.
  if (typeof ts === 'number') time = unit === 1 ? ts : Math.round(ts * unit * 1000) / 1000;
  else if (types.isDate(ts)) time = ts.getTime();
  return isTime(time) ? Math.floor(time) + 0 : undefined;
}
