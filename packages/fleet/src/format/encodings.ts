// The compact spellings inside rows: series keys, steps, lists of counts and packed periods.
import { Buffer } from 'node:buffer';
import type { Histogram, KeyEntry, Period, SeriesName } from '@tallyring/core/internal/query';
import { addPacked, MAX_PACKED_BYTES, pack } from '@tallyring/core/internal/query';

const escaped = (text: string) => text.replaceAll('%', '%25').replaceAll(' ', '%20');
const unescaped = (text: string) => text.replaceAll('%20', ' ').replaceAll('%25', '%');

/** Such as `GET 200 /users/:id tenant=acme`. An empty label is the same as an undeclared one. */
export function seriesKey({ method, status, route, labels }: SeriesName): string {
  const given = Object.entries(labels).filter(([, value]) => value !== '');
  const pairs = given.map(([name, value]) => `${name}=${escaped(value)}`).sort();
  return [method, status, escaped(route), ...pairs].join(' ');
}

/** With only the labels that are not empty. */
export function seriesName(key: string): SeriesName {
  const [method = '', status, route = '', ...pairs] = key.split(' ').map(unescaped);
  const labels = Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s)));
  return { method, route, status: Number(status), labels };
}

/** Such as `GET /users/:id`. */
export const routeOf = (key: string) => key.replace(/ \d+ (\S*).*/s, ' $1');

export type StoredKey = readonly [string, number, number, KeyEntry['statuses'], KeyEntry['routes']];

export function storedKey({ key, count, error, statuses, routes }: KeyEntry): StoredKey {
  return [key, count, error, statuses, routes];
}

export function keyEntry([key, count, error, statuses, routes]: StoredKey): KeyEntry {
  return { key, count, error, statuses, routes };
}

/** From pairs of a step and a count to pairs of a position and a count. */
export function fromSteps(steps: readonly number[]): number[] {
  const pairs = steps.slice();
  for (let at = 2; at < pairs.length; at += 2) pairs[at]! += pairs[at - 2]!;
  return pairs;
}

export function toSteps(pairs: readonly number[]): number[] {
  const steps = pairs.slice();
  for (let at = 2; at < steps.length; at += 2) steps[at]! -= pairs[at - 2]!;
  return steps;
}

/** Nothing here yields, so one buffer serves all. */
let scratch = Buffer.allocUnsafeSlow(4 * MAX_PACKED_BYTES);

function reserve(bytes: number): void {
  if (bytes > scratch.length) scratch = Buffer.concat([scratch], 2 * bytes);
}

function writeVarint(end: number, value: number): number {
  reserve(end + 64);
  for (; value >= 128; value = Math.floor(value / 128)) scratch[end++] = (value & 127) | 128;
  scratch[end] = value;
  return end + 1;
}

/** Varints, in base64: each bucket's count, the lowest bin, and each bin's count. */
export function packCounts(buckets: readonly number[], bins: Histogram): string {
  let end = writeVarint(buckets.reduce(writeVarint, 0), bins.low);
  for (let bin = bins.low; bin <= bins.high; bin++) end = writeVarint(end, bins.get(bin));
  return scratch.toString('base64', 0, end);
}

export function unpackCounts(text: string): number[] {
  reserve(text.length);
  const counts: number[] = [];
  for (let at = 0, end = scratch.write(text, 'base64'), value = 0, scale = 1; at < end; at++) {
    value += (scratch[at]! & 127) * scale;
    scale *= 128;
    if (scratch[at]! & 128) continue;
    counts.push(value);
    value = 0;
    scale = 1;
  }
  return counts;
}

/** In base64. Its start is 0, since its block has that. */
export function packPeriod(period: Period): string {
  return scratch.toString('base64', 0, pack(period, 0, scratch, 0));
}

export function addPeriod(text: string, into: Period): void {
  scratch.write(text, 'base64');
  addPacked(scratch, 0, into);
}
