import { Buffer } from 'node:buffer';
import { hash } from 'node:crypto';

export const UNMATCHED_ROUTE = '(unmatched)';
export const OTHER_ROUTE = '(other)';
export const OTHER_METHOD = '_OTHER';

/** The standard methods, as OpenTelemetry lists them. Shared memory holds the index. */
export const METHODS: readonly string[] = [
  OTHER_METHOD,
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
];

export const MAX_ROUTE_BYTES = 256;
export const MAX_KEY_LENGTH = 128;

export interface SeriesName {
  readonly method: string;
  readonly route: string;
  readonly status: number;
}

/** Unambiguous, because only the last part is free text. */
export function seriesKey({ method, route, status }: SeriesName): string {
  return `${method} ${status} ${route}`;
}

export function methodLabel(method: unknown): string {
  if (typeof method !== 'string') return OTHER_METHOD;
  if (METHODS.includes(method)) return method;
  const upper = method.trim().toUpperCase();
  return METHODS.includes(upper) ? upper : OTHER_METHOD;
}

const routeBytes = Buffer.alloc(MAX_ROUTE_BYTES);

/** The route as shared memory holds it: well-formed, and cut between two characters. */
export function routeLabel(route: string): string {
  return routeBytes.toString('utf8', 0, routeBytes.write(route)) || UNMATCHED_ROUTE;
}

/** A three-digit status, or `undefined`. */
export function statusLabel(status: unknown): number | undefined {
  const code = typeof status === 'string' ? Number(status) : status;
  const valid = typeof code === 'number' && Number.isInteger(code) && code >= 100 && code <= 999;
  return valid ? code : undefined;
}

/** A long key ends in a digest, because tokens often share their beginning. */
export function keyLabel(key: string): string {
  if (key.length <= MAX_KEY_LENGTH) return key;
  const ending = `…${hash('sha256', key).slice(0, 16)}`;
  return key.slice(0, MAX_KEY_LENGTH - ending.length).replace(/[\ud800-\udbff]$/, '') + ending;
}
