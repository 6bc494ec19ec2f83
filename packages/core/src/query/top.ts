// Merges Space-Saving summaries. A key's count is its upper bound: where a slice does not hold it,
// that slice's floor. No floor exceeds a count in its slice, so the bounds of any 100 keys add up to
// at most the number of requests, and a key above 1% is among the first 100.
import type { Work } from '../pacing.ts';
import type { TopKeys } from '../results.ts';
import { KEY_WINDOWS, type KeyEntry, type KeySlice, type Reader } from './reader.ts';
import { oldestStart } from './span.ts';
import { byText } from './stats.ts';

/** A merged key keeps as many routes as a shard does. */
const MAX_ROUTES = 8;
/** How many keys are handled between two yields. */
const BATCH = 256;

/** A key's entries, and how far its count and error are above the floors of their slices. */
interface Candidate {
  readonly key: string;
  count: number;
  error: number;
  readonly entries: KeyEntry[];
}

const heaviestFirst = (a: Candidate, b: Candidate) =>
  b.count - a.count || a.error - b.error || byText(a.key, b.key);

class Merger {
  floor = 0;
  readonly candidates = new Map<string, Candidate>();

  add({ floor, keys }: Omit<KeySlice, 'start'>): void {
    this.floor += floor;
    for (const entry of keys) {
      const { key } = entry;
      let candidate = this.candidates.get(key);
      if (!candidate) {
        candidate = { key, count: 0, error: 0, entries: [] };
        this.candidates.set(key, candidate);
      }
      candidate.count += entry.count - floor;
      candidate.error += entry.error - floor;
      // A caller who only ranks gives neither, so that no entry is kept.
      if (entry.statuses.length + entry.routes.length > 0) candidate.entries.push(entry);
    }
  }

  /** Call it once every slice has been added. */
  entryOf({ key, count, error, entries }: Candidate): KeyEntry {
    const statuses = [0, 0, 0, 0, 0];
    const routes = new Map<string, number>();
    for (const entry of entries) {
      for (let index = 0; index < statuses.length; index++) {
        statuses[index]! += entry.statuses[index] ?? 0;
      }
      for (const [route, calls] of entry.routes)
        routes.set(route, (routes.get(route) ?? 0) + calls);
    }
    return {
      key,
      count: count + this.floor,
      error: error + this.floor,
      statuses,
      routes: [...routes].sort((a, b) => b[1] - a[1] || byText(a[0], b[0])).slice(0, MAX_ROUTES),
    };
  }
}

/** One summary of all the slices, with its keys heaviest first and their routes likewise. */
export function mergeKeySlices(slices: Iterable<Omit<KeySlice, 'start'>>): Omit<KeySlice, 'start'> {
  const merger = new Merger();
  for (const slice of slices) merger.add(slice);
  const sorted = [...merger.candidates.values()].sort(heaviestFirst);
  return { floor: merger.floor, keys: sorted.map((candidate) => merger.entryOf(candidate)) };
}

/** Sorts a few at a time, because one sort of a fleet's keys would hold up the event loop. */
function* heaviest(candidates: Iterable<Candidate>, count: number): Work<Candidate[]> {
  let kept: Candidate[] = [];
  let seen = 0;
  for (const candidate of candidates) {
    kept.push(candidate);
    if (kept.length >= 2 * count + BATCH) kept = kept.sort(heaviestFirst).slice(0, count);
    if (++seen % BATCH === 0) yield;
  }
  return kept.sort(heaviestFirst).slice(0, count);
}

/** The `count` heaviest keys of the slices that lie wholly in the window that ends at `time`. */
export function* topOf(
  reader: Pick<Reader, 'keySlices'>,
  time: number,
  windowName: '1m' | '1h',
  count: number,
): Work<TopKeys> {
  const window = KEY_WINDOWS.find(({ name }) => name === windowName)!;
  const from = oldestStart(time, window.window, window.slice);
  const merger = new Merger();
  for (const slice of reader.keySlices(window, from, time)) {
    merger.add(slice);
    yield;
  }
  const keys: TopKeys['keys'] = [];
  for (const candidate of yield* heaviest(merger.candidates.values(), count)) {
    const { statuses, routes, ...figures } = merger.entryOf(candidate);
    const [ok = 0, redirected = 0, rejected = 0, failed = 0, refused = 0] = statuses;
    keys.push({
      ...figures,
      statuses: { '2xx': ok, '3xx': redirected, '4xx': rejected, '5xx': failed },
      refused,
      route: routes[0]?.[0] ?? null,
    });
    yield;
  }
  return { spanMs: time - from + 1, keys };
}
