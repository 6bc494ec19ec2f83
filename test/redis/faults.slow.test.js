import { redisDeltaStore, redisRunningMean, redisStore } from 'tallyring/redis';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { fallenCounters, member, outlastClockError, publishOnlyOnFlush } from '../fleet/support.js';
import { findProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';
import { startProxy } from './proxy.js';

const program = findProgram('redis-server');

describe.skipIf(!program).each(Object.keys(CLIENTS))('with %s', (clientName) => {
  let redis;
  let proxy;
  let client;
  let admin;

  async function connect(name, port) {
    const connection = await CLIENTS[name](port);
    onTestFinished(connection.close);
    return connection.client;
  }

  beforeEach(async () => {
    redis = await startRedis(program);
    onTestFinished(() => redis.stop());
    proxy = await startProxy(redis.port);
    client = await connect(clientName, proxy.port);
    admin = await connect('ioredis', redis.port);
  });

  const join = (options) => member(redisStore(client, { name: 'shop' }), undefined, options);
  const flushed = ({ fleet }) =>
    vi.waitFor(() => fleet.flush(), { timeout: 30_000, interval: 100 });

  async function expectExact(total, members) {
    await outlastClockError();
    for (let round = 0; round < 2; round++) for (const each of members) await flushed(each);
    for (const { fleet } of members) {
      const snapshot = await fleet.snapshot();
      const counts = [snapshot.counts().total, snapshot.counts().hour, snapshot.stats('1h').count];
      expect([...counts, snapshot.series()[0].count]).toEqual([total, total, total, total]);
    }
  }

  test('a member sends one command an interval', async () => {
    publishOnlyOnFlush();
    const { fleet, serve } = await join();
    await fleet.flush();
    for (const requests of [0, 1, 100_000]) {
      serve(requests);
      proxy.scripts = 0;
      await fleet.flush();
      expect(proxy.scripts).toBe(1);
    }
  });

  test('a record whose reply was lost is counted once', async () => {
    publishOnlyOnFlush();
    const only = await join();
    await only.fleet.flush();
    for (let loss = 0; loss < 3; loss++) {
      only.serve(10);
      proxy.repliesToLose = 1;
      await flushed(only);
      expect(proxy.repliesToLose).toBe(0);
    }
    await expectExact(30, [only, await join()]);
  });

  test('scripts that were flushed are sent again', async () => {
    const [only, mean] = [await join(), redisRunningMean(client)];
    for (let count = 1; count <= 3; count++) {
      await admin.script('FLUSH');
      only.serve(1);
      await Promise.all([mean.add(1), mean.add(3), only.fleet.flush()]);
      expect(await mean.read()).toEqual({ count: 2 * count, mean: 2 });
    }
    await expectExact(3, [only]);
    expect(only.errors).toEqual([]);
    await only.fleet.close();
  });

  test('when Redis comes back empty, members restore it and no counter falls', async () => {
    publishOnlyOnFlush();
    const [first, second, dead] = [await join(), await join(), await join()];
    for (const { serve, fleet } of [first, second, dead]) {
      serve(10);
      await fleet.flush();
    }
    await dead.fleet.close();
    const highest = new Map();
    fallenCounters(await first.fleet.snapshot(), highest);
    await admin.flushall();
    second.serve(1);
    expect(fallenCounters(await first.fleet.snapshot(), highest)).toEqual([]);
    for (const { fleet } of [first, second]) await fleet.flush();
    const snapshot = await (await join()).fleet.snapshot();
    expect(fallenCounters(snapshot, highest)).toEqual([]);
    expect(snapshot.counts().total).toBe(31);
  });

  // Real time, because the client's own reconnecting and queueing are under test.
  test('Redis down for 30 s and restarted empty', async () => {
    const members = [await join({ interval: '100ms' }), await join({ interval: '100ms' })];
    const calls = ['evalsha', 'evalSha'].filter((name) => name in client);
    let served = 0;
    const serveEach = () => {
      for (const { serve } of members) serve(100);
      served += 200;
    };
    serveEach();
    await expectExact(served, members);

    await redis.stop();
    const sent = vi.spyOn(client, calls[0]);
    const traffic = setInterval(serveEach, 10);
    expect((await members[0].counts()).total).toBe(200);
    await new Promise((resolve) => setTimeout(resolve, 30_000));
    clearInterval(traffic);
    // Of 600 intervals. Whatever is sent may be waiting in the client's queue.
    const settled = sent.mock.settledResults.filter(({ type }) => type !== 'incomplete');
    expect(sent.mock.calls.length - settled.length).toBeLessThan(12);
    for (const { errors } of members) expect(errors[0]).toMatch(/store .*shop.* failed/);

    redis = await startRedis(program, { port: redis.port });
    await expectExact(served, members);
    for (const { fleet } of members) await fleet.close();
  }, 120_000);

  test('a full Redis is reported, and nothing is lost once it has room', async () => {
    publishOnlyOnFlush();
    const only = await join();
    await admin.config('SET', 'maxmemory', 1);
    only.serve(5);
    await expect(only.fleet.flush()).rejects.toThrow('OOM');
    expect((await only.fleet.snapshot()).health().reason).toMatch(/cannot publish: .*OOM/);
    await admin.config('SET', 'maxmemory', 0);
    await expectExact(5, [only]);
  });

  test('a value takes one round trip, and counts once when replies are lost', async () => {
    const mean = redisRunningMean(client);
    await mean.add(77);
    proxy.scripts = 0;
    expect(await mean.add(11)).toBe(44);
    expect(proxy.scripts).toBe(1);

    proxy.repliesToLose = 1;
    expect(await Promise.all([mean.add(11), mean.add(11)])).toEqual([33, 27.5]);
    expect(proxy.scripts).toBeGreaterThan(3);
    expect(await mean.read()).toEqual({ count: 4, mean: 27.5 });
  });

  test('a mean whose key has gone starts fresh, and one that fails crashes nothing', async () => {
    const mean = redisRunningMean(client);
    await mean.add(77);
    await admin.del('tallyring:v1:{default}:means');
    expect(await mean.add(11)).toBe(11);

    await admin.set('tallyring:v1:{default}:means', 'mine');
    mean.add(1);
    await expect(mean.add(1)).rejects.toThrow('WRONGTYPE');
    expect(await mean.health()).toMatchObject({ keys: null, failed: 2 });
    await admin.del('tallyring:v1:{default}:means');
    expect(await mean.health()).toEqual({ keys: 0, dropped: 0, overflowed: 0, failed: 2 });
  });

  test('past maxKeys new keys are refused, and old ones go on', async () => {
    const mean = redisRunningMean(client, { maxKeys: 1 });
    expect([await mean.add(1, 'a'), await mean.add(1, 'b'), await mean.add(3, 'a')]).toEqual([
      1,
      null,
      2,
    ]);
    expect(await mean.health()).toMatchObject({ keys: 1, overflowed: 1 });

    const store = redisDeltaStore(client, { maxKeys: 1 });
    for (const value of [1, 2]) await store.set('a', 'pulses', { value, ts: 0 });
    await expect(store.set('b', 'pulses', { value: 1, ts: 0 })).rejects.toThrow('maxKeys is 1');
    expect(await store.get('a', 'pulses')).toEqual({ value: 2, ts: 0 });
  });

  test('a name stays text in its key, and a bad argument is refused by name', async () => {
    for (const name of ['a}:b {é*', ' shop ', 'shop']) {
      await (await member(redisStore(client, { name }))).fleet.close();
    }
    expect((await admin.keys('*:3')).sort()).toEqual([
      'tallyring:v1:{a%7D%3Ab%20%7B%C3%A9*}:fleet:3',
      'tallyring:v1:{shop}:fleet:3',
    ]);
    expect(() => redisStore(client)).toThrow(/^name must be/);
    expect(() => redisStore(client, { nam: 'shop' })).toThrow(/one of name; got 'nam'/);
    expect(() => redisRunningMean('redis://:secret@127.0.0.1')).toThrow(
      /^client must be an ioredis or node-redis client; got 'string'$/,
    );
  });
});
