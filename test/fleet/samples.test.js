// What released versions stored must open, whole, in every later one. Add samples; never edit one.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { directoryStore } from 'tallyring/fleet';
import { createLimiter } from 'tallyring/limit';
import {
  redisDeltaStore,
  redisLimiter,
  redisRunningMean,
  redisStore,
  redisWindowStore,
} from 'tallyring/redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, MINUTE, manualClock } from '../support/clock.js';
import { findProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';
import { readCounters } from './counters.js';
import { readSample, SAMPLE_TIME, sampleFolder } from './sample.js';
import { member, tempFolder } from './support.js';
import { timeless } from './timeless.js';

const redisServer = findProgram('redis-server');

async function emptyRedis() {
  const redis = await startRedis(redisServer);
  onTestFinished(redis.stop);
  const { client, close } = await CLIENTS.ioredis(redis.port);
  onTestFinished(close);
  return client;
}

function expectLifetimeTotals(snapshot) {
  expect(snapshot.counts().total).toBe(133);
  const series = snapshot.series().map(({ route, status, count, durationSum, buckets }) => {
    return [route, status, count, durationSum, buckets.find(({ le }) => le === 0.025).count];
  });
  expect(series.sort()).toEqual([
    ['/"é"', 500, 2, 6, 0],
    ['/users/:id', 200, 127, 6.14, 107],
  ]);
}

test('a directory of format 1 opens', async () => {
  const folder = tempFolder();
  cpSync(sampleFolder(1), folder, { recursive: true });
  const { fleet, errors } = await member(directoryStore(folder), manualClock(SAMPLE_TIME));
  const snapshot = await fleet.snapshot();
  expectLifetimeTotals(snapshot);
  expect(snapshot.counts()).toMatchObject({ second: 4, minute: 26, hour: 126 });
  expect(snapshot.inFlight()).toBe(1);
  expect(snapshot.stats('1m')).toMatchObject({ count: 22, errors: 2, bytes: 2200 });
  expect(snapshot.stats('1h').latency).toMatchObject({
    p50: expect.closeTo(20, 0),
    p90: expect.closeTo(200, -1),
    max: 3000,
  });
  expect(snapshot.top('1h').keys).toMatchObject([
    { key: 'key-1', count: 102, error: 0 },
    { key: 'key-2', count: 20, error: 0 },
  ]);
  expect(errors).toEqual([]);
});

describe('a directory of format 1', () => {
  function copied() {
    const folder = tempFolder();
    cpSync(sampleFolder(1), folder, { recursive: true });
    return {
      folder,
      open: (time = SAMPLE_TIME) => member(directoryStore(folder), manualClock(time)),
    };
  }

  test('keeps its totals when its records are deleted after they have been read', async () => {
    const { folder, open } = copied();
    await (await open(SAMPLE_TIME + DAY)).fleet.close();
    for (const name of readdirSync(sampleFolder(1))) rmSync(join(folder, name));
    const snapshot = await (await open(SAMPLE_TIME + DAY)).fleet.snapshot();
    expectLifetimeTotals(snapshot);
    expect(snapshot.health().outdated).toBe(false);
  });

  test('with a record missing gives the rest, and the gap is reported', async () => {
    const { folder, open } = copied();
    rmSync(join(folder, '4100-896ee46bc97b604c.2.change'));
    const { counts, errors } = await open();
    expect((await counts()).total).toBe(133 - 22);
    expect(errors[0]).toMatch(/is missing/);
  });

  test('with an archive of an unknown version is outdated', async () => {
    const { folder, open } = copied();
    const archive = join(folder, 'archive.1');
    writeFileSync(archive, readFileSync(archive, 'utf8').replace('"version":1', '"version":2'));
    const { reason } = (await (await open()).fleet.snapshot()).health();
    expect(reason).toMatch(/archive.1.*cannot be read/);
  });
});

test.skipIf(!redisServer)('Redis keys of format 1 open', async () => {
  const client = await emptyRedis();
  const hashes = JSON.parse(readFileSync(new URL('samples/redis-v1.json', import.meta.url)));
  for (const [key, fields] of Object.entries(hashes)) await client.hset(key, fields);

  const { fleet, errors } = await member(redisStore(client, { name: 'shop' }));
  expectLifetimeTotals(await fleet.snapshot());
  await fleet.close();
  expect(errors).toEqual([]);
  expect(await redisRunningMean(client).add(11, 'pump "1"')).toBe(27.5);
  expect(await redisDeltaStore(client).get('meter:1', 'pulses')).toEqual({
    value: 1450.5,
    ts: 1767225600000,
  });
});

async function expectFormat2(store) {
  const { fleet, errors } = await member(store, manualClock(SAMPLE_TIME));
  const snapshot = await fleet.snapshot();
  expectLifetimeTotals(snapshot);
  expect(snapshot.counts()).toMatchObject({ second: 4, minute: 26, hour: 76 });
  expect(snapshot.stats('1m')).toMatchObject({ count: 22, errors: 2, bytes: 2200 });
  expect(snapshot.stats('24h').latency).toMatchObject({ p50: expect.closeTo(20, 0), max: 3000 });
  expect(snapshot.breakdown('24h', 'tenant')).toMatchObject([
    { value: 'acme', count: 70 },
    { value: '', count: 2 },
  ]);
  expect(snapshot.top('1h').keys[0]).toMatchObject({
    key: 'key-1',
    count: 52,
    route: '/users/:id',
  });
  // The sample was taken while its members ran.
  expect(snapshot.health()).toMatchObject({
    reason: expect.stringMatching(/^members of an earlier release still publish/),
    members: expect.arrayContaining([
      expect.objectContaining({
        host: 'web-1',
        pid: 4100,
        minute: { count: 22, errors: 2, p99: 3000 },
      }),
    ]),
  });
  expect(errors).toEqual([]);
}

test('a directory of format 2 opens', async () => {
  const folder = tempFolder();
  cpSync(sampleFolder(2), join(folder, '.v2'), { recursive: true });
  await expectFormat2(directoryStore(folder));
});

test.skipIf(!redisServer)('a Redis key of format 2 opens', async () => {
  const client = await emptyRedis();
  await client.hset('tallyring:v1:{shop}:fleet:2', readSample(2));
  await expectFormat2(timeless(redisStore(client, { name: 'shop' })));
});

async function expectFormat3(store) {
  const { fleet, errors } = await member(store, manualClock(SAMPLE_TIME));
  const snapshot = await fleet.snapshot();
  expectLifetimeTotals(snapshot);
  expect(snapshot.counts()).toMatchObject({ second: 4, minute: 26, hour: 66 });
  expect(snapshot.stats('1m')).toMatchObject({ count: 22, errors: 2, bytes: 2200 });
  expect(snapshot.breakdown('24h', 'tenant')).toMatchObject([
    { value: 'acme', count: 70 },
    { value: '', count: 2 },
  ]);
  expect(snapshot.top('1h').keys[0]).toMatchObject({ key: 'key-1', count: 42 });
  expect(snapshot.loop('1m').delay.max).toBeGreaterThanOrEqual(490);
  expect(readCounters(snapshot).get('limiter api refused').value).toBe(3);
  expect(snapshot.health().members).toContainEqual(
    expect.objectContaining({ host: 'web-1', pid: 4100 }),
  );
  expect([snapshot.health().outdated, errors]).toEqual([false, []]);
}

test('a directory of format 3 opens', async () => {
  const folder = tempFolder();
  cpSync(sampleFolder(3), join(folder, '.v3'), { recursive: true });
  await expectFormat3(directoryStore(folder));
});

test.skipIf(!redisServer)('Redis keys of format 3 open', async () => {
  const client = await emptyRedis();
  for (const [path, text] of readSample(3)) {
    const [folder, name] = path.split('/');
    await client.hset(
      `tallyring:v1:{shop}:fleet:3${folder === 'blocks' ? ':blocks' : ''}`,
      name,
      text,
    );
  }
  await expectFormat3(timeless(redisStore(client, { name: 'shop' })));
});

describe.skipIf(!redisServer)('the Redis keys of', () => {
  /** A client of a Redis that holds the sample, and whose scripts find its clock at `SAMPLE_TIME`. */
  async function restored() {
    const client = await emptyRedis();
    const file = new URL('samples/redis-limiter-and-windows-v1.json', import.meta.url);
    for (const command of JSON.parse(readFileSync(file))) {
      await client.call(...command.map((part) => (part.hex ? Buffer.from(part.hex, 'hex') : part)));
    }
    const time = `({ '${SAMPLE_TIME / 1000}', '0' })`;
    return {
      evalsha: () => Promise.reject(new Error('NOSCRIPT')),
      eval: (script, ...rest) =>
        client.eval(script.replaceAll("redis.call('TIME')", time), ...rest),
    };
  }

  test('a limiter open', async () => {
    const policies = { hourly: { limit: 10, window: '1h' }, daily: { limit: 100, window: '1d' } };
    const limiter = redisLimiter(await restored(), { name: 'api', policies, timeout: '10s' });
    expect(await limiter.peek('acme', { limit: { daily: 8 } })).toMatchObject({
      policy: 'daily',
      count: 7,
    });
    expect(await limiter.take('acme', { cost: 4 })).toMatchObject({ allowed: false, remaining: 3 });
    expect(await limiter.take('é')).toMatchObject({ allowed: true, remaining: 8 });
    expect(await limiter.health()).toMatchObject({ keys: 2, fallback: { decisions: 0 } });
  });

  test('a window store open', async () => {
    const store = redisWindowStore(await restored(), { name: 'billing', clock: () => SAMPLE_TIME });
    expect(await store.names()).toEqual(['tokens', 'calls']);
    const tokens = await store.get('tokens');
    tokens.write({ ts: SAMPLE_TIME, key: 'acme', value: 10 });
    const [december, january] = ['2025-12', '2026-01'].map((month) =>
      Date.parse(`${month}-01T00:00+01:00`),
    );
    expect(await tokens.read()).toMatchObject([
      { start: december, key: 'acme', count: 1, sum: 600 },
      { start: january, key: '"é"', count: 1, sum: -2 },
      { start: january, key: 'acme', count: 3, sum: 7011.5, min: 1.5, max: 7000 },
    ]);
    expect(await (await store.get('calls')).read()).toMatchObject([
      { start: SAMPLE_TIME - 2 * MINUTE, count: 1 },
      { start: SAMPLE_TIME - MINUTE, count: 2 },
      { start: SAMPLE_TIME, count: 1 },
    ]);
    await store.close();
  });
});

test("a limiter's folder of layout 2 opens", () => {
  const path = tempFolder();
  const sample = readFileSync(new URL('samples/limiter-folder-v2.json', import.meta.url));
  for (const [file, packed] of Object.entries(JSON.parse(sample))) {
    mkdirSync(dirname(join(path, file)), { recursive: true, mode: 0o700 });
    writeFileSync(join(path, file), gunzipSync(Buffer.from(packed, 'base64')));
  }
  const clock = manualClock(SAMPLE_TIME);
  const limiter = createLimiter({ limit: 10, window: '1h', maxKeys: 2, name: 'api', path, clock });
  const counts = () => ['acme', 'é', 'no room'].map((key) => limiter.peek(key).count);
  expect(counts()).toEqual([7, 1, 2]);
  clock.now += 45 * MINUTE;
  expect(counts()).toEqual([4, 1, 2]);
});
