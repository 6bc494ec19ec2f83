// What `limitRequests` does alike in every framework.
import { addressKey, createLimiter } from 'tallyring/limit';
import { redisLimiter } from 'tallyring/redis';
import { describe, expect, test, vi } from 'vitest';
import { listen } from '../http/support/client.js';
import { manualClock } from '../support/clock.js';
import { FRAMEWORKS } from './frameworks.js';
import { captureWarnings } from './suite.js';

const perMinute = (limit, clock = manualClock()) => createLimiter({ limit, window: '1m', clock });
const failingRedis = { evalsha: () => Promise.reject(new Error('down')) };

function fail() {
  throw new Error('no user');
}

describe.each(Object.entries(FRAMEWORKS))('%s', (_, framework) => {
  const header = (name) => (request) => framework.header(request, name);

  async function serve(limits, settings) {
    const handle = vi.fn(() => 'ok');
    const { send } = await listen(await framework.build(limits, handle, settings));
    const get = (headers) => send('/', { headers });
    async function statuses(...requests) {
      const seen = [];
      for (const headers of requests) seen.push((await get(headers)).status);
      return seen;
    }
    return { get, statuses, handle };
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

  test('it trusts no forwarding header on its own', async () => {
    const limiter = perMinute(1);
    const { statuses } = await serve([[limiter]]);
    const from = (ip) => ({ 'x-forwarded-for': ip, 'x-real-ip': ip, forwarded: `for=${ip}` });
    expect(await statuses(from('192.0.2.1'), from('192.0.2.2'))).toEqual([200, 429]);
    expect(limiter.peek('127.0.0.1').count).toBe(1);
  });

  test('behind a trusted proxy, a client is its address or its /56', async () => {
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
      async () => 'a',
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
    [{ ignore: async () => false }, [200, 429]],
    [{ onRefused: () => Promise.reject(new Error('no log')) }, [200, expect.toBeOneOf([429, 500])]],
    [{ onRefused: () => Promise.reject(), cost: 2 }, Array(2).fill(expect.toBeOneOf([429, 500]))],
  ])('an option that fails is no way round the limit: %o', async (options, expected) => {
    const warnings = captureWarnings();
    const { statuses } = await serve([[perMinute(1), options]]);
    expect(await statuses({}, {})).toEqual(expected);
    expect(warnings().length > 0).toBe(!options.onRefused);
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
    const bad = { key: 'ip', cost: -1, limit: 'five', ignore: true, enforce: 'no', onRefused: 429 };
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
