// What `limitRequests` does alike in every framework.
import { connect } from 'node:net';
import { addressKey, createLimiter } from 'tallyring/limit';
import { redisLimiter } from 'tallyring/redis';
import { describe, expect, test, vi } from 'vitest';
import { listen } from '../http/support/client.js';
import { manualClock } from '../support/clock.js';
import { readingOf } from '../support/collector.js';
import { FRAMEWORKS } from './frameworks.js';
import { captureWarnings } from './suite.js';

const perMinute = (limit, clock = manualClock()) => createLimiter({ limit, window: '1m', clock });
const LEGACY = ['x-ratelimit-limit', 'x-ratelimit-remaining', 'x-ratelimit-reset'];
const failingRedis = { evalsha: () => Promise.reject(new Error('down')) };

function fail() {
  throw new Error('no user');
}

describe.each(Object.entries(FRAMEWORKS))('%s', (_, framework) => {
  const header = (name) => (request) => framework.header(request, name);

  async function serve(limits, settings) {
    const handle = vi.fn(() => 'ok');
    const server = await framework.build(limits, handle, settings);
    const { send } = await listen(server);
    const get = (headers) => send('/', { headers });
    async function statuses(...requests) {
      const seen = [];
      for (const headers of requests) seen.push((await get(headers)).status);
      return seen;
    }
    return { get, statuses, handle, server };
  }

  test('it refuses with 429, and a client that waits for Retry-After is served', async () => {
    const clock = manualClock();
    const policies = { burst: { limit: 2, window: 500 }, 'a "day"': { limit: 9, window: '1d' } };
    const { get, handle } = await serve([[createLimiter({ policies, clock })]]);
    const policy = '"burst";q=2;w=1, "a \\"day\\"";q=9;w=86400';
    const first = await get();
    expect(first).toMatchObject({
      status: 200,
      headers: { ratelimit: '"burst";r=1;t=1', 'ratelimit-policy': policy },
    });
    expect(first.headers).not.toHaveProperty('retry-after');
    await get();
    expect(await get()).toMatchObject({
      status: 429,
      body: 'Too Many Requests',
      headers: { ratelimit: '"burst";r=0;t=1', 'ratelimit-policy': policy, 'retry-after': '1' },
    });
    expect(handle).toHaveBeenCalledTimes(2);
    clock.now += 1000;
    expect((await get()).status).toBe(200);
  });

  test('it trusts no forwarding header on its own, and says once what to set', async () => {
    const warnings = captureWarnings();
    const limiter = perMinute(1);
    const { statuses } = await serve([[limiter]]);
    const from = (ip) => ({ 'x-forwarded-for': ip, 'x-real-ip': ip, forwarded: `for=${ip}` });
    expect(await statuses(from('192.0.2.1'), from('192.0.2.2'))).toEqual([200, 429]);
    expect(limiter.peek('127.0.0.1').count).toBe(1);
    expect(warnings()).toEqual([
      expect.stringMatching(/trusts no proxy.*(trust proxy|maxIpsCount|trustProxy|key)/),
    ]);
    expect([limiter.health().warning, readingOf(limiter).warning]).toEqual([
      ...warnings(),
      ...warnings(),
    ]);
  });

  test.skipIf(framework.trustsNoProxy)(
    'it says once that every hop is trusted, and nothing if one is',
    async () => {
      const warnings = captureWarnings();
      const requests = ['192.0.2.7, 192.0.2.1', '192.0.2.8, 192.0.2.1'].map((chain) => ({
        'x-forwarded-for': chain,
      }));
      const [careful, careless] = [perMinute(1), perMinute(1)];
      const right = await serve([[careful]], { trustProxy: 'one' });
      expect(await right.statuses(...requests)).toEqual([200, 429]);
      expect(careful.health()).not.toHaveProperty('warning');
      await (await serve([[careless]], { trustProxy: true })).statuses(...requests);
      expect(warnings()).toEqual([expect.stringContaining('trusts every proxy')]);
      expect(careless.health().warning).toBe(warnings()[0]);
    },
  );

  test('behind a trusted proxy, a client is its address or its /56', async () => {
    captureWarnings();
    // Hono has no such setting, so its users give a key.
    const key = (request) => addressKey(header('x-forwarded-for')(request));
    const options = framework.trustsNoProxy ? { key } : {};
    const { statuses } = await serve([[perMinute(1), options]], { trustProxy: true });
    const clients = ['192.0.2.1', '::ffff:192.0.2.1', '2001:db8:0:1::1', '2001:db8:0:ff::2'];
    const requests = [...clients, '2001:db8:0:100::1'].map((ip) => ({ 'x-forwarded-for': ip }));
    expect(await statuses(...requests)).toEqual([200, 429, 200, 429, 200]);
  });

  test("a client cannot spend an address's allowance by naming it as its key", async () => {
    const limiter = perMinute(1);
    const { statuses } = await serve([[limiter, { key: header('x-key') }]]);
    const requests = ['a', 'a', 'b', '127.0.0.1'].map((key) => ({ 'x-key': key }));
    expect(await statuses(...requests, {}, { 'x-key': '' })).toEqual([
      200, 429, 200, 200, 200, 429,
    ]);
    expect(limiter.peek('a').count).toBe(1);
  });

  test('a key that gives nothing or fails falls back to the address', async () => {
    const warnings = captureWarnings();
    const nothing = [undefined, null, false, '', ' ', [], {}, Number.NaN, 'address:192.0.2.1'];
    const keys = [
      fail,
      async () => fail(),
      async () => null,
      ...nothing.map((value) => () => value),
    ];
    const requests = keys.map(() => ({}));
    const limiter = perMinute(1);
    const { statuses } = await serve([[limiter, { key: () => keys.shift()() }]]);
    expect(await statuses(...requests)).toEqual(requests.map((_, index) => (index ? 429 : 200)));
    expect(limiter.health()).toMatchObject({ keys: 1, dropped: 0 });
    expect(warnings()).toEqual([expect.stringContaining('key option of limitRequests failed')]);
  });

  test('cost, limit and ignore are asked for each request', async () => {
    const { get, statuses } = await serve([
      [
        perMinute(5),
        {
          cost: (request) => Number(header('x-cost')(request) || 1),
          limit: (request) => header('x-plan')(request) === 'gold' && 50,
          ignore: header('x-probe'),
        },
      ],
    ]);
    const never = await get({ 'x-cost': 6 });
    expect([never.status, never.headers['retry-after']]).toEqual([429, undefined]);
    expect(await statuses({ 'x-cost': 5 }, {}, { 'x-probe': 1 })).toEqual([200, 429, 200]);
    expect((await get({ 'x-plan': 'gold' })).headers).toMatchObject({
      ratelimit: '"default";r=44;t=62',
      'ratelimit-policy': '"default";q=50;w=60',
    });
  });

  test.each([
    [{ cost: fail }, [429, 429]],
    [{ cost: () => -1 }, [429, 429]],
    [{ limit: () => 'many' }, [429, 429]],
    [{ limit: fail }, [200, 429]],
    [{ ignore: fail }, [200, 429]],
    [{ ignore: async () => fail() }, [200, 429]],
    [{ cost: async () => fail() }, [429, 429]],
    [{ settle: fail }, [200, 429]],
    [{ settle: async () => -1 }, [200, 429]],
    [{ onRefused: () => Promise.reject(new Error('no log')) }, [200, expect.toBeOneOf([429, 500])]],
    [{ onRefused: () => Promise.reject(), cost: 2 }, Array(2).fill(expect.toBeOneOf([429, 500]))],
  ])('an option that fails is no way round the limit: %o', async (options, expected) => {
    const warnings = captureWarnings();
    const { statuses } = await serve([[perMinute(1), options]]);
    expect(await statuses({}, {})).toEqual(expected);
    expect(warnings().length > 0).toBe(!options.onRefused);
  });

  test('options may be async, or give a thenable', async () => {
    const limiter = perMinute(1);
    const { statuses } = await serve([
      [
        limiter,
        {
          key: async (request) => header('x-key')(request),
          cost: async () => 2,
          // biome-ignore lint/suspicious/noThenProperty: a database's query is one
          limit: () => ({ then: (resolve) => setImmediate(resolve, 4) }),
          ignore: async (request) => header('x-probe')(request),
        },
      ],
    ]);
    const [a, b] = [{ 'x-key': 'a' }, { 'x-key': 'b' }];
    expect(await statuses(a, a, a, { ...a, 'x-probe': 1 }, b)).toEqual([200, 200, 429, 200, 200]);
  });

  test.each([
    [Infinity, undefined],
    ['100', '"default";r=97;t=62'],
  ])('a limit of %o admits', async (limit, state) => {
    const { get, statuses } = await serve([[perMinute(1), { limit: () => limit }]]);
    expect(await statuses({}, {})).toEqual([200, 200]);
    const { status, headers } = await get();
    expect([status, headers.ratelimit]).toEqual([200, state]);
  });

  test('a middleware that a request passes twice counts once', async () => {
    const limit = [perMinute(4)];
    const { statuses, handle } = await serve([limit, limit]);
    expect(await statuses({}, {}, {}, {}, {})).toEqual([200, 200, 200, 200, 429]);
    expect(handle.mock.calls.map(([decision]) => decision.remaining)).toEqual([3, 2, 1, 0]);
  });

  test.each([
    ['standard', ['ratelimit', 'ratelimit-policy', 'retry-after']],
    ['legacy', ['retry-after', ...LEGACY]],
    ['both', ['ratelimit', 'ratelimit-policy', 'retry-after', ...LEGACY]],
    [false, []],
  ])('headers: %s', async (headers, names) => {
    const { get } = await serve([[perMinute(1), { headers }]]);
    await get();
    const sent = Object.keys((await get()).headers);
    expect(sent.filter((name) => /ratelimit|retry/.test(name)).sort()).toEqual(names);
  });

  test('stacked limiters have items of different names, and the strictest legacy headers', async () => {
    const { get } = await serve([9, 3, 7].map((limit) => [perMinute(limit), { headers: 'both' }]));
    const { headers } = await get();
    expect(headers.ratelimit.split(', ').sort()).toEqual([
      '"default";r=8;t=62',
      '"default-2";r=2;t=62',
      '"default-3";r=6;t=62',
    ]);
    expect(headers['ratelimit-policy']).toContain('"default-2";q=3;w=60');
    expect(headers).toMatchObject({ 'x-ratelimit-limit': '3', 'x-ratelimit-remaining': '2' });
    expect(headers['x-ratelimit-reset'] - Date.now() / 1000).toSatisfy((s) => s > 30 && s <= 63);
  });

  const failuresOnly = { settle: (...args) => (framework.statusOf(...args) < 400 ? 0 : 1) };

  test('a guesser who logs in to an account of their own gets no further guess', async () => {
    const { statuses, handle } = await serve([[perMinute(5), failuresOnly]]);
    handle.mockImplementation((_, request) => (header('x-own')(request) ? 200 : 401));
    const tries = Array.from({ length: 125 }, (_, index) => (index % 5 ? {} : { 'x-own': 1 }));
    const seen = await statuses(...tries);
    expect(seen.slice(0, 8)).toEqual([200, 401, 401, 401, 401, 200, 401, 429]);
    expect(seen.filter((status) => status === 401)).toHaveLength(5);
  });

  test('a request whose client leaves is settled, and not as a success', async () => {
    const [tokens, logins] = [perMinute(10_000), perMinute(5)];
    const settle = vi.fn(async () => 120);
    const { server, handle } = await serve([
      [logins, failuresOnly],
      [tokens, { cost: 4096, settle }],
    ]);
    const socket = connect(server.address().port, '127.0.0.1');
    handle.mockImplementation(() => new Promise(() => socket.destroy()));
    socket.write('GET / HTTP/1.1\r\nHost: test\r\n\r\n');
    await expect.poll(() => tokens.peek('127.0.0.1').count).toBe(120);
    expect([settle.mock.calls.length, logins.peek('127.0.0.1').count]).toEqual([1, 1]);
  });

  test.each(['ignore', 'key', 'cost', 'limit'])(
    'a client that leaves during an async %s is counted by its address',
    async (option) => {
      const limiter = perMinute(5);
      let closed;
      async function leave() {
        client.destroy();
        await closed;
      }
      const { server } = await serve([[limiter, { [option]: leave }]]);
      server.on('connection', (socket) => {
        closed = new Promise((resolve) => socket.on('close', resolve));
      });
      const client = connect(server.address().port, '127.0.0.1');
      client.write('GET / HTTP/1.1\r\nHost: test\r\n\r\n');
      await expect.poll(() => limiter.health().allowed).toBe(1);
      expect(limiter.peek('127.0.0.1').count).toBe(1);
    },
  );

  test('a request that the server destroys unanswered is settled as a 500', async () => {
    const limiter = perMinute(1000);
    const { server, handle, get } = await serve([[limiter, { settle: framework.statusOf }]]);
    handle.mockImplementation(() => new Promise(() => server.closeAllConnections()));
    await expect(get()).rejects.toThrow('socket hang up');
    await expect.poll(() => limiter.peek('127.0.0.1').count).toBe(500);
  });

  test('enforce: false only counts', async () => {
    const [limiter, onRefused] = [perMinute(1), vi.fn()];
    const { get } = await serve([[limiter, { enforce: false, onRefused }]]);
    await get();
    const { status, headers } = await get();
    expect([status, headers.ratelimit, headers['retry-after']]).toEqual([
      200,
      undefined,
      undefined,
    ]);
    expect(limiter.health()).toMatchObject({ allowed: 1, refused: 1 });
    expect(onRefused).not.toHaveBeenCalled();
  });

  test.each([
    ['only watches', () => {}, 429, 'Too Many Requests'],
    ['answers', framework.answer, 503, 'default'],
    ['answers later', async (...args) => framework.answer(...(await args)), 503, 'default'],
  ])('onRefused %s', async (_, onRefused, status, body) => {
    const spy = vi.fn(onRefused);
    const { get, handle } = await serve([[perMinute(1), { onRefused: spy }]]);
    await get();
    const headers = { 'retry-after': '62', ratelimit: '"default";r=0;t=62' };
    expect(await get()).toMatchObject({ status, body, headers });
    expect([spy.mock.calls.length, handle.mock.calls.length]).toEqual([1, 1]);
  });

  test('two limiters both report, and one of them may answer by promise', async () => {
    captureWarnings();
    const policies = { login: { limit: 1, window: '1m' } };
    const onRedis = redisLimiter(failingRedis, { policies, clock: manualClock() });
    const { get, statuses } = await serve([[perMinute(9)], [onRedis]]);
    const { headers } = await get();
    expect(headers.ratelimit.split(', ').sort()).toEqual([
      '"default";r=8;t=62',
      '"login";r=0;t=62',
    ]);
    expect(await statuses({})).toEqual([429]);
  });

  test('a bad option names itself', () => {
    expect(() => framework.limitRequests({ limit: 5 })).toThrow('limiter must be');
    const bad = {
      key: 'ip',
      cost: -1,
      limit: 'five',
      ignore: true,
      enforce: 'no',
      onRefused: 429,
      settle: 0,
      headers: true,
    };
    for (const [name, value] of Object.entries(bad)) {
      const make = () => framework.limitRequests(perMinute(1), { [name]: value });
      expect(make).toThrow(`${name} must be`);
    }
    expect(() => framework.limitRequests(perMinute(1), { skip: fail })).toThrow("got 'skip'");
  });
});

