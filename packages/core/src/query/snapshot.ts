import { checkOptions, refusal } from '../check.ts';
import { MINUTE } from '../duration.ts';
import type { Snapshot, SnapshotOptions, SnapshotPart } from '../types.ts';
import { type Ledger, ROLLING, type Rolling } from './ledger.ts';
import { peak } from './peak.ts';
import { createReads } from './reads.ts';
import { matches } from './stats.ts';
import { copyTimeline } from './timeline.ts';
import { LedgerView, type View } from './view.ts';
import { counts } from './windows.ts';

const WHOLE: readonly SnapshotPart[] = ['arrivals', 'series', 'stats', 'top'];
const PARTS = [...WHOLE, 'counts', 'stats:1m', 'stats:1h', 'top:1m', 'top:1h'];

function parseInclude(options: SnapshotOptions): readonly SnapshotPart[] {
  checkOptions('options', options, ['include']);
  const { include = WHOLE } = options;
  if (!Array.isArray(include) || !include.every((part) => PARTS.includes(part))) {
    throw new TypeError(refusal('include', `an array of ${PARTS.join(', ')}`, include));
  }
  return include;
}

/** Results are copied on the way out, so that a caller cannot change the snapshot. */
function copyView(live: View, include: readonly SnapshotPart[]): View {
  function part<T>(name: SnapshotPart, wanted: boolean, copy: () => T): () => T {
    const copied = wanted ? copy() : undefined;
    return () => {
      if (copied !== undefined) return copied;
      throw new RangeError(
        refusal("the snapshot's include", `given '${name}' for this read`, include),
      );
    };
  }
  function perWindow<T>(name: 'stats' | 'top', copy: (rolling: Rolling) => T) {
    const parts = ROLLING.map((rolling) => {
      const exact = `${name}:${rolling.name}` as const;
      return part(exact, include.includes(name) || include.includes(exact), () => copy(rolling));
    });
    return (rolling: Rolling) => parts[ROLLING.indexOf(rolling)]!();
  }

  const inFlight = live.inFlight();
  const hasArrivals = include.includes('arrivals');
  const arrivals = part('arrivals', hasArrivals, () => {
    const current = live.arrivals();
    const timelines = current.timelines.map((timeline) => copyTimeline(timeline, live.time));
    return { ...current, timelines };
  });
  const headline = part('counts', !hasArrivals && include.includes('counts'), () => ({
    counts: live.counts(),
    peak: live.peak(MINUTE),
  }));
  const series = part('series', include.includes('series'), () => live.series());
  const completed = perWindow('stats', (rolling) => live.completed(rolling, {}));
  const top = perWindow('top', (rolling) => live.top(rolling));
  const health = live.health();

  return {
    time: live.time,
    arrivals,
    counts: () => (hasArrivals ? counts(arrivals()) : { ...headline().counts }),
    peak: (window) =>
      hasArrivals || window !== MINUTE ? peak(arrivals(), window) : { ...headline().peak },
    inFlight: () => inFlight,
    health: () => structuredClone(health),
    series: () =>
      series().map((row) => ({
        ...row,
        buckets: row.buckets.map(({ le, count }) => ({ le, count })),
      })),
    completed: (rolling, filter) => completed(rolling).filter((name) => matches(name, filter)),
    top,
  };
}

export function takeSnapshot(ledger: Ledger, options: SnapshotOptions = {}): Snapshot {
  const view = copyView(new LedgerView(ledger), parseInclude(options));
  return Object.freeze({ time: view.time, ...createReads(() => view) });
}
