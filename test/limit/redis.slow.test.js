import { randomUUID } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { redisLimiter } from 'tallyring/redis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startProxy } from '../redis/proxy.js';
import { findProgram } from '../support/programs.js';
import { CLIENTS, startRedis } from '../support/redis.js';
import { describeOn, SERVERS } from '../support/redis-suites.js';
import { checkSeeds } from './model.js';
import { captureWarnings, countAllowed, limiterSuite, takeMany } from './suite.js';

const redisServer = findProgram('redis-server');
const HOURLY = { limit: 5, window: '1h' };
const NEVER_SET = new Int32Array(new SharedArrayBuffer(4));

/** The timeout is long so that a loaded machine does not bring in the fallback. */
const limiterOn = (client, options) =>
  redisLimiter(client, options && { name: randomUUID(), timeout: '20s', ...options });

for (const serverName of Object.keys(SERVERS)) {
  describeOn(serverName, Object.keys(CLIENTS), (getClient) =>
    limiterSuite((options) => limiterOn(getClient(), options)),
  );
}

describe.skipIf(!redisServer)('on one Redis', () => {
  let server;
  let admin;
  beforeAll(async () => {
    server = await startRedis(redisServer);
    admin = (await CLIENTS.ioredis(server.port)).client;
  });
  afterAll(() => {
    admin.disconnect();
    return server.stop();
  });

  async function connect(clientName, port = server.port) {
    const { client, close } = await CLIENTS[clientName](port);
    onTestFinished(close);
    return client;
  }

  /** A client of the real server that counts its scripts. */
  function counted() {
    return {
      evalsha: vi.fn((...args) => admin.evalsha(...args)),
      eval: (...args) => admin.eval(...args),
    };
  }

  test.each(['refuse', 'share'])(
    "every answer agrees with an exact log, under '%s'",
    async (whenFull) => {
      captureWarnings();
      // The real script in the real server, but with the test's time in place of TIME, and no expiry.
      let time;
      let sha;
      const now = vi.spyOn(performance, 'now');
      onTestFinished(() => now.mockRestore());
      const client = {
        evalsha: (_, ...args) =>
          sha ? admin.evalsha(sha, ...args, time()) : Promise.reject(new Error('NOSCRIPT')),
        async eval(source, ...args) {
          const timed = source
            .replace("redis.call('TIME')", '{ 0, ARGV[5] * 1000 }')
            .replaceAll(/, 'PX', [^)]+/g, '');
          sha = await admin.script('LOAD', timed);
          return client.evalsha(sha, ...args);
        },
      };
      function create(options, clock) {
        time = clock;
        now.mockImplementation(clock);
        return limiterOn(client, options);
      }
      expect(
        await checkSeeds(create, 100, 116, { steps: 250, slackMs: 1, whenFull }),
      ).toBeGreaterThan(20);
    },
  );

  test("it goes by Redis's clock, whatever the host's says", async () => {
    const name = randomUUID();
    const limiters = [-7_200_000, 0, 7_200_000].map((skew) => {
      const spy = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + skew);
      const limiter = limiterOn(admin, { ...HOURLY, name, clock: () => Date.now() + skew });
      spy.mockRestore();
      return limiter;
    });
    const admitted = [];
    for (const limiter of limiters) admitted.push(await takeMany(limiter, 'acme', 3));
    expect(admitted).toEqual([3, 2, 0]);
  });

  test('the calls of a tick go out together in two scripts, and a known refusal needs none', async () => {
    const client = counted();
    const limiter = limiterOn(client, HOURLY);
    // Holds this process's time still, so that the refusal cannot grow old on a loaded machine.
    const now = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
    onTestFinished(() => now.mockRestore());
    const keys = Array.from({ length: 200 }, (_, index) => index % 10);
    expect(await countAllowed(keys.map((key) => limiter.take(key)))).toBe(50);
    const refusal = await limiter.take(3);
    expect(refusal).toMatchObject({ allowed: false, remaining: 0 });
    now.mockReturnValue(performance.now() + 500.5);
    expect(await limiter.take(3)).toMatchObject({ retryAfterMs: refusal.retryAfterMs - 500 });
    expect(client.evalsha).toHaveBeenCalledTimes(2);
    expect(await limiter.take(3, { limit: 6 })).toMatchObject({ allowed: true });
  });

  test('a reset reaches a process that has been refusing the key by itself', async () => {
    const options = { ...HOURLY, name: randomUUID() };
    const limiter = limiterOn(admin, options);
    await takeMany(limiter, 'acme', 6);
    await limiterOn(admin, options).reset('acme');
    await expect.poll(() => limiter.take('acme')).toMatchObject({ allowed: true, remaining: 4 });
  });

  test("keys expire, and hold no client's key", async () => {
    await limiterOn(admin, { name: 'expiry', limit: 5, window: '1m', timeout: '5s' }).take(
      'secret',
    );
    const keys = (await admin.keys('*{expiry}*')).sort();
    expect(keys.map((key) => key.replace('tallyring:v1:{expiry}:limit:', ''))).toEqual([
      '60000:K7gNU3sdo-OL0wNhqoVWhr',
      '60000:keys',
      '60000:processes',
      expect.stringMatching(/^receipt:/),
    ]);
    for (const key of keys) {
      expect(await admin.pttl(key)).toSatisfy((ms) => ms > 0 && ms <= 62_001);
    }
  });

  test('a process that has had no call is counted, and knows its share', async () => {
    captureWarnings();
    const options = { limit: 90, window: '1h', name: 'idle', timeout: '500ms' };
    const clients = [counted(), counted(), counted()];
    const [limiter] = clients.map((client) => limiterOn(client, options));
    await expect.poll(() => clients[0].evalsha.mock.settledResults.at(-1)?.value[3]).toBe(3);
    clients[0].evalsha.mockRejectedValue(new Error('down'));
    expect(await takeMany(limiter, 'acme', 90)).toBe(30);
  });

  test('limiters without a name count apart, and the first of each window keeps its keys', async () => {
    const [one, other] = [await connect('ioredis'), await connect('ioredis')];
    const options = { ...HOURLY, timeout: '20s' };
    const make = (client, window = '1h') => redisLimiter(client, { ...options, window });
    const limiters = [make(one), make(one), redisLimiter(other, options), make(one, '2h')];
    for (const limiter of limiters) expect(await takeMany(limiter, 'acme', 9)).toBe(5);
    for (const window of ['1h', '2h']) {
      const named = limiterOn(admin, { ...HOURLY, window, name: 'default' });
      expect(await named.peek('acme')).toMatchObject({ count: 5 });
    }
    // As in a handler that makes its limiter for each request.
    expect(await takeMany(make(one), 'acme', 9)).toBe(0);
  });

  test('a new limit or a further policy keeps what a key has used', async () => {
    const name = randomUUID();
    await takeMany(limiterOn(admin, { ...HOURLY, name }), 'acme', 5);
    const policies = { hourly: { limit: 7, window: '1h' }, daily: { limit: 50, window: '1d' } };
    expect(await takeMany(limiterOn(admin, { policies, name }), 'acme', 5)).toBe(2);
  });

  describe.each(Object.keys(CLIENTS))('with %s', (clientName) => {
    test('a script flush loses nothing', async () => {
      const limiter = limiterOn(await connect(clientName), HOURLY);
      expect(await takeMany(limiter, 'acme', 3)).toBe(3);
      await admin.script('FLUSH');
      expect(await takeMany(limiter, 'acme', 3)).toBe(2);
      expect((await limiter.health()).fallback).toEqual({ active: false, decisions: 0 });
    });

    test('a call whose reply is lost counts once', async () => {
      const proxy = await startProxy(server.port);
      const limiter = limiterOn(await connect(clientName, proxy.port), HOURLY);
      await limiter.take('acme');
      proxy.repliesToLose = 1;
      expect(await limiter.take('acme')).toMatchObject({ allowed: true, remaining: 3 });
      expect(proxy.repliesToLose).toBe(0);
      expect(await limiter.peek('acme')).toMatchObject({ count: 2 });
      expect((await limiter.health()).fallback.decisions).toBe(0);
    });

    test('a call whose reply is lost is not counted again once its receipt has expired', async () => {
      captureWarnings();
      const [client, name] = [await connect(clientName), randomUUID()];
      await limiterOn(client, { ...HOURLY, name }).take('acme');
      const method = 'evalsha' in client ? 'evalsha' : 'evalSha';
      const send = vi.fn((...command) => client[method](...command));
      send.mockImplementationOnce(async (...command) => {
        await client[method](...command);
        await admin.del(await admin.keys(`*{${name}}:limit:receipt:*`));
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1700);
        throw new Error('The reply was lost');
      });
      await limiterOn({ [method]: send }, { ...HOURLY, name, timeout: '300ms' }).take('acme');
      expect(await limiterOn(admin, { ...HOURLY, name }).peek('acme')).toMatchObject({ count: 2 });
    });

    test('a freeze is decided by the fallback, and Redis is told afterwards what the local one admitted', async () => {
      const warnings = captureWarnings();
      const client = await connect(clientName);
      const limiters = ['local', 'allow', 'refuse'].map((fallback) =>
        limiterOn(client, { ...HOURLY, timeout: '500ms', fallback }),
      );
      const each = (call) => Promise.all(limiters.map(call));
      expect(await each((limiter) => takeMany(limiter, 'acme', 2))).toEqual([2, 2, 2]);

      server.child.kill('SIGSTOP');
      onTestFinished(() => server.child.kill('SIGCONT'));
      expect(await each((limiter) => takeMany(limiter, 'acme', 2000))).toEqual([3, 2000, 0]);
      // Later calls are decided before the event loop turns.
      const turn = new Promise((resolve) => setImmediate(resolve, 'waited'));
      expect(await Promise.race([limiters[0].take('new'), turn])).toMatchObject({ allowed: true });
      expect(await limiters[2].health()).toMatchObject({
        keys: null,
        fallback: { active: true, decisions: 2000 },
      });
      await expect(limiters[0].reset('other')).rejects.toThrow('not reset');
      expect(warnings()).toEqual(Array(3).fill(expect.stringContaining('no answer in 500 ms')));

      server.child.kill('SIGCONT');
      await expect.poll(() => each(async (one) => (await one.health()).keys)).toEqual([2, 1, 1]);
      expect(await each(async (limiter) => (await limiter.peek('acme')).count)).toEqual([5, 2, 2]);
    });

    test.each([
      ['a slow answer', () => admin.client('PAUSE', 300)],
      ['a long turn', () => setImmediate(() => Atomics.wait(NEVER_SET, 0, 0, 300))],
    ])('after %s, a call that the fallback decided counts once', async (_, delayNextCall) => {
      captureWarnings();
      const limiter = limiterOn(await connect(clientName), { ...HOURLY, timeout: '600ms' });
      await limiter.take('acme');
      await delayNextCall();
      await takeMany(limiter, 'other', 25);
      server.child.kill('SIGSTOP');
      onTestFinished(() => server.child.kill('SIGCONT'));
      await limiter.take('acme');
      server.child.kill('SIGCONT');
      await expect.poll(() => limiter.health()).toMatchObject({ fallback: { active: false } });
      expect(await limiter.peek('acme')).toMatchObject({ count: 2 });
    });

    test('eight processes keep a nearly used quota through a pause, and Redis is told', async () => {
      captureWarnings();
      const options = { limit: 1000, window: '1d', name: randomUUID(), timeout: '500ms' };
      const client = await connect(clientName);
      const limiters = Array.from({ length: 8 }, () => limiterOn(client, options));
      for (let call = 0; call < 999; call++) await limiters[call % 8].take('acme');
      const inAll = async (key) =>
        (await Promise.all(limiters.map((one) => takeMany(one, key, 1000)))).reduce(
          (a, b) => a + b,
        );

      server.child.kill('SIGSTOP');
      onTestFinished(() => server.child.kill('SIGCONT'));
      expect([await inAll('acme'), await inAll('unseen')]).toEqual([8, 1000]);
      server.child.kill('SIGCONT');
      const observer = limiterOn(admin, options);
      await expect.poll(() => observer.peek('acme')).toMatchObject({ count: 1007 });
      await expect.poll(() => observer.peek('unseen')).toMatchObject({ count: 1000 });
    });

    test('what is settled during a pause counts at once, and in Redis afterwards', async () => {
      captureWarnings();
      const options = { limit: 100, window: '1d', name: randomUUID(), timeout: '500ms' };
      const limiter = limiterOn(await connect(clientName), options);
      const before = await limiter.take('acme', { cost: 60 });
      server.child.kill('SIGSTOP');
      onTestFinished(() => server.child.kill('SIGCONT'));
      const during = await limiter.take('acme', { cost: 40 });
      await limiter.settle('acme', before, 10);
      await limiter.settle('acme', during, 45);
      expect(await limiter.peek('acme')).toMatchObject({ count: 55 });
      server.child.kill('SIGCONT');
      const observer = limiterOn(admin, options);
      await expect.poll(() => observer.peek('acme')).toMatchObject({ count: 55 });
    });

    test("a stall of this process's event loop is not taken for an outage", async () => {
      const limiter = limiterOn(await connect(clientName), { ...HOURLY, timeout: '300ms' });
      const decision = limiter.take('acme');
      await new Promise(setImmediate);
      Atomics.wait(NEVER_SET, 0, 0, 600);
      await decision;
      expect(await limiter.health()).toMatchObject({ keys: 1, fallback: { decisions: 0 } });
    });
  });

  describe.each([
    ['ran', true],
    ['never arrived', false],
  ])('when the batch that began an outage %s', (_, runs) => {
    /** Gives the key's count in Redis after `act` has met an outage, and the limiter has returned. */
    async function countAfter(act, options) {
      captureWarnings();
      const client = counted();
      const settings = { limit: 100, window: '1h', name: randomUUID(), ...options };
      const limiter = limiterOn(client, { ...settings, timeout: '500ms' });
      const decision = await limiter.take('acme', { cost: 30 });
      let deadline;
      client.evalsha.mockImplementation(async (...args) => {
        const isFirst = deadline === undefined;
        // A heartbeat.
        if (isFirst && args.at(-1).startsWith('[0,')) return admin.evalsha(...args);
        deadline ??= Number(args.at(-3));
        if (isFirst && runs) await admin.evalsha(...args);
        throw new Error('The connection is lost');
      });
      await act(limiter, decision);
      expect(await limiter.health()).toMatchObject({ fallback: { active: true } });
      // Until then, the limiter cannot know that the batch will never run.
      await expect.poll(() => Date.now()).toBeGreaterThan(deadline + 100);
      client.evalsha.mockImplementation((...args) => admin.evalsha(...args));
      await expect.poll(() => limiter.health()).toMatchObject({ fallback: { active: false } });
      // Through the same limiter, so that all that it owes Redis goes first.
      return (await limiter.peek('acme')).count;
    }
    const take = (limiter) => limiter.take('acme', { cost: 5 });

    test.each([
      ['a call that the fallback admitted counts once', take, 35],
      ['a call that the fallback refused counts nothing', take, 30, { fallback: 'refuse' }],
      ['a refund counts once', (limiter, decision) => limiter.settle('acme', decision, 20), 20],
      [
        'an extra cost counts once',
        (limiter, decision) => limiter.settle('acme', decision, 40),
        40,
      ],
    ])('%s', async (_name, act, count, options) => {
      expect(await countAfter(act, options)).toBe(count);
    });
  });

  describe('a receipt', () => {
    /** The times that the limiter's receipts have left, of those with more than half an hour. */
    async function lasting(name) {
      const keys = await admin.keys(`*{${name}}:limit:receipt:*`);
      const times = await Promise.all(keys.map((key) => admin.pttl(key)));
      return times.filter((ms) => ms > 1_800_000);
    }

    test('lasts as long as its cost while its reply is lost, and briefly once it is read', async () => {
      captureWarnings();
      const [client, name] = [counted(), randomUUID()];
      const limiter = limiterOn(client, { ...HOURLY, name });
      await limiter.peek('acme');
      client.evalsha.mockImplementation(async (...args) => {
        await admin.evalsha(...args);
        throw new Error('The reply was lost');
      });
      await limiter.take('acme');
      expect(await lasting(name)).toEqual([expect.toSatisfy((ms) => ms > 3_590_000)]);
      client.evalsha.mockImplementation((...args) => admin.evalsha(...args));
      await expect.poll(() => limiter.health()).toMatchObject({ fallback: { active: false } });
      await expect.poll(() => limiter.peek('acme')).toMatchObject({ count: 1 });
      await limiter.peek('acme');
      expect(await lasting(name)).toEqual([]);
    });

    test('does not last for each batch of a burst', async () => {
      const name = randomUUID();
      const limiter = limiterOn(admin, { limit: 5000, window: '1h', name });
      await Promise.all(Array.from({ length: 900 }, () => limiter.take('acme')));
      expect((await lasting(name)).length).toBeGreaterThan(1);
      await limiter.take('acme');
      expect(await lasting(name)).toHaveLength(1);
    });
  });

  test('a failed batch that arrives after the limiter has returned counts once', async () => {
    captureWarnings();
    const client = counted();
    const limiter = limiterOn(client, { ...HOURLY, timeout: '2s' });
    await limiter.take('acme');
    let batch;
    client.evalsha.mockImplementation((...args) => {
      if (args.at(-1).startsWith('[0,')) return admin.evalsha(...args);
      batch = args;
      return Promise.reject(new Error('The connection is lost'));
    });
    await limiter.take('acme');
    client.evalsha.mockImplementation((...args) => admin.evalsha(...args));
    await expect.poll(() => limiter.health()).toMatchObject({ fallback: { active: false } });
    await admin.evalsha(...batch);
    expect(await limiter.peek('acme')).toMatchObject({ count: 3 });
    await expect.poll(() => limiter.peek('acme')).toMatchObject({ count: 2 });
  });

  test('a Redis that is out of memory brings in the fallback, until it has room', async () => {
    const warnings = captureWarnings();
    const limiter = limiterOn(admin, HOURLY);
    await admin.config('SET', 'maxmemory', '1');
    onTestFinished(() => admin.config('SET', 'maxmemory', '0'));
    expect(await takeMany(limiter, 'acme', 9)).toBe(5);
    expect(warnings()).toEqual([expect.stringContaining('OOM')]);
    await admin.config('SET', 'maxmemory', '0');
    await expect.poll(() => limiter.health()).toMatchObject({ fallback: { active: false } });
  });
});

test('a bad option of its own names itself', () => {
  const client = { evalsha() {} };
  expect(() => redisLimiter('redis://localhost', HOURLY)).toThrow('client must be');
  for (const [name, value] of Object.entries({ name: ' ', timeout: 0, fallback: 'open' })) {
    expect(() => redisLimiter(client, { ...HOURLY, [name]: value })).toThrow(`${name} must be`);
  }
});