test.each([
  ['192.0.2.1', '192.0.2.1'],
  ['192.0.2.1:50123', '192.0.2.1'],
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['::FFFF:c000:201', '192.0.2.1'],
  ['0:0:0:0:0:ffff:192.0.2.1', '192.0.2.1'],
  ['64:ff9b::192.0.2.1', '192.0.2.1'],
  ['64:FF9B::c000:202', '192.0.2.2'],
  ['::ffff:0:192.0.2.3', '192.0.2.3'],
  ['64:ff9b:1::c000:201', '64:ff9b:1:0:0:0:c000:201'],
  ['2001:db8:1:2ff::7', '2001:db8:1:200::/56'],
  ['2001:0DB8:0001:0200:a:b:c:d', '2001:db8:1:200::/56'],
  ['[2001:db8:1:2ff::7]:443', '2001:db8:1:200::/56'],
  ['2001:db8::ffff:192.0.2.1', '2001:db8::/56'],
  ['2001::1ff:1:2:3:4', '2001:0:0:100::/56'],
  ['fe80::1%eth0', 'fe80::/56'],
  ['::1', '::/56'],
  ['not:an:address', 'not:an:address'],
  [undefined, undefined],
])('the key of %s is %s', (address, key) => {
  expect(addressKey(address)).toBe(key);
});
