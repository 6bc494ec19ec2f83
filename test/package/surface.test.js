// Programs depend on every name here. Add to these lists with care, and never take from them.
import { readFileSync } from 'node:fs';
import { Registry } from 'prom-client';
import { createTally } from 'tallyring';
import {
  createDelta,
  createMeter,
  createRunningMean,
  createWindowStore,
} from 'tallyring/aggregates';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { registerTally } from 'tallyring/prometheus';
import { redisDeltaStore, redisRunningMean } from 'tallyring/redis';
import { expect, test } from 'vitest';
import { tempFolder } from '../fleet/support.js';
import { LIBRARIES } from './support/apps.js';

const names = (text) => text.split(/\s+/).filter(Boolean).sort();

const EXPORTS = {
  core: {
    values: 'attachTally createTally instrument',
    types: `Bounds Clock Completion Counts Duration Health Latency MemberHealth Peak RequestOptions
      RouteStats SeriesRow Snapshot SnapshotOptions SnapshotPart Source Stats StatsFilter Tally
      TallyHandle TallyOptions TopKeys WatchEvent WatchOptions
      BreakdownRow Labels Loop PendingRow TimelineStep`,
  },
  express: { values: 'countRequests limitRequests shedLoad', types: '' },
  koa: { values: 'countRequests limitRequests mountHandler shedLoad', types: '' },
  hono: { values: 'countRequests limitRequests mountHandler shedLoad', types: '' },
  limit: {
    values: 'addressKey attachLimiter createLimiter',
    types: `Decision Limiter LimiterHandle LimiterHealth LimiterOptions LimitRequestsOptions
      ShedLoadOptions TakeOptions Usage`,
  },
  register: { values: 'tally', types: '' },
  nest: { values: 'countRequests limitGuard', types: '' },
  fastify: { values: 'countRequests limitRequests mountHandler shedLoad', types: '' },
  prometheus: {
    values: 'metricsHandler registerTally serveMetrics',
    types: 'HandlerOptions MetricsServer RegisterOptions ServeOptions',
  },
  opentelemetry: { values: 'metricProducer', types: 'ProducerOptions' },
  aggregates: {
    values: 'createDelta createMeter createRunningMean createWindowStore',
    types: `Delta DeltaConfig DeltaMessage DeltaOptions DeltaReading DeltaResult DeltaStore Meter
      MeterOptions MeterReading RunningMean RunningMeanOptions WindowCollection
      WindowCollectionOptions WindowEvent WindowQuery WindowRow WindowStore WindowStoreOptions`,
  },
  fleet: {
    values: 'directoryStore joinFleet openFleet',
    types: 'Fleet FleetOptions FleetReader FleetStore OpenFleetOptions',
  },
  redis: {
    values: 'redisDeltaStore redisLimiter redisRunningMean redisStore redisWindowStore',
    types: `RedisAggregateOptions RedisClient RedisLimiter RedisLimiterOptions RedisRunningMean
      RedisWindowCollection RedisWindowStore RedisWindowStoreOptions`,
  },
  changes: {
    values: 'findChanges watchChanges',
    types: 'Change ChangeEvent ChangeFilter ChangeKind FindOptions',
  },
  dashboard: {
    values: 'dashboard',
    types: 'DashboardAuth DashboardHandler DashboardOptions DashboardStats',
  },
};

test('every package is recorded here', () => {
  expect(Object.keys(EXPORTS).sort()).toEqual(LIBRARIES);
});

test.each(Object.entries(EXPORTS))('%s exports just these', async (name, { values, types }) => {
  const entry = await import(name === 'core' ? 'tallyring' : `tallyring/${name}`);
  expect(Object.keys(entry).sort()).toEqual(names(values));

  const declared = readFileSync(`dist/${name}/index.d.ts`, 'utf8')
    .replace(/\/\*\*.*?\*\/|^import [^;]*;|declare const|: \w+;/gms, '')
    .replace(/ from '.*';/g, '')
    .replace(/\b(export|type|\w+ as)\b|[{},]/g, '');
  expect(names(declared)).toEqual(names(`${values} ${types}`));
});

const READS = `bounds breakdown count counts health history inFlight loop peak pending routes series stats
  timeline top`;
const unusedClient = { evalsha() {}, eval() {} };

async function closedFleet() {
  const fleet = await joinFleet(createTally(), { store: directoryStore(tempFolder()) });
  await fleet.close();
  return fleet;
}

test.each([
  ['a tally', createTally, `${READS} add begin close end share snapshot watch`],
  ['a snapshot', () => createTally().snapshot(), `${READS} time`],
  ['a fleet', closedFleet, 'close flush snapshot watch'],
  ['a meter', createMeter, 'add health keys onSecond pause read reset resume'],
  ['a window store', createWindowStore, 'create delete get names'],
  [
    'a collection',
    () => createWindowStore().create({ name: 'usage', size: '1s' }),
    'health name read write',
  ],
  [
    'a delta',
    () => createDelta({ inputValueKey: 'a', outputValueKey: 'b' }),
    'health process reset',
  ],
  ['a running mean', createRunningMean, 'add health read'],
  ['a running mean in Redis', () => redisRunningMean(unusedClient), 'add health read'],
  ['a delta store in Redis', () => redisDeltaStore(unusedClient), 'delete get set'],
])('%s has just these members', async (_, make, members) => {
  expect(Object.keys(await make()).sort()).toEqual(names(members));
});

test('the metrics have just these names', () => {
  const registry = new Registry();
  registerTally(createTally(), registry);
  const registered = registry.getMetricsAsArray().map(({ name }) => name);
  expect(registered.sort()).toEqual(
    names(`http_request_duration_seconds http_requests_in_flight http_requests_peak_rate
      http_requests_received_total http_requests_response_bytes_total http_requests_rolling
      http_requests_total http_requests_completed_total http_requests_errors_total
      tallyring_dropped_samples_total tallyring_fleet_members tallyring_fleet_staleness_seconds
      tallyring_overflowed_samples_total tallyring_event_loop_delay_seconds tallyring_event_loop_utilization
      tallyring_shed_requests_total tallyring_series tallyring_series_limit tallyring_threads
      tallyring_up`),
  );
});
