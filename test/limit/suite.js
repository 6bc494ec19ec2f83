// What a limiter does alike in memory and on Redis.
import { expect, onTestFinished, test, vi } from 'vitest';
import { readingOf } from '../support/collector.js';

/** Keeps warnings from being printed, and gives a function that lists them. */
export function captureWarnings() {
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([message]) => message);
}

export async function countAllowed(decisions) {
  return (await Promise.all(decisions)).filter(({ allowed }) => allowed).length;
}

export const takeMany = (limiter, key, calls) =>
  countAllowed(Array.from({ length: calls }, () => limiter.take(key)));

export function limiterSuite(create) {
  test('a burst gets exactly the limit, until the key is reset', async () => {
    const limiter = create({ limit: 100, window: '1h' });
    expect(await takeMany(limiter, 'acme', 1200)).toBe(100);
    expect(await limiter.peek('acme')).toMatchObject({ allowed: false, count: 100, remaining: 0 });
    expect(await limiter.health()).toMatchObject({ keys: 1, allowed: 100, refused: 1100 });
    await limiter.reset('acme');
    expect(await limiter.health()).toMatchObject({ keys: 0 });
    expect(await takeMany(limiter, 'acme', 150)).toBe(100);
  });

  test('a refusal by one policy uses nothing of another', async () => {
    const policies = { burst: { limit: 2, window: '1h' }, daily: { limit: 5, window: '1d' } };
    const limiter = create({ policies });
    expect(await takeMany(limiter, 'acme', 10)).toBe(2);
    expect(await limiter.take('acme')).toMatchObject({ allowed: false, policy: 'burst' });
    expect(await limiter.take('acme', { limit: { burst: 50 } })).toMatchObject({
      allowed: true,
      policy: 'daily',
      remaining: 2,
    });
  });

  test('keys are told apart by all of their text, and a number is its text', async () => {
    const limiter = create({ limit: 1, window: '1h' });
    const long = 'k'.repeat(5000);
    const keys = ['', ' ', 'a', 'a\0', 'A', 'š', '{a}', 'keys', '__proto__', '\ud800', '\ud801', 7];
    keys.push(`${long}a`, `${long}b`);
    expect(await countAllowed(keys.map((key) => limiter.take(key)))).toBe(keys.length);
    expect(await countAllowed([...keys, '7', 7n].map((key) => limiter.take(key)))).toBe(0);
  });

  test('a bad call is refused, counted and warned of once', async () => {
    const warnings = captureWarnings();
    const limiter = create({ limit: 10, window: '1h' });
    const calls = [
      ...[undefined, null, {}, Number.NaN, Symbol('key')].map((key) => [key]),
      ...[-1, 1.5, Number.NaN, Infinity, '2,000', null].map((cost) => ['acme', { cost }]),
      ...[-1, 1e9 + 1, '', { daily: 5 }].map((limit) => ['acme', { limit }]),
      ['acme', { points: 2 }],
      ['acme', 2],
    ];
    for (const call of calls) {
      expect(await limiter.take(...call)).toMatchObject({ allowed: false, retryAfterMs: null });
    }
    expect(await limiter.peek(undefined)).toMatchObject({ allowed: false, count: 0 });
    await limiter.reset(undefined);
    const refused = calls.length;
    expect(await limiter.health()).toMatchObject({ keys: 0, refused, dropped: refused + 2 });
    expect(warnings()).toEqual([expect.stringContaining('key must be a string or a number')]);
  });

  test.each([
    ['allow', 200],
    ['refuse', 0],
  ])("a flood of keys unblocks nobody, with whenFull '%s'", async (whenFull, admitted) => {
    const warnings = captureWarnings();
    const limiter = create({ limit: 1, window: '1h', maxKeys: 100, whenFull });
    await limiter.take('blocked');
    const flood = Array.from({ length: 299 }, (_, index) => limiter.take(`flood${index}`));
    expect(await countAllowed(flood)).toBe(99 + admitted);
    expect(await limiter.take('blocked')).toMatchObject({ allowed: false });
    expect(await limiter.health()).toMatchObject({ keys: 100, maxKeys: 100, overflowed: 200 });
    expect(warnings()).toEqual([expect.stringContaining('maxKeys (100)')]);
  });

  test('by default, a key that finds no room is still limited, also once there is room', async () => {
    captureWarnings();
    const limiter = create({ limit: 5, window: '1h', maxKeys: 100 });
    await countAllowed(Array.from({ length: 100 }, (_, index) => limiter.take(`flood${index}`)));
    expect(await takeMany(limiter, 'late', 1000)).toBe(5);
    expect(await limiter.health()).toMatchObject({ keys: 100, overflowed: 1000 });
    await limiter.reset('flood0');
    expect(await takeMany(limiter, 'late', 10)).toBe(0);
    expect(await limiter.take('late', { limit: 7 })).toMatchObject({ allowed: true, remaining: 1 });
    expect(await limiter.health()).toMatchObject({ keys: 100 });
  });

  test('a call on a shared allowance is settled there', async () => {
    captureWarnings();
    const limiter = create({ limit: 10, window: '1h', maxKeys: 1 });
    await limiter.take('first');
    for (const [cost, count] of [
      [1, 1],
      [20, 21],
    ]) {
      await limiter.settle('late', await limiter.take('late', { cost: 8 }), cost);
      expect(await limiter.peek('late')).toMatchObject({ count });
    }
  });

  test('streams that reserve and then settle keep to a quota of tokens', async () => {
    const limiter = create({ limit: 10_000, window: '1d' });
    let used = 0;
    for (let wave = 0; wave < 10; wave++) {
      const decisions = Array.from({ length: 30 }, () => limiter.take('acme', { cost: 4096 }));
      for (const decision of await Promise.all(decisions)) {
        if (decision.allowed) used += 3000;
        await limiter.settle('acme', decision, 3000);
      }
    }
    expect([used, (await limiter.peek('acme')).count]).toEqual([6000, 6000]);
  });

  test('a higher cost leaves a debt, however large', async () => {
    const limiter = create({ limit: 100, window: '1h' });
    const decisions = [await limiter.take('acme'), await limiter.take('acme', { cost: 0 })];
    await limiter.settle('acme', decisions[0], '250');
    expect(await limiter.peek('acme')).toMatchObject({ allowed: false, count: 250, remaining: 0 });
    await limiter.settle('acme', decisions[1], Number.MAX_SAFE_INTEGER);
    expect(await limiter.peek('acme')).toMatchObject({ allowed: false, count: 2e9 });
  });

  test('a refund after a reset takes nothing from later calls, and a whole one frees the key', async () => {
    const limiter = create({ limit: 10, window: '1h' });
    const before = await limiter.take('acme', { cost: 6 });
    await limiter.reset('acme');
    const after = await limiter.take('acme', { cost: 7 });
    await limiter.settle('acme', before, 0);
    expect(await limiter.peek('acme')).toMatchObject({ count: 7 });
    await limiter.settle('acme', after, 0);
    expect(await limiter.health()).toMatchObject({ keys: 0, dropped: 0 });
  });

  test('a decision is a plain object, and a bad settlement changes nothing', async () => {
    const warnings = captureWarnings();
    const limiter = create({ limit: 10, window: '1h' });
    const decision = await limiter.take('acme', { cost: 6 });
    expect(decision).toStrictEqual({ ...decision });
    await limiter.settle('acme', { ...decision }, 0);
    await limiter.settle('acme', decision, -1);
    await limiter.settle('acme', decision, undefined);
    expect(await limiter.peek('acme')).toMatchObject({ count: 6 });
    expect(await limiter.health()).toMatchObject({ dropped: 2 });
    expect(warnings()).toEqual([expect.stringContaining('not a copy')]);
  });

  test('a limit of Infinity admits, in one policy or in all', async () => {
    const policies = { burst: { limit: 1, window: '1h' }, daily: { limit: 3, window: '1d' } };
    const limiter = create({ policies, maxKeys: 1, whenFull: 'refuse' });
    const many = (key, limit) => Array.from({ length: 9 }, () => limiter.take(key, { limit }));
    expect(await countAllowed(many('acme', { burst: Infinity }))).toBe(3);
    expect(await countAllowed([...many('vip', Infinity), ...many('acme', 'Infinity')])).toBe(18);
  });

  test('an address is read and reset also where it stood in for a key', async () => {
    const limiter = create({ limit: 1, window: '1h' });
    for (const address of ['192.0.2.1', '2001:db8::/56']) {
      await limiter.take(`address:${address}`);
      expect(await limiter.peek(address)).toMatchObject({ allowed: false, count: 1 });
      await limiter.reset(address);
      expect(await limiter.take(`address:${address}`)).toMatchObject({ allowed: true });
    }
  });

  test('exporters read decisions by policy and outcome', async () => {
    const policies = { burst: { limit: 2, window: '1h' }, daily: { limit: 5, window: '1d' } };
    const limiter = create({ policies });
    await takeMany(limiter, 'acme', 5);
    await limiter.take('acme', { cost: 4, limit: { burst: 50 } });
    expect(readingOf(limiter)).toMatchObject({
      keys: 1,
      policies: [{ name: 'burst', limit: 2, windowMs: 3_600_000 }, { name: 'daily' }],
      decisions: [
        { policy: 'burst', outcome: 'allowed', count: 2 },
        { policy: 'burst', outcome: 'refused', count: 3 },
        { policy: 'daily', outcome: 'allowed', count: 0 },
        { policy: 'daily', outcome: 'refused', count: 1 },
      ],
    });
  });

  test('a bad option names itself', () => {
    const good = { limit: 1, window: '1s' };
    for (const [options, message] of [
      [undefined, 'options must be an object'],
      [{ window: '1s' }, 'limit must be'],
      [{ ...good, limit: 1e9 + 1 }, 'limit must be'],
      [{ ...good, window: 99 }, 'window must be from 100ms to'],
      [{ ...good, window: '32d' }, 'window must be from 100ms to'],
      [{ ...good, windowMs: 1000 }, "got 'windowMs'"],
      [{ ...good, maxKeys: 0 }, 'maxKeys must be'],
      [{ ...good, whenFull: 'evict' }, 'whenFull must be'],
      [{ ...good, clock: 5 }, 'clock must be'],
      [{ ...good, policies: { good } }, 'limit must be left out'],
      [{ policies: {} }, 'policies must be'],
      [{ policies: { 'a\r\nb': good } }, 'each name in policies'],
      [{ policies: { daily: { limit: 1 } } }, 'policies.daily.window must be'],
    ]) {
      expect(() => create(options)).toThrow(message);
    }
  });
}
