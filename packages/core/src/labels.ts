// How a completion's method, route, status, labels and key are spelt once they are stored.
import { Buffer } from 'node:buffer';
import { hash } from 'node:crypto';

export const UNMATCHED_ROUTE = '(unmatched)';
/** The route, or a label's value, once its limit has been reached. */
export const OTHER = '(other)';
export const OTHER_METHOD = '_OTHER';
/** Room past `maxSeries` for `(other)` by method and status. Then only the status's first digit is kept. */
export const OTHER_SERIES = 64;

/** The standard methods, as OpenTelemetry lists them. */
export const METHODS: readonly string[] = [
  'GET',
  'POST',
  'PUT',
  'PATCH',
  'DELETE',
  'HEAD',
  'OPTIONS',
  'CONNECT',
  'TRACE',
  'QUERY',
  OTHER_METHOD,
];

const MAX_ROUTE_BYTES = 256;
/** Of a client's key and of a label's value, in UTF-16 code units. */
export const MAX_KEY_LENGTH = 128;

/** OpenMetrics allows an exemplar's names and values 128 characters in all. */
export const MAX_TRACE_ID_LENGTH = 64;
/** Printable ASCII, less a space, `"`, `\` and `}`. For one of those, even escaped, some parsers reject the whole scrape. */
const TRACE_ID = new RegExp(`^[!#-[\\]-|~]{1,${MAX_TRACE_ID_LENGTH}}$`);
export const isTraceId = (id: unknown): id is string => typeof id === 'string' && TRACE_ID.test(id);

export interface SeriesName {
  readonly method: string;
  readonly route: string;
  readonly status: number;
  readonly labels: Readonly<Record<string, string>>;
}

/** No method has a space in it, so no two pairs share a key. */
export const routeKey = (method: string, route: string): string => `${method} ${route}`;

const METHOD_LABELS = new Map<unknown, string>(METHODS.map((method) => [method, method]));
/** With room for stray spaces. */
const MAX_METHOD_LENGTH = 32;

/** Remembers no text of the caller's: a slice would keep the whole string that it was cut from. */
export function methodLabel(method: unknown): string {
  const asGiven = METHOD_LABELS.get(method);
  if (asGiven !== undefined) return asGiven;
  if (typeof method !== 'string' || method.length > MAX_METHOD_LENGTH) return OTHER_METHOD;
  return METHOD_LABELS.get(method.trim().toUpperCase()) ?? OTHER_METHOD;
}

const routeBytes = Buffer.alloc(MAX_ROUTE_BYTES);

/** The route as shared memory holds it: well-formed, and cut between two characters. */
export function routeLabel(route: string): string {
  // No code unit takes more than three bytes.
  const fits = route.length * 3 <= MAX_ROUTE_BYTES && route.isWellFormed();
  const label = fits ? route : routeBytes.toString('utf8', 0, routeBytes.write(route));
  return label || UNMATCHED_ROUTE;
}

/** V8 interns an object's keys. The text given and the one returned then compare by identity. */
export const interned = (text: string): string => Object.keys({ [text]: 0 })[0] as string;

/** A three-digit status, or `undefined`. */
export function statusLabel(status: unknown): number | undefined {
  const code = typeof status === 'string' ? Number(status) : status;
  const valid = typeof code === 'number' && Number.isInteger(code) && code >= 100 && code <= 999;
  return valid ? code : undefined;
}

export const isError = (status: number): boolean => status >= 500 && status <= 599;

/** A long key ends in a digest, because tokens often share their beginning. */
export function keyLabel(key: string): string {
  if (key.length <= MAX_KEY_LENGTH) return key;
  const ending = `…${hash('sha256', key).slice(0, 16)}`;
  return key.slice(0, MAX_KEY_LENGTH - ending.length).replace(/[\ud800-\udbff]$/, '') + ending;
}

/** A label's value as text, or `undefined` if it cannot be one. */
export function valueLabel(value: unknown): string | undefined {
  if (typeof value === 'string') return keyLabel(value).toWellFormed();
  if (value === undefined || value === null) return '';
  const valid = typeof value === 'boolean' || typeof value === 'bigint' || Number.isFinite(value);
  return valid ? keyLabel(String(value)) : undefined;
}
