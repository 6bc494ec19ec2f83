import type { Health, MemberHealth } from '@tallyring/core';
import type { Ledger, Timeline } from '@tallyring/core/internal';
import { isFresh, type Replica } from './replica.ts';

/** What a fleet takes from the tally of the process that reads it. */
export interface Settings {
  readonly exactWindow: number;
  readonly maxSeries: number;
  readonly buckets: readonly number[];
}

interface Moment {
  /** When members' staleness is judged. */
  readonly storeTime: number;
  readonly outdated: boolean;
}

/** The replica as core's queries read it. */
export function ledgerOf(
  { merged, time }: Replica,
  settings: Settings,
  { storeTime, outdated }: Moment,
): Ledger {
  const { totals, windows } = merged.figures;
  const live = [...merged.members].filter(
    ([, { head, sealed }]) => head.state === 'live' && !sealed,
  );
  const fresh = live.map(([, { head }]) => head).filter((head) => isFresh(head, storeTime));
  const sumOf = (gauge: 'inFlight' | 'threads' | 'maxThreads') =>
    fresh.reduce((sum, head) => sum + head[gauge], 0);
  const members = live.map(
    ([id, { head }]): MemberHealth => ({
      id: `${head.host}/${id}`,
      stalenessMs: Math.max(0, storeTime - head.time),
      stale: !isFresh(head, storeTime),
    }),
  );
  let timelines: Timeline[] | undefined;

  return {
    exactWindow: Math.min(settings.exactWindow, windows.exactWindow(time)),
    received: () => totals.received,
    now: () => time,
    timelines() {
      timelines ??= [windows.timeline(totals.received)];
      return timelines;
    },
    inFlight: () => sumOf('inFlight'),
    health: (): Health => ({
      threads: sumOf('threads'),
      maxThreads: sumOf('maxThreads'),
      series: totals.named(),
      maxSeries: settings.maxSeries,
      overflowed: totals.overflowed,
      dropped: totals.dropped,
      members: members.sort((a, b) => (a.id < b.id ? -1 : 1)),
      outdated,
    }),
    series: () => totals.series(settings.buckets),
    recent: () => windows.recent(),
    keySlices: (rolling, from, to) => windows.keySlices(rolling, from, to),
  };
}
