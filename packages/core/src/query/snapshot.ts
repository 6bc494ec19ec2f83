import { checkOptions, mustBe } from '../options/check.ts';
import { MINUTE } from '../options/duration.ts';
import type { Snapshot, SnapshotOptions, SnapshotPart } from '../types.ts';
import { arrivalsOf, counts } from './arrivals.ts';
import { copyLog } from './edges.ts';
import { copyLastHidden } from './partial.ts';
import { peak } from './peak.ts';
import { KEY_WINDOWS, type KeySlice, type Reader, type Series, TIERS } from './reader.ts';
import { createReads } from './reads.ts';
import { HistoryPacker, SeriesCopy } from './series-copy.ts';
import { oldestStart } from './span.ts';
import { mergeKeySlices } from './top.ts';

/** Leads from a snapshot, or a copy of one, to how it was taken. Registered, for a second copy of the package. */
const TAKEN = Symbol.for('tallyring.snapshot.1');

interface Taken {
  readonly snapshot: Snapshot;
  open(part?: SnapshotPart): Reader;
}

/** The parts that hold others. */
const WHOLES: Partial<Record<SnapshotPart, readonly SnapshotPart[]>> = {
  arrivals: ['counts'],
  series: [],
  stats: TIERS.map(({ name }) => `stats:${name}` as const),
  top: KEY_WINDOWS.map(({ name }) => `top:${name}` as const),
};
const EVERYTHING = Object.keys(WHOLES) as SnapshotPart[];
const PARTS = [...EVERYTHING, ...Object.values(WHOLES).flat()];

/** The parts that are asked for, with those that they hold. Throws if the options are bad. */
export function partsOf(options: SnapshotOptions = {}): ReadonlySet<SnapshotPart> {
  checkOptions('options', options, ['include']);
  const { include = EVERYTHING } = options;
  if (!Array.isArray(include) || !include.every((part) => PARTS.includes(part))) {
    throw new TypeError(mustBe('include', `an array of ${PARTS.join(', ')}`, include));
  }
  return new Set(include.flatMap((part: SnapshotPart) => [part, ...(WHOLES[part] ?? [])]));
}

function copySeries(live: Reader, time: number, parts: ReadonlySet<SnapshotPart>): Series[] {
  const tiers = TIERS.map((tier) => (parts.has(`stats:${tier.name}`) ? tier : undefined));
  const packer = tiers.some(Boolean) ? new HistoryPacker() : undefined;
  const withLifetime = parts.has('series');
  if (!packer && !withLifetime) return [];
  return live.series().map((series) => {
    const history = packer ? tiers.map((tier) => tier && packer.pack(series, tier, time)) : [];
    return new SeriesCopy(series, withLifetime ? series.lifetime() : undefined, history);
  });
}

function copyKeys(live: Reader, time: number, parts: ReadonlySet<SnapshotPart>) {
  const slices = new Map<string, KeySlice[]>();
  for (const window of KEY_WINDOWS) {
    if (!parts.has(`top:${window.name}`)) continue;
    const start = oldestStart(time, window.window, window.slice);
    slices.set(window.name, [{ ...mergeKeySlices(live.keySlices(window, start, time)), start }]);
  }
  return slices;
}

export function takeSnapshot(live: Reader, options: SnapshotOptions = {}): Snapshot {
  const parts = partsOf(options);
  const arrivals = arrivalsOf(live);
  const { time } = arrivals;
  const inFlight = live.inFlight();
  const pending = live.pending(time);
  const logs = parts.has('arrivals') ? arrivals.logs.map((log) => copyLog(log, time)) : [];
  const headline =
    parts.has('counts') && !parts.has('arrivals')
      ? { counts: counts(arrivals), peak: peak(arrivals, MINUTE) }
      : undefined;
  const keys = copyKeys(live, time, parts);
  const series = copySeries(live, time, parts);
  const loops = TIERS.map((tier) =>
    tier.index === 0 || parts.has(`stats:${tier.name}`)
      ? [...live.loopPeriods(tier, oldestStart(time, tier.window, tier.period), time)]
      : [],
  );
  const health = live.health();
  // From the same list, so that the two add up even if another thread has just evicted.
  if (parts.has('series'))
    health.evicted = series.reduce((sum, { evicted = 0 }) => sum + evicted, 0);
  const hasStats = TIERS.some(({ name }) => parts.has(`stats:${name}`));
  const isOutlasted = live.isOutlasted?.(time) === true;
  const wallOffset = live.wallOffset();
  const { received } = arrivals;

  const copy: Reader = {
    exactWindow: live.exactWindow,
    labelNames: [...live.labelNames],
    startTime: live.startTime,
    wallStartTime: live.wallStartTime,
    wallOffset: () => wallOffset,
    received: () => received,
    now: () => time,
    arrivalLogs: () => logs,
    inFlight: () => inFlight,
    pending: () => pending,
    health: () => structuredClone(health),
    series: () => series,
    collectors: live.collectors,
    lastHidden: copyLastHidden(live, hasStats ? series : []),
    isOutlasted: () => isOutlasted,
    hasLost: live.hasLost,
    keySlices: (window) => keys.get(window.name) ?? [],
    loopPeriods: (tier, from) => loops[tier.index]!.filter(({ start }) => start >= from),
  };
  function open(part?: SnapshotPart): Reader {
    if (part === undefined || parts.has(part)) return copy;
    throw new RangeError(
      mustBe("the snapshot's include", `given '${part}' for this read`, [...parts]),
    );
  }
  const taken: Taken = {
    snapshot: Object.freeze({
      time: time + wallOffset,
      ...createReads(open, headline),
      [TAKEN]: () => taken,
    }),
    open,
  };
  return taken.snapshot;
}

/** The reader behind a snapshot. Throws if it was changed, or lacks one of the parts. */
export function readerOf(given: unknown, parts: readonly SnapshotPart[]): Reader {
  const taken: Taken | undefined = Object(given)[TAKEN]?.();
  const isKept = ([name, own]: [string, unknown]) => Object(given)[name] === own;
  // Most figures come from the reader, so a read that was replaced to hide some would not.
  if (!taken || !Object.entries(taken.snapshot).every(isKept)) {
    throw new TypeError(
      'A source must give the snapshot of a tally or a fleet, unchanged. To mask or hide ' +
        'something, use the key, route and labels options where requests are counted',
    );
  }
  for (const part of parts) taken.open(part);
  return taken.open();
}
