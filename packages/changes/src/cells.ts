// Where a finding's excess lies: how much of it is in each series.
import { periodStart, type Work } from '@tallyring/core/internal';
import { Period, type SeriesHistory, type SeriesName } from '@tallyring/core/internal/query';
import type { Finding } from './change.ts';
import type { Usual } from './excess.ts';
import { countAbove } from './latencies.ts';
import { RATE_MEMORY } from './rate.ts';
import { firstKept, HOURS, outcomeOf, tierAt } from './steps.ts';
import type { Look } from './track.ts';

export interface Cell {
  readonly name: SeriesName;
  /** The slow, failed, further or missing requests beyond the usual. It may be below 0. */
  readonly excess: number;
  /** The requests that this is held against: all of them, or for a rate those that were due. */
  readonly base: number;
}

const scratch = new Period();

/** The start of the finest period that still holds `moment`. */
function keptStart(moment: number, time: number): number {
  return Math.max(firstKept(time, HOURS), periodStart(moment, tierAt(moment, time).period));
}

/** The requests from the start of a period until now, and those of them that are past `bin`. */
function since(series: SeriesHistory, from: number, time: number, bin = Infinity) {
  scratch.clear();
  if (from <= time) series.addHistory(tierAt(from, time), from, time, () => scratch);
  return { count: scratch.count, slow: countAbove(scratch.latencies, bin) };
}

/** `usualOf` gives the usual of a series' route, so that a shift to a slower route is no excess. */
export function* cellsOf(
  { kind, start, end }: Finding,
  all: readonly SeriesHistory[],
  usualOf: (name: SeriesName) => Usual | undefined,
  { reader, time }: Look,
): Work<Cell[]> {
  const from = keptStart(start, time);
  const to = end === null ? time + 1 : keptStart(end - 1, time) + tierAt(end - 1, time).period;
  const before = keptStart(from - RATE_MEMORY, time);
  const leadUp = from - Math.max(before, reader.startTime);
  const length = Math.min(to, time + 1) - Math.max(from, reader.startTime);
  const cells: Cell[] = [];
  for (const series of all) {
    const { name } = series;
    const usual = kind === 'silent' || kind === 'surge' ? undefined : usualOf(name);
    const bin = usual?.lastFastBin;
    const [whole, after] = [since(series, from, time, bin), since(series, to, time, bin)];
    const count = whole.count - after.count;
    if (kind === 'silent' || kind === 'surge') {
      const earlier = since(series, before, time).count - whole.count;
      // One that began in the first step has no lead-up. That step then has a silence's usual
      // requests, and a surge is held against what came after it.
      const guess = kind === 'silent' ? count : (after.count * length) / Math.max(1, time - to);
      const base = leadUp > 0 ? (earlier * length) / leadUp : guess;
      cells.push({ name, base, excess: kind === 'silent' ? base : count - base });
    } else {
      const outcome = outcomeOf(name.status);
      const isOfKind =
        kind === 'rejected' ? outcome === kind : outcome === 'errors' || outcome === 'shed';
      const events = kind === 'slow' ? whole.slow - after.slow : isOfKind ? count : 0;
      const share = usual ? usual.seen.events / usual.seen.exposure || 0 : undefined;
      cells.push({ name, base: count, excess: share === undefined ? 0 : events - share * count });
    }
    yield;
  }
  return cells;
}
