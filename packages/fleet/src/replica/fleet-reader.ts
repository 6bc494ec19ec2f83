// The replica as core's queries read it.
import type { Health, MemberHealth } from '@tallyring/core';
import { MINUTE, OTHER, periodStart, SECOND, type Work } from '@tallyring/core/internal';
import { RESOLUTIONS, type Reader } from '@tallyring/core/internal/query';
import { ArrivalRing } from '../figures/arrivals.ts';
import { summariesOf } from '../figures/summaries.ts';
import { TotalsSum } from '../figures/totals.ts';
import { STREAMS, type Track, windowOf } from '../format/blocks.ts';
import { keyEntry } from '../format/encodings.ts';
import type { StateHead } from '../format/state.ts';
import { isFresh, longestLag, type Member } from './member.ts';
import type { Replica } from './replica.ts';
import { fleetSeries } from './series.ts';
import { newestFirst, type View } from './view.ts';

function healthOf({ name, head }: Member, storeTime: number): MemberHealth {
  const { host, minute } = head.presence!;
  const stalenessMs = Math.max(0, storeTime - head.time);
  const stale = !isFresh(head, storeTime);
  const [count, errors, p99] = stale && stalenessMs >= MINUTE ? [0, 0, null] : minute;
  const pid = Number.parseInt(name, 10);
  return { id: `${host}/${name}`, host, pid, minute: { count, errors, p99 }, stalenessMs, stale };
}

const pendingOf = ({ presence, time }: StateHead, at: number) =>
  (presence?.pending ?? []).map(([method, route, count, age]) => {
    return { method, route, count, oldestMs: age + Math.max(0, at - time) };
  });

/** The two coarsest rings both come from the blocks of hours. */
function* ringOf(level: number, view: View, heads: readonly StateHead[], received: number) {
  const track = STREAMS.arrivals[level] ?? STREAMS.arrivals.at(-1)!;
  const ring = new ArrivalRing(RESOLUTIONS[level]!);
  let [since, lostUntil] = [view.needs.get(track) ?? Infinity, -Infinity];
  // A member whose `exactWindow` is shorter than the reader's keeps fewer blocks.
  for (const { time, startTime, interval, exactWindow } of level === 0 ? heads : []) {
    const kept = time - windowOf(track, exactWindow ?? Infinity) - longestLag(interval) - SECOND;
    if (startTime < kept) since = Math.max(since, kept);
  }
  for (const [start, { rings, isShort }] of view.timelines.get(track) ?? []) {
    if (isShort) lostUntil = Math.max(lostUntil, start + track.period);
    for (const [resolution, part] of rings) {
      for (const pairs of part.chunks()) {
        if (resolution <= ring.resolution) yield void ring.add(pairs);
        else since = Math.max(since, periodStart(pairs.at(-2)!, resolution) + resolution);
      }
    }
  }
  return ring.reader(received, since, lostUntil);
}

/** Nothing in the result changes when the replica does. */
export function* fleetReader(replica: Replica, view: View): Work<Reader> {
  const { settings, time, storeTime, reason, timelines } = view;
  const { archive } = replica;
  const totals = new TotalsSum();
  yield* totals.add(archive.totals);
  for (const [id, { seq, totals: own }] of replica.members) {
    if (seq > archive.seqOf(id)) yield* totals.add(own, replica.archivedOf(id, own));
  }
  const { received = 0, overflowed = 0, dropped = 0, shed = 0 } = totals.counters;
  const { series, labelNames } = yield* fleetSeries(archive, totals, view);
  const heads = newestFirst(replica);
  const rings = [];
  for (const level of RESOLUTIONS.keys()) rings.push(yield* ringOf(level, view, heads, received));
  const logs = [{ total: () => received, rings }];

  const fresh = heads.filter((head) => isFresh(head, storeTime));
  const gauge = (name: 'inFlight' | 'threads' | 'maxThreads') =>
    fresh.reduce((sum, { presence }) => sum + (presence?.[name] ?? 0), 0);
  const named = series.filter(({ name, evicted }) => evicted === undefined && name.route !== OTHER);
  const members = replica.running().map((each) => healthOf(each, storeTime));
  const health: Health = {
    threads: gauge('threads'),
    maxThreads: gauge('maxThreads'),
    series: Math.min(settings.maxSeries, named.length),
    maxSeries: settings.maxSeries,
    overflowed,
    evicted: series.reduce((sum, { evicted = 0 }) => sum + evicted, 0),
    dropped,
    shed,
    members: members.sort((a, b) => (a.id < b.id ? -1 : 1)),
    outdated: reason !== undefined,
    ...(reason !== undefined && { reason }),
  };

  const within = (track: Track | undefined, from = -Infinity, to = Infinity) =>
    [...(timelines.get(track!) ?? [])].filter(([start]) => start >= from && start <= to);
  const periods = STREAMS.completions.flatMap((track) => within(track));
  const withOthers = periods.filter(([, { whole }]) => whole.size > 0).sort(([a], [b]) => b - a);
  const collectorsIn = (some: StateHead[]) => some.flatMap(({ collector }) => collector ?? []);
  const summaries = summariesOf(collectorsIn(heads), collectorsIn(fresh), totals.counters);
  const oldest = heads.findLast(({ collector }) => !collector)?.startTime ?? time;
  const startTime = Math.min(time, oldest, archive.head.startTime);
  return {
    exactWindow: Math.min(settings.exactWindow, Math.max(1, time - SECOND - rings[0]!.run().since)),
    labelNames,
    startTime,
    wallStartTime: startTime,
    wallOffset: () => 0,
    received: () => received,
    now: () => time,
    arrivalLogs: () => logs,
    inFlight: () => gauge('inFlight'),
    pending: (at) => fresh.flatMap((head) => pendingOf(head, at)),
    health: () => structuredClone(health),
    series: () => series,
    collectors: { add: view.add, summaries },
    lastHidden: (part, value) =>
      withOthers.find(([, { whole }]) => whole.get(part)?.has(value) === false)?.[0] ?? -Infinity,
    hasLost: ({ index }, from, until) =>
      within(STREAMS.completions[index], from, until - 1).some(([, { isShort }]) => isShort),
    *loopPeriods({ index }, from, to) {
      for (const [start, { loops }] of within(STREAMS.arrivals[index], from, to)) {
        for (const figures of loops.values()) yield { ...figures, start };
      }
    },
    *keySlices({ slice }, from, to) {
      const track = STREAMS.keys.find(({ period }) => period === slice);
      for (const [start, sum] of within(track, from, to)) {
        for (const [, floor, keys] of sum.keys) yield { start, floor, keys: keys.map(keyEntry) };
      }
    },
  };
}
