import { createDelta } from 'tallyring/aggregates';
import { redisDeltaStore, redisRunningMean, redisWindowStore } from 'tallyring/redis';
import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from 'vitest';
import { startProxy } from '../redis/proxy.js';
import { DAY, manualClock } from '../support/clock.js';
import { findProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';

const program = findProgram('redis-server');
const USAGE = { name: 'usage', size: '1h' };
const CONFIG = { inputValueKey: 'total', outputValueKey: 'used', useCache: false };

describe.skipIf(!program)('aggregates on a Redis that fails', () => {
  let redis;
  let admin;

  async function connect(clientName = 'ioredis', port = redis.port) {
    const { client, close } = await CLIENTS[clientName](port);
    onTestFinished(close);
    return client;
  }

  beforeAll(async () => {
    redis = await startRedis(program);
  });
  afterAll(() => redis.stop());
  beforeEach(async () => {
    admin = await connect();
    await admin.config('SET', 'maxmemory', 0, 'maxmemory-policy', 'noeviction');
    await admin.config('RESETSTAT');
    await admin.flushall();
  });

  async function open({ client = admin, settings, ...options } = {}) {
    const errors = [];
    const clock = 'clock' in options ? options.clock : manualClock();
    const onError = (error) => errors.push(error.message);
    const store = redisWindowStore(client, { name: 'shop', clock, onError, ...options });
    const usage = await store.create({ ...USAGE, ...settings });
    const write = (value, key) => usage.write({ ts: (clock ?? Date.now)(), key, value });
    const total = async () => (await usage.read()).reduce((sum, row) => sum + row.sum, 0);
    return { store, usage, clock, errors, write, total };
  }

  /** Makes Redis evict every key, as memory pressure does. */
  async function evictAll() {
    await admin.config('SET', 'maxmemory-policy', 'allkeys-lru', 'maxmemory', 1);
    await vi.waitUntil(async () => (await admin.dbsize()) === 0, { timeout: 15_000 });
    await admin.config('SET', 'maxmemory', '100mb');
  }

  describe('windows', () => {
    test('writes are sent without a flush, in one command', async () => {
      const proxy = await startProxy(redis.port);
      const [writer, reader] = [
        await open({ client: await connect('ioredis', proxy.port) }),
        await open(),
      ];
      await writer.total();
      proxy.scripts = 0;
      for (let i = 0; i < 10_000; i++) writer.write(1, i % 100);
      expect(writer.usage.health().pending).toBe(10_000);
      await expect.poll(reader.total).toBe(10_000);
      expect(proxy.scripts).toBe(1);
    });

    test.each(Object.keys(CLIENTS))(
      'a batch whose reply is lost counts once, with %s',
      async (name) => {
        const proxy = await startProxy(redis.port);
        const { usage, write, total } = await open({ client: await connect(name, proxy.port) });
        for (let round = 1; round <= 2; round++) {
          for (let key = 0; key < 600; key++) write(1, key);
          proxy.repliesToLose = 1;
          await Promise.all([usage.flush(), usage.flush()]);
          expect([proxy.repliesToLose, await total()]).toEqual([0, 600 * round]);
        }
      },
    );

    test('while Redis is frozen the backlog is bounded, and all that was accepted arrives', async () => {
      const client = await connect();
      const { store, usage, write } = await open({ client, maxPending: 3, timeout: '300ms' });
      const sent = vi.spyOn(client, 'evalsha');
      redis.child.kill('SIGSTOP');
      onTestFinished(() => redis.child.kill('SIGCONT'));
      const accepted = ['a', 'b', 'c', 'd', 'a'].map((key) => write(1, key) !== null);
      expect(accepted).toEqual([true, true, true, false, true]);
      await expect(usage.flush()).rejects.toThrow('did not answer within 300 ms');
      await Promise.allSettled(Array.from({ length: 8 }, () => store.names()));
      sent.mockClear();
      await expect(store.close()).rejects.toThrow('timeout');
      expect(sent).not.toHaveBeenCalled();
      expect(usage.health()).toMatchObject({ pending: 4, overflowed: 1 });

      redis.child.kill('SIGCONT');
      await vi.waitFor(() => store.close(), { timeout: 15_000 });
      expect(await (await open()).total()).toBe(4);
      expect(write(1)).toBeNull();
      expect(usage.health()).toMatchObject({ pending: 0, dropped: 1 });
    });

    test('a full Redis is reported, and nothing is lost once it has room', async () => {
      const { usage, write, total, errors } = await open();
      await admin.config('SET', 'maxmemory', 1);
      write(5);
      await expect(usage.flush()).rejects.toThrow('OOM');
      await expect.poll(() => errors).toEqual([expect.stringMatching(/keeps trying: .*OOM/)]);
      await admin.config('SET', 'maxmemory', 0);
      expect(await total()).toBe(5);
    });

    test('a batch that fails part-way is not run twice, and says so', async () => {
      const { usage, write, total } = await open();
      write(1, 'a');
      await usage.flush();
      await admin.acl('SETUSER', 'default', '-zscore');
      onTestFinished(() => admin.acl('SETUSER', 'default', '+@all'));
      write(1, 'a');
      write(1, 'b');
      await expect(usage.flush()).rejects.toThrow(/zscore/i);
      await expect(usage.flush()).rejects.toThrow('part-way');
      expect(await total()).toBe(2);
    });

    test("what other writers' keys leave no room for is counted, and the limit can be raised", async () => {
      const settings = { maxKeys: 1 };
      const [first, second] = [await open({ settings }), await open({ settings })];
      first.write(1, 'a');
      await first.usage.flush();
      expect(first.write(1, 'b')).toBeNull();
      second.write(1, 'b');
      await expect(second.usage.flush()).rejects.toThrow('for 1 events: maxKeys is 1');
      second.write(1, 'a');
      await second.usage.flush();
      expect(second.usage.health()).toMatchObject({ keys: 1, overflowed: 1 });

      await open({ settings: { maxKeys: 2 } });
      const reopened = await second.store.get('usage');
      reopened.write({ ts: second.clock.now, key: 'b' });
      await reopened.flush();
      expect(await first.total()).toBe(3);
    });

    test('without onError, a warning of one kind does not silence one of another', async () => {
      const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
      onTestFinished(() => warning.mockRestore());
      const settings = { maxKeys: 1 };
      const [first, second] = [
        await open({ settings }),
        await open({ settings, onError: undefined }),
      ];
      first.write(1, 'a');
      await first.usage.flush();
      for (const events of [1, 2]) {
        for (let event = 0; event < events; event++) second.write(1, 'b');
        await expect(second.usage.flush()).rejects.toThrow('no room');
      }
      await admin.flushall();
      await second.total();
      expect(warning.mock.calls.map(([message]) => message)).toEqual([
        expect.stringContaining('no room'),
        expect.stringContaining('lost'),
      ]);
    });

    test('an event that another writer has made late is counted as late', async () => {
      const [slow, fast] = [await open(), await open()];
      fast.clock.now += 3 * DAY;
      fast.write(1);
      await fast.usage.flush();
      slow.write(5);
      slow.clock.now = fast.clock.now;
      expect(await slow.total()).toBe(1);
      expect(slow.usage.health().late).toBe(1);
    });

    test("a host whose clock stays a year ahead deletes and blocks nobody's events", async () => {
      const [right, wrong] = [await open({ clock: undefined }), await open({ clock: undefined })];
      right.write(1);
      await right.usage.flush();
      const now = vi.spyOn(Date, 'now');
      for (let minute = 0; minute < 90; minute++) {
        now.mockReturnValue(performance.timeOrigin + 365 * DAY + minute * 60_000);
        wrong.write(0);
      }
      await wrong.usage.flush();
      now.mockRestore();
      right.write(2);
      expect([await right.total(), right.usage.health().late]).toEqual([3, 0]);
    });

    test('old windows and keys leave Redis, and so does a deleted collection', async () => {
      const { store, usage, clock, write } = await open({
        settings: { size: '1s', expiration: '20m' },
      });
      for (let second = 0; second < 1200; second++, clock.now += 1000) write(1, second);
      await usage.flush();
      expect(await admin.dbsize()).toBe(1205);
      for (let minute = 0; minute < 30; minute++, clock.now += 60_000) write(1);
      await usage.flush();
      expect(await admin.dbsize()).toBe(21 + 5);
      expect(await admin.zcard('tallyring:v1:{shop}:windows:usage:keys')).toBe(1);

      const other = await open({ settings: { size: '1s', expiration: '20m' }, clock });
      other.write(1);
      await store.delete('usage');
      await expect(other.usage.flush()).rejects.toThrow("'usage' was deleted");
      expect([write(1), other.write(1), other.usage.health().dropped]).toEqual([null, null, 2]);
      for (const key of await admin.keys('*')) expect(await admin.ttl(key), key).toBeGreaterThan(0);
    });

    test('the same settings open a collection, and others are named', async () => {
      const settings = { size: 'day', timeZone: 'Asia/Kolkata' };
      const { store, usage } = await open({ settings });
      const create = (other) => store.create({ ...USAGE, ...settings, ...other });
      expect(await create({ timeZone: 'asia/calcutta', expiration: '2d' })).toBe(usage);
      await expect(create({ timeZone: 'Asia/Tokyo', expiration: '3d' })).rejects.toThrow(
        /^'usage' exists with other settings: timeZone is 'Asia\/\w+', not 'Asia\/Tokyo'; expiration is 172800000 ms, not 259200000 ms$/,
      );
      expect(() => redisWindowStore(admin, { timeout: 0 })).toThrow('timeout must be');
    });

    test('an eviction is reported to every writer, and writing goes on', async () => {
      const writers = [await open(), await open()];
      writers[0].write(1);
      await writers[0].usage.flush();
      await evictAll();
      for (const { usage, write } of writers) {
        write(2);
        await expect(usage.flush()).rejects.toThrow(/evicted.*maxmemory-policy/);
        expect(usage.health().losses).toBe(1);
      }
      const { total, errors } = await open();
      expect(await total()).toBe(4);
      await expect.poll(() => errors).toEqual([expect.stringContaining('allkeys-lru')]);

      await admin.del(await admin.keys('*:pane:*'));
      await expect(total()).rejects.toThrow("evicted the events of 'usage' at 2026-01-01");
    });
  });

  describe('baselines', () => {
    const post = (delta, total, originator = 'a') =>
      delta.process({ originator, data: { total } }).then(({ data, error }) => error ?? data.used);
    const start = () => createDelta(CONFIG, { store: redisDeltaStore(admin) });

    test.each([
      ['the same process', (delta) => delta],
      ['a new process', start],
    ])('after an eviction, %s fails once for each originator', async (_, restart) => {
      const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
      onTestFinished(() => warning.mockRestore());
      const before = start();
      for (const originator of ['a', 'b']) await post(before, 1_000_005, originator);
      await evictAll();
      const delta = restart(before);
      for (const originator of ['a', 'b']) {
        expect(await post(delta, 1_000_010, originator)).toMatch(/evicted.*maxmemory-policy/);
        expect(await post(delta, 1_000_015, originator)).toBe(5);
      }
    });

    test('a policy that may evict is a warning from the start', async () => {
      const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
      onTestFinished(() => warning.mockRestore());
      await admin.config('SET', 'maxmemory-policy', 'allkeys-lfu', 'maxmemory', '100mb');
      expect([await post(start(), 5), await redisRunningMean(admin).add(1)]).toEqual([5, 1]);
      await expect
        .poll(() => warning.mock.calls.join())
        .toMatch(/readings under allkeys-lfu.*means/);
    });
  });
});

test("a running mean's health answers while Redis does not, and queues one command", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const frozen = { evalsha: vi.fn(() => new Promise(() => {})) };
  const mean = redisRunningMean(frozen);
  for (let call = 0; call < 3; call++) {
    const health = mean.health();
    await vi.advanceTimersByTimeAsync(2000);
    expect(await health).toMatchObject({ keys: null });
  }
  expect(frozen.evalsha).toHaveBeenCalledOnce();
});
