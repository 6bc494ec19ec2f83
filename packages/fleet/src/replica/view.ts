// What one read shows of the replica: with which options, up to when, and from which tracks.
import type { SnapshotPart } from '@tallyring/core';
import { MINUTE, SECOND } from '@tallyring/core/internal';
import type { FleetCollectors } from '@tallyring/core/internal/export';
import { STREAMS, type Track, windowOf } from '../format/blocks.ts';
import type { StateHead } from '../format/state.ts';
import { longestLag } from './member.ts';
import type { Replica } from './replica.ts';
import type { Needs, Timelines } from './windows.ts';

/** A store's clock that goes back by more has been set; through less, the fleet's time waits. */
const CLOCK_STEP = 5 * SECOND;

/** The options of a tally that shape what a fleet shows. */
export type Settings = Required<
  Pick<StateHead, 'exactWindow' | 'maxSeries' | 'buckets' | 'labels'>
>;

export interface View extends Pick<FleetCollectors, 'add'> {
  readonly settings: Settings;
  /** Where the windows end. */
  readonly time: number;
  /** When members' staleness is judged. */
  readonly storeTime: number;
  readonly reason: string | undefined;
  readonly needs: Needs;
  readonly timelines: Timelines;
  readonly withLifetimes: boolean;
}

export const newestFirst = ({ members }: Replica): StateHead[] =>
  Array.from(members.values(), ({ head }) => head).sort((a, b) => b.startTime - a.startTime);

/** A member reads with its own tally's options, and a mere reader with the newest member's. */
export function settingsOf(replica: Replica, own: Settings | undefined): Settings {
  const heads = [...newestFirst(replica).filter(({ labels }) => labels), replica.archive.head];
  const { exactWindow = MINUTE, labels = [], buckets } = own ?? (heads[0] as StateHead);
  // The largest, so that no member's series give way because another allows fewer.
  const limits = [own ?? [], heads].flat().map(({ maxSeries }) => maxSeries);
  const maxSeries = limits.reduce((most, each) => Math.max(most, each));
  return { exactWindow, labels, buckets, maxSeries };
}

/** Where windows end: the time that all fresh members have reached. Only a set clock turns it back. */
export function timeReached(replica: Replica, before: number): number {
  const storeTime = replica.listing.time;
  let [reached, kept] = [Infinity, -Infinity];
  for (const [id, { head }] of replica.members) {
    if (replica.isPublishing(id)) reached = Math.min(reached, head.time);
    // One with a long interval must not hold the windows where the others have let their blocks go.
    kept = Math.max(kept, Math.min(head.time, storeTime) - longestLag(head.interval));
  }
  // A member whose clock has just jumped must not drag the fleet's time into the future.
  reached = reached > storeTime + SECOND ? storeTime : Math.max(reached, kept);
  return storeTime < before - CLOCK_STEP ? reached : Math.max(before, reached);
}

const { arrivals, completions, keys } = STREAMS;

/** Besides the arrivals of the last minute, whose blocks have the loop that every snapshot has. */
const TRACKS_OF: Partial<Record<SnapshotPart, readonly Track[]>> = {
  counts: [arrivals[1]!],
  arrivals,
  'stats:1m': [completions[0]!],
  'stats:1h': [completions[1]!, arrivals[1]!],
  'stats:24h': [completions[2]!, arrivals[2]!],
  'top:1m': [keys[0]!],
  'top:1h': [keys[1]!],
};

export function needsOf(parts: ReadonlySet<SnapshotPart>, time: number, settings: Settings): Needs {
  const tracks = [arrivals[0]!, ...[...parts].flatMap((part) => TRACKS_OF[part] ?? [])];
  const exactWindow = parts.has('arrivals') ? settings.exactWindow : 0;
  // `peak` needs the second before a window too.
  return new Map(tracks.map((track) => [track, time - windowOf(track, exactWindow) - SECOND]));
}
