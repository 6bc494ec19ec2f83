// The compact spellings inside rows: series keys, steps, lists of counts and packed periods.
import { Buffer } from 'node:buffer';
import {
  addPacked,
  MAX_PACKED_BYTES,
  Period,
  pack,
  packedLength,
  packedStart,
  type SeriesName,
} from '@tallyring/core/internal/query';

import type { Periods } from '../figures/periods.ts';

const escaped = (text: string) => text.replaceAll('%', '%25').replaceAll(' ', '%20');
const unescaped = (text: string) => text.replaceAll('%20', ' ').replaceAll('%25', '%');

export const SERIES_KEY = /^[A-Z_-]{1,32} [1-9]\d\d [^ ]{0,768}( [^ =]{1,256}=[^ ]{1,384}){0,64}$/;

/** Such as `GET 200 /users/:id tenant=acme`. An empty label is the same as an undeclared one. */
export function seriesKey({ method, status, route, labels }: SeriesName): string {
  const given = Object.entries(labels).filter(([, value]) => value !== '');
  const pairs = given.map(([name, value]) => `${name}=${escaped(value)}`).sort();
  return [method, status, escaped(route), ...pairs].join(' ');
}

/** With only the labels that are not empty. */
export function seriesName(key: string): SeriesName {
  const [method = '', status, route = '', ...pairs] = key.split(' ');
  const labels = pairs.map((pair) => {
    const at = pair.indexOf('=');
    return [pair.slice(0, at), unescaped(pair.slice(at + 1))];
  });
  return {
    method,
    route: unescaped(route),
    status: Number(status),
    labels: Object.fromEntries(labels),
  };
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

/** Varints, in base64. */
export function packCounts(counts: readonly number[]): string {
  let end = 0;
  for (let at = 0; at < counts.length; at++) {
    let rest = counts[at]!;
    reserve(end + 64);
    for (; rest >= 128; rest = Math.floor(rest / 128)) scratch[end++] = (rest & 127) | 128;
    scratch[end++] = rest;
  }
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

/**
 * The periods as bytes that are valid until the next call in this file. `move` gives each one's start, or
 * `undefined` to leave it out.
 */
export function packPeriods(
  periods: Periods,
  move = (start: number): number | undefined => start,
): Buffer {
  let end = 0;
  periods.each((start, period) => {
    const moved = period.isEmpty() ? undefined : move(start);
    reserve(end + MAX_PACKED_BYTES);
    if (moved !== undefined) end = pack(period, moved, scratch, end);
  });
  return scratch.subarray(0, end);
}

/** The bytes of base64, valid until the next call in this file. */
export function bytesOf(text: string): Buffer {
  reserve(text.length);
  return scratch.subarray(0, scratch.write(text, 'base64'));
}

const trial = new Period();

/** Whether the text is packed periods whose starts are multiples of `length`. */
export function arePeriods(text: unknown, length: number): boolean {
  if (typeof text !== 'string') return false;
  const bytes = bytesOf(text);
  try {
    for (let at = 0; at < bytes.length; ) {
      const [start, end] = [packedStart(bytes, at), at + packedLength(bytes, at)];
      if (end > bytes.length || addPacked(bytes, at, trial.clear()) !== end) return false;
      const samples = trial.latencies.total();
      const figures = [trial.count, trial.bytes, trial.sum, trial.max, samples > 0 ? trial.min : 0];
      if (!figures.every((figure) => figure >= 0 && figure <= 1e100)) return false;
      if (!Number.isSafeInteger(start) || start % length !== 0) return false;
      if (!Number.isSafeInteger(samples + trial.count)) return false;
      at = end;
    }
    return true;
  } catch {
    return false;
  }
}
