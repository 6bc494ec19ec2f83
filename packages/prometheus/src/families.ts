import type { Counts, Health, SeriesRow, Source } from '@tallyring/core';
import { refusal, SECOND } from '@tallyring/core/internal';

/** Everything that one scrape reports, from one snapshot. */
export interface Reading {
  counts: Counts;
  peak: number;
  inFlight: number;
  health: Health;
  series: SeriesRow[];
}

export type Labels = Readonly<Record<string, string>>;
type Emit = (value: number, labels?: Labels, suffix?: string, le?: number | '+Inf') => void;

export interface Family {
  name: string;
  type: 'counter' | 'gauge' | 'histogram';
  help: string;
  collect(reading: Reading, emit: Emit): void;
}

export async function read(source: Source): Promise<Reading> {
  const snapshot = await source.snapshot({ include: ['counts', 'series'] });
  const health = snapshot.health();
  // Prometheus would take a total lower than another process's for a reset, and count it all again.
  if (health.outdated) throw new Error("The fleet's store is failing, or has just lost records");
  return {
    counts: snapshot.counts(),
    peak: snapshot.peak('1m').count,
    inFlight: snapshot.inFlight(),
    health,
    series: snapshot.series(),
  };
}

export function checkPrefix(prefix: unknown): void {
  if (typeof prefix !== 'string' || !/^([a-z_:][\w:]*)?$/i.test(prefix)) {
    const allowed = "letters, digits, '_' and ':', not starting with a digit, such as 'shop_'";
    throw new TypeError(refusal('prefix', allowed, prefix));
  }
}

function labelsOf({ method, route, status }: SeriesRow): Labels {
  return { method, route, status_code: String(status) };
}

export const UP = 'tallyring_up';

export const FAMILIES: readonly Family[] = [
  {
    name: 'http_requests_received_total',
    type: 'counter',
    help: 'Requests that have arrived.',
    collect: ({ counts }, emit) => emit(counts.total),
  },
  {
    name: 'http_requests_rolling',
    type: 'gauge',
    help: 'Requests that arrived in the sliding window that ends now.',
    collect({ counts }, emit) {
      emit(counts.second, { window: '1s' });
      emit(counts.minute, { window: '1m' });
      emit(counts.hour, { window: '1h' });
    },
  },
  {
    name: 'http_requests_peak_rate',
    type: 'gauge',
    help: 'The most requests that arrived in any one sliding second of the window.',
    collect: ({ peak }, emit) => emit(peak, { window: '1m' }),
  },
  {
    name: 'http_requests_in_flight',
    type: 'gauge',
    help: 'Requests that have arrived and not completed.',
    collect: ({ inFlight }, emit) => emit(inFlight),
  },
  {
    name: 'http_requests_total',
    type: 'counter',
    help: 'Requests that have completed.',
    collect({ series }, emit) {
      for (const row of series) emit(row.count, labelsOf(row));
    },
  },
  {
    name: 'http_request_duration_seconds',
    type: 'histogram',
    help: "Time from a request's arrival to the end of its response.",
    collect({ series }, emit) {
      for (const row of series) {
        const labels = labelsOf(row);
        for (const { le, count } of row.buckets) emit(count, labels, '_bucket', le);
        emit(row.count, labels, '_bucket', '+Inf');
        emit(row.durationSum, labels, '_sum');
        emit(row.count, labels, '_count');
      }
    },
  },
  {
    name: UP,
    type: 'gauge',
    help: 'Whether the tally or fleet could be read for this scrape.',
    collect: (_, emit) => emit(1),
  },
  {
    name: 'tallyring_threads',
    type: 'gauge',
    help: 'Live threads that hold the tally.',
    collect: ({ health }, emit) => emit(health.threads),
  },
  {
    name: 'tallyring_series',
    type: 'gauge',
    help: 'Combinations of method, route and status in use.',
    collect: ({ health }, emit) => emit(health.series),
  },
  {
    name: 'tallyring_series_limit',
    type: 'gauge',
    help: 'The number of series past which new routes are counted as (other).',
    collect: ({ health }, emit) => emit(health.maxSeries),
  },
  {
    name: 'tallyring_overflowed_samples_total',
    type: 'counter',
    help: 'Requests counted under the route (other).',
    collect: ({ health }, emit) => emit(health.overflowed),
  },
  {
    name: 'tallyring_dropped_samples_total',
    type: 'counter',
    help: "Bad values dropped, and calls of the application's functions that threw.",
    collect: ({ health }, emit) => emit(health.dropped),
  },
  {
    name: 'tallyring_fleet_members',
    type: 'gauge',
    help: 'Processes in the fleet, by whether their latest record is late.',
    collect({ health: { members } }, emit) {
      if (!members) return;
      const stale = members.filter((member) => member.stale).length;
      emit(members.length - stale, { state: 'fresh' });
      emit(stale, { state: 'stale' });
    },
  },
  {
    // No label for the member: each deploy would leave its series behind.
    name: 'tallyring_fleet_staleness_seconds',
    type: 'gauge',
    help: "The age of the fleet's oldest record.",
    collect({ health: { members } }, emit) {
      if (members) emit(Math.max(0, ...members.map((member) => member.stalenessMs)) / SECOND);
    },
  },
];
