import type { TopKeys } from '@tallyring/core';
import { MINUTE, periodStart, type Work } from '@tallyring/core/internal';
import {
  KEY_WINDOWS,
  type KeyEntry,
  type Reader,
  type Span,
  topOf,
} from '@tallyring/core/internal/query';

const CLIENTS = 20;
const NONE = [] as const;

/** The heaviest clients of the slices, of 10 s or 10 min, that reach into the window. */
export function* readClients(reader: Reader, time: number, span: Span): Work<TopKeys> {
  const { name, slice } = KEY_WINDOWS[span.length <= MINUTE ? 0 : 1];
  const first = periodStart(span.from, slice);
  let covered = first;
  function topWith(keep: (keys: readonly KeyEntry[]) => KeyEntry[]): Work<TopKeys> {
    const keySlices: Reader['keySlices'] = function* (window, from, to) {
      for (const { start, floor, keys } of reader.keySlices(window, Math.max(from, first), to)) {
        // A snapshot has merged its slices into one, which may begin earlier.
        covered = Math.min(covered, start);
        yield { start, floor, keys: keep(keys) };
      }
    };
    return topOf({ keySlices }, time, name, CLIENTS);
  }

  // Ranked by counts alone, and then read in full. Holding every key's routes and statuses until
  // the end makes the garbage collector pause for longer than any other part of a report.
  const ranked = yield* topWith((keys) =>
    keys.map(({ key, count, error }) => ({ key, count, error, statuses: NONE, routes: NONE })),
  );
  const heaviest = new Set(ranked.keys.map(({ key }) => key));
  const { spanMs, keys } = yield* topWith((all) => all.filter(({ key }) => heaviest.has(key)));
  return { spanMs: Math.min(spanMs, time - covered + 1), keys };
}
