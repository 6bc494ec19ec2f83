// The replica as core's queries read it.
import type { Health, MemberHealth } from '@tallyring/core';
import { forEachInSteps, MINUTE, OTHER, SECOND, type Work } from '@tallyring/core/internal';
import type { Reader } from '@tallyring/core/internal/query';
import { Windows } from '../figures/windows.ts';
import type { Counters, LoopRow, Presence, Row } from '../format/v2.ts';
import { isFresh, type Member } from './member.ts';
import type { Replica } from './replica.ts';
import { fleetSeries } from './series.ts';

/** The options of a tally that shape what a fleet shows. */
export interface Settings {
  readonly exactWindow: number;
  readonly maxSeries: number;
  readonly buckets: readonly number[];
  readonly labels: readonly string[];
}

/** A member reads with its own tally's options, and a mere reader with the newest member's. */
export function settingsOf({ totals, upgrade }: Replica, own: Settings | undefined): Settings {
  const heads = Array.from(totals.members.values(), ({ head }) => head).sort(
    (a, b) => b.startTime - a.startTime,
  );
  const stored = [...heads, upgrade.member?.head, totals.archive.head];
  const { exactWindow = MINUTE, labels = [] } = own ?? heads[0] ?? {};
  return {
    exactWindow,
    labels,
    buckets: own?.buckets ?? stored.find((head) => head?.buckets.length)?.buckets ?? [],
    // The largest, so that no member's series are hidden because another allows fewer.
    maxSeries: [own, ...stored].reduce((most, each) => Math.max(most, each?.maxSeries ?? 0), 0),
  };
}

function healthOf(id: string, presence: Presence, storeTime: number): MemberHealth {
  const stalenessMs = Math.max(0, storeTime - presence.time);
  const stale = !isFresh(presence, storeTime);
  const [count, errors, p99] = stale && stalenessMs >= MINUTE ? [0, 0, null] : presence.minute;
  const { host } = presence;
  return {
    id: `${host}/${id}`,
    host,
    pid: Number.parseInt(id, 10),
    minute: { count, errors, p99 },
    stalenessMs,
    stale,
  };
}

/** A member that came back under a new id has written the same keys again, so the last row counts. */
function* loopRows(archived: readonly Row[], members: readonly Member[]): Work<LoopRow[]> {
  const rows = new Map<string, LoopRow>();
  const add = (row: Row) => row[0] === 'loop' && rows.set(row[1], row);
  yield* forEachInSteps(archived, add);
  for (const { kept } of members.toSorted((a, b) => a.head.time - b.head.time)) {
    yield* forEachInSteps(kept.values(), ([, row]) => add(row));
  }
  return [...rows.values()];
}

/** Members' staleness is judged at `storeTime`. Nothing in the result changes when the replica does. */
export function* fleetReader(
  replica: Replica,
  settings: Settings,
  storeTime: number,
  reason: string | undefined,
): Work<Reader> {
  const { totals, upgrade, time } = replica;
  // A read that failed halfway may have left members that the archive holds.
  const members = [...totals.members.values()].filter(
    ({ id, head }) => !totals.archive.holds(id, head.time),
  );
  if (upgrade.member) members.push(upgrade.member);
  const heads = [totals.archive.head, ...members.map(({ head }) => head)];
  const total = (counter: keyof Counters) =>
    heads.reduce((sum, head) => sum + (head[counter] ?? 0), 0);
  const windows = [...replica.windows(), new Windows()].slice(0, upgrade.member ? 2 : 1);
  const { series, labelNames, overflowed } = yield* fleetSeries(
    totals.archive,
    members,
    windows,
    settings,
  );

  const received = total('received');
  const older = windows.length > 1 ? (upgrade.member?.head.received ?? 0) : 0;
  const logs = windows.map(({ rings }, at) => {
    const share = at === 0 ? received - older : older;
    return { total: () => share, rings: rings.map((ring) => ring.reader(share)) };
  });
  const exactSince = Math.max(...windows.map(({ rings }) => rings[0]!.since));
  const keys = windows.flatMap((each) => [...each.keys.values()]);

  const loops = yield* loopRows(totals.archive.rows, members);

  const running = replica.running();
  const fresh = running.map(([, presence]) => presence).filter((each) => isFresh(each, storeTime));
  const gauge = (name: 'inFlight' | 'threads' | 'maxThreads') =>
    fresh.reduce((sum, each) => sum + each[name], 0);
  const health: Health = {
    threads: gauge('threads'),
    maxThreads: gauge('maxThreads'),
    series: Math.min(settings.maxSeries, series.filter(({ name }) => name.route !== OTHER).length),
    maxSeries: settings.maxSeries,
    overflowed: total('overflowed') + overflowed,
    evicted: 0,
    dropped: total('dropped'),
    shed: total('shed'),
    members: running
      .map(([id, presence]) => healthOf(id, presence, storeTime))
      .sort((a, b) => (a.id < b.id ? -1 : 1)),
    outdated: reason !== undefined,
    ...(reason !== undefined && { reason }),
  };

  const startTime = heads.reduce((earliest, head) => Math.min(earliest, head.startTime), time);
  return {
    exactWindow: Math.min(settings.exactWindow, Math.max(1, time - SECOND - exactSince)),
    labelNames,
    startTime,
    wallStartTime: startTime,
    wallOffset: () => 0,
    received: () => received,
    now: () => time,
    arrivalLogs: () => logs,
    inFlight: () => gauge('inFlight'),
    pending: (at) =>
      fresh.flatMap((each) =>
        each.pending.map(([method, route, count, age]) => ({
          method,
          route,
          count,
          oldestMs: age + Math.max(0, at - each.time),
        })),
      ),
    health: () => structuredClone(health),
    series: () => series,
    // Records do not say which values a member had to give up.
    lastHidden: () => Infinity,
    *loopPeriods({ index }, from, to) {
      for (const [, , , tier, period] of loops) {
        if (tier === index && period.start >= from && period.start <= to) yield period;
      }
    },
    *keySlices(window, from, to) {
      for (const [, name, , , start, floor, entries] of keys) {
        if (name !== window.name || start < from || start > to) continue;
        yield {
          start,
          floor,
          keys: entries.map(([key, count, error, statuses, routes]) => ({
            key,
            count,
            error,
            statuses,
            routes,
          })),
        };
      }
    },
  };
}
