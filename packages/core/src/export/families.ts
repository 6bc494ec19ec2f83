// The metric families of a tally or a fleet. Every exporter renders them, and computes no figure itself.
import { SECOND } from '../options/duration.ts';
import {
  type Family,
  type Point,
  pointsOf,
  type Reading,
  type SourceReading,
  type Values,
} from './family.ts';

const SERIES_LABELS = ['method', 'route', 'status_code'];

function ofSource(read: (source: SourceReading) => Values) {
  return ({ source }: Reading): readonly Point[] =>
    source
      ? Array.from(pointsOf(read(source)), (point) => ({ startTime: source.startTime, ...point }))
      : [];
}

function ofEachSeries(figure: 'count' | 'bytes') {
  return ({ source }: Reading): readonly Point[] =>
    (source?.series ?? []).map(({ labels, lifetime }) => ({
      labels,
      value: lifetime[figure],
      startTime: lifetime.startTime,
    }));
}

export const SOURCE_FAMILIES: readonly Family[] = [
  {
    name: 'http_requests_received_total',
    otel: ['tallyring.requests.received', '{request}'],
    type: 'counter',
    help: 'Requests that have arrived.',
    points: ofSource(({ counts }) => counts.total),
  },
  {
    name: 'http_requests_rolling',
    otel: ['tallyring.requests.rolling', '{request}'],
    type: 'gauge',
    help: 'Requests that arrived in the sliding window that ends now.',
    labelNames: ['window'],
    points: ofSource(({ counts }) => [
      { labels: { window: '1s' }, value: counts.second },
      { labels: { window: '1m' }, value: counts.minute },
      { labels: { window: '1h' }, value: counts.hour },
    ]),
  },
  {
    name: 'http_requests_peak_rate',
    otel: ['tallyring.requests.peak_rate', '{request}/s'],
    type: 'gauge',
    help: 'The most requests that arrived in any one sliding second of the window.',
    labelNames: ['window'],
    points: ofSource(({ peak }) => [{ labels: { window: '1m' }, value: peak }]),
  },
  {
    name: 'http_requests_in_flight',
    otel: ['http.server.active_requests', '{request}'],
    type: 'updown',
    help: 'Requests that have arrived and not completed.',
    points: ofSource(({ inFlight }) => inFlight),
  },
  {
    // `outcome` is not in `labelNames`, which would refuse a fixed label of that name.
    name: 'http_requests_completed_total',
    otel: ['tallyring.requests.completed', '{request}'],
    type: 'counter',
    help: 'Requests that have completed: as an error if the status was 5xx, or else as a success.',
    points: ofSource(({ outcomes }) => outcomes),
  },
  {
    name: 'http_requests_errors_total',
    otel: ['tallyring.requests.errors', '{request}'],
    type: 'counter',
    help: "A route's requests that have completed with a 5xx status.",
    labelNames: ['method', 'route'],
    points: ({ source }) => source?.routeErrors ?? [],
  },
  {
    name: 'http_requests_total',
    type: 'counter',
    help: 'Requests that have completed.',
    labelNames: SERIES_LABELS,
    points: ofEachSeries('count'),
  },
  {
    name: 'http_request_duration_seconds',
    otel: ['http.server.request.duration', 's'],
    type: 'histogram',
    help: "Time from a request's arrival to the end of its response.",
    labelNames: [...SERIES_LABELS, 'le'],
    points: ({ source }) => source?.series ?? [],
  },
  {
    // Not `http_response_bytes_total`, which an app's own registry is likely to have already.
    name: 'http_requests_response_bytes_total',
    otel: ['tallyring.response.size', 'By'],
    type: 'counter',
    help: "The sum of the responses' sizes.",
    labelNames: SERIES_LABELS,
    points: ofEachSeries('bytes'),
  },
  {
    name: 'tallyring_event_loop_utilization',
    otel: ['tallyring.event_loop.utilization', '1'],
    type: 'gauge',
    help: 'The share of the last minute that the busiest thread did not wait for events.',
    combine: 'max',
    points: ofSource(({ loop }) => loop.utilization),
  },
  {
    name: 'tallyring_event_loop_delay_seconds',
    otel: ['tallyring.event_loop.delay', 's'],
    type: 'gauge',
    help: 'How late a timer was in the last minute, on the thread where it was latest.',
    labelNames: ['figure'],
    combine: 'max',
    points: ofSource(({ loop }) =>
      Object.entries(loop.delay).flatMap(([figure, ms]) =>
        ms === null ? [] : [{ labels: { figure }, value: ms / SECOND }],
      ),
    ),
  },
  {
    name: 'tallyring_shed_requests_total',
    otel: ['tallyring.requests.shed', '{request}'],
    type: 'counter',
    help: 'Requests that shedLoad shed, or would have if it were enforced.',
    points: ofSource(({ health }) => health.shed),
  },
  {
    name: 'tallyring_up',
    otel: ['tallyring.up', ''],
    type: 'gauge',
    help: 'Whether the tally or fleet could be read for this scrape.',
    points: ({ source }) => pointsOf(source ? 1 : 0),
  },
  {
    name: 'tallyring_threads',
    otel: ['tallyring.threads', '{thread}'],
    type: 'gauge',
    help: 'Live threads that hold the tally.',
    points: ofSource(({ health }) => health.threads),
  },
  {
    name: 'tallyring_series',
    otel: ['tallyring.series.count', '{series}'],
    type: 'gauge',
    help: 'Combinations of method, route, status and labels in use.',
    points: ofSource(({ health }) => health.series),
  },
  {
    name: 'tallyring_series_limit',
    otel: ['tallyring.series.limit', '{series}'],
    type: 'gauge',
    help: 'The number of series past which idle ones give way, or requests are counted as (other).',
    points: ofSource(({ health }) => health.maxSeries),
  },
  {
    name: 'tallyring_overflowed_samples_total',
    otel: ['tallyring.samples.overflowed', '{request}'],
    type: 'counter',
    help: 'Requests whose route or label was counted as (other).',
    points: ofSource(({ health }) => health.overflowed),
  },
  {
    name: 'tallyring_dropped_samples_total',
    otel: ['tallyring.samples.dropped', '{sample}'],
    type: 'counter',
    help: "Bad values dropped, and calls of the application's functions that threw.",
    points: ofSource(({ health }) => health.dropped),
  },
  {
    name: 'tallyring_fleet_members',
    otel: ['tallyring.fleet.members', '{process}'],
    type: 'gauge',
    help: 'Processes in the fleet, by whether their latest state is late.',
    labelNames: ['state'],
    points: ofSource(
      ({ health: { members } }) =>
        members && [
          { labels: { state: 'fresh' }, value: members.filter(({ stale }) => !stale).length },
          { labels: { state: 'stale' }, value: members.filter(({ stale }) => stale).length },
        ],
    ),
  },
  {
    // No label for the member: each deploy would leave its series behind.
    name: 'tallyring_fleet_staleness_seconds',
    otel: ['tallyring.fleet.staleness', 's'],
    type: 'gauge',
    help: "The age of the fleet's oldest state.",
    points: ofSource(
      ({ health: { members } }) =>
        members && Math.max(0, ...members.map(({ stalenessMs }) => stalenessMs)) / SECOND,
    ),
  },
];
