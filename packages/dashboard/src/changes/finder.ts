import { MINUTE, SECOND, type Work } from '@tallyring/core/internal';
import type { Reader } from '@tallyring/core/internal/query';
import type { Change, ChangeKind } from '../report-types.ts';
import type { RouteGroup } from '../route-groups.ts';
import { Detector } from './detector.ts';
import { type Step, StepReader, settledUntil } from './steps.ts';

const BY_SERIOUSNESS: readonly ChangeKind[] = ['failing', 'slow', 'silent', 'surge'];
/** Seconds are kept this long past their minute. Read later, the oldest would look silent. */
const LONGEST_READ = 10 * SECOND;
/** If a batch is this late, the one before it has just left the last minute and still counts. */
const LATE_BATCH = 5 * SECOND;

/**
 * True if the minute had its usual traffic in a few of its seconds, as from a job that runs each
 * minute. Taken one by one, those seconds would be a surge and the others a silence.
 */
function comesInBatches(steps: readonly Step[], usualRate: number): boolean {
  const short = steps.filter(({ start, end }) => end - start <= LATE_BATCH);
  const counts = short.map(({ period }) => period.count).filter((count) => count > 0);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const usual = (usualRate * MINUTE) / SECOND;
  const isUsual = usual === 0 || (total >= usual / 2 && total <= usual * 2.5);
  return isUsual && counts.length < short.length / 4;
}

/** Finds the changes for one filter, again and again. It reads the older history once a minute. */
export class ChangeFinder {
  readonly #wholeDay: boolean;
  #settledUntil = Number.NaN;
  /** For each route, a detector that has seen the steps before `#settledUntil`. */
  readonly #settled = new Map<string, Detector>();

  /** It looks back an hour, or with `wholeDay` a day. */
  constructor(wholeDay: boolean) {
    this.#wholeDay = wholeDay;
  }

  /** Those that last come first; then they go by kind, and by how many requests they concern. */
  *find(reader: Reader, groups: readonly RouteGroup[], time: number): Work<Change[]> {
    if (this.#settledUntil !== settledUntil(time)) this.#settled.clear();
    this.#settledUntil = settledUntil(time);
    const steps = new StepReader(time);
    const found: { change: Change; rank: number; size: number }[] = [];
    for (const group of groups) {
      const { method, route, series } = group;
      const detector = (yield* this.#settledDetector(group, steps)).copy();
      const recent = yield* steps.recent(series);
      const isInTime = reader.now() - time < LONGEST_READ;
      const tellsRate = isInTime && !comesInBatches(recent, detector.rate);
      const filling = recent.pop() as Step;
      for (const step of recent) detector.add(step, tellsRate);
      detector.add({ ...filling, end: time }, false);
      for (const { size, ...finding } of detector.findings()) {
        const ended = finding.end === null ? 0 : BY_SERIOUSNESS.length;
        const rank = ended + BY_SERIOUSNESS.indexOf(finding.kind);
        found.push({ change: { method, route, ...finding }, rank, size });
      }
    }
    yield;
    return found.sort((a, b) => a.rank - b.rank || b.size - a.size).map(({ change }) => change);
  }

  *#settledDetector({ key, series }: RouteGroup, steps: StepReader): Work<Detector> {
    const known = this.#settled.get(key);
    if (known) return known;
    const detector = new Detector();
    for (const step of yield* steps.settled(series, this.#wholeDay)) detector.add(step);
    this.#settled.set(key, detector);
    return detector;
  }
}
