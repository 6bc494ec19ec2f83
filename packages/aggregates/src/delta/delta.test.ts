import { describe, expect, test, vi } from 'vitest';
import { createDelta } from './delta.ts';

const KEYS = { inputValueKey: 'pulses', outputValueKey: 'delta' };
const PERIOD = { addPeriodBetweenMsgs: true, periodValueKey: 'period' };

function setUp(config = {}, options = {}) {
  const delta = createDelta({ ...KEYS, ...config }, options);
  const post = (pulses, rest = {}) => delta.process({ originator: 'a', data: { pulses }, ...rest });
  const change = async (pulses, rest) => (await post(pulses, rest)).data.delta;
  return { delta, post, change };
}

describe('outcomes', () => {
  test.each([
    ['from-zero', 1450],
    ['baseline', 0],
  ])('the first reading under %s', async (firstReading, first) => {
    const { change } = setUp({}, { firstReading });
    expect([await change(1450), await change(1500)]).toEqual([first, 50]);
  });

  test('a fall is a negative delta, or with the flag a failure and the new baseline', async () => {
    const plain = setUp();
    await plain.post(1680);
    expect(await plain.change(10)).toBe(-1670);

    const { post, change } = setUp({ tellFailureIfDeltaIsNegative: true });
    await post(1680);
    const error = 'pulses fell from 1680 to 10';
    expect(await post(10)).toEqual({ outcome: 'failure', data: { pulses: 10 }, error });
    expect(await change(15)).toBe(5);
  });

  test('periods come from ts, a Date or the clock', async () => {
    const { post } = setUp(PERIOD, { clock: () => 6 });
    expect((await post(40, { ts: 1 })).data).toEqual({ pulses: 40, delta: 40, period: 0 });
    expect((await post(42, { ts: new Date(3) })).data).toEqual({ pulses: 42, delta: 2, period: 2 });
    expect((await post(42)).data).toEqual({ pulses: 42, delta: 0, period: 3 });
  });

  test('zero and negative are judged before rounding', async () => {
    const { post } = setUp({
      round: 0,
      excludeZeroDeltas: true,
      tellFailureIfDeltaIsNegative: true,
    });
    expect(await post(0)).toEqual({ outcome: 'success', data: { pulses: 0 } });
    expect((await post(0.2)).data).toEqual({ pulses: 0.2, delta: 0 });
    expect((await post(0.1)).outcome).toBe('failure');
  });

  test('inherited fields are absent, and __proto__ is an ordinary one', async () => {
    expect((await setUp({ inputValueKey: 'toString' }).post(1)).outcome).toBe('other');
    const { data } = await setUp({ outputValueKey: '__proto__' }).post(3);
    expect(JSON.stringify(data)).toBe('{"pulses":3,"__proto__":3}');
  });

  test('leaves the given data alone', async () => {
    const data = Object.freeze({ pulses: '5', site: 'x' });
    expect((await setUp().post(0, { data })).data).toEqual({ pulses: '5', site: 'x', delta: 5 });
  });

  test('a delta beyond any number is a failure', async () => {
    const { post } = setUp();
    await post(-1e308);
    expect((await post(1e308)).error).toMatch(/^pulses moved too far/);
  });
});

describe('readings', () => {
  test.each([
    [' 12 ', 12],
    ['1e2', 100],
    ['+.5', 0.5],
    ['007.', 7],
    ['-0', 0],
  ])('%j is %d', async (text, value) => expect(await setUp().change(text)).toBe(value));

  const bad = [
    '',
    ' ',
    'abc',
    '0x10',
    '1,5',
    '1e999',
    'Infinity',
    null,
    true,
    {},
    [1],
    NaN,
    Infinity,
  ];
  test.each(bad.map((value) => [value]))('%o fails and keeps the baseline', async (value) => {
    const { delta, post, change } = setUp();
    await post(10);
    const error = expect.stringMatching(/^pulses must be/);
    expect(await post(value)).toEqual({ outcome: 'failure', data: { pulses: value }, error });
    expect(await change(11)).toBe(1);
    expect(delta.health().dropped).toBe(1);
  });

  test.each([{ originator: undefined }, { ts: 'now' }, { ts: new Date(NaN) }, { data: null }])(
    '%o fails by name',
    async (fields) => {
      expect((await setUp().post(1, fields)).error).toMatch(`${Object.keys(fields)[0]} must be`);
    },
  );

  test('no message at all is a failure', async () => {
    expect((await setUp().delta.process()).outcome).toBe('failure');
  });

  test.each([
    [0, 1.005, 2, 1.01],
    [0, -2.5, 0, -3],
    [0, 1250, -2, 1300],
    [1, 2.005, 2, 1.01],
    [0, 1.0049, 2, 1],
    [0, -0.4, 0, 0],
    [0, 1.5e-7, 7, 2e-7],
    [0, 1.5e21, -21, 2e21],
    [0.1, 0.3, 1e9, 0.2],
    [0, 123, -1e9, 0],
  ])('%d to %d, rounded at %d, is %d', async (from, to, round, expected) => {
    const { change } = setUp({ round });
    await change(from);
    expect(await change(to)).toBe(expected);
  });
});

describe('limits and stores', () => {
  test('with no store, a full cache refuses newcomers and keeps live baselines', async () => {
    let now = 0;
    const { delta, post, change } = setUp({}, { maxKeys: 1, clock: () => now });
    await post(100);
    expect((await post(5, { originator: 'b' })).error).toMatch('maxKeys is 1');
    expect(await change(101)).toBe(1);
    now = 7 * 86_400_000;
    expect(await change(5, { originator: 'b' })).toBe(5);
    expect(delta.health()).toMatchObject({ keys: 1, overflowed: 1, evicted: 1 });
  });

  test('a store error fails that call alone, and the next delta covers it', async () => {
    const store = { get: vi.fn(() => ({ value: '10', ts: '0' })), set: vi.fn() };
    store.get.mockRejectedValueOnce(new Error('down'));
    store.set.mockRejectedValueOnce('read-only');
    const { delta, post } = setUp({}, { store });
    const [first, second, third] = await Promise.all([post(11), post(12), post(13)]);
    expect(first.error).toBe('the store failed for pulses: down');
    expect(second.error).toMatch('read-only');
    expect(third.data.delta).toBe(3);
    expect(delta.health()).toMatchObject({ storeErrors: 2, pending: 0 });
  });

  test('what is not a reading in the store poisons nothing', async () => {
    const store = { get: () => ({ value: 'abc', ts: 0 }), set() {} };
    expect((await setUp({}, { store }).post(1)).error).toMatch("store.get's result must be");
  });

  test('a stalled store holds up one originator and at most maxPending calls', async () => {
    const store = {
      get: (originator) => (originator === 'a' ? new Promise(() => {}) : null),
      set() {},
    };
    const { delta, post, change } = setUp({}, { store, maxPending: 2 });
    post(1);
    expect(await change(7, { originator: 'b' })).toBe(7);
    post(2);
    expect((await post(3)).error).toMatch('maxPending is 2');
    expect(delta.health()).toMatchObject({ pending: 2, overflowed: 1 });
  });

  test('data reused while a call waits does not change its result', async () => {
    const data = { pulses: 1 };
    const result = setUp({}, { store: { get() {}, set() {} } }).post(0, { data });
    data.pulses = 2;
    expect((await result).data).toEqual({ pulses: 1, delta: 1 });
  });
});

test.each([
  ['inputValueKey', { inputValueKey: ' ' }],
  ['outputValueKey', { outputValueKey: undefined }],
  ['periodValueKey', { addPeriodBetweenMsgs: true }],
  ['periodValueKey', { ...PERIOD, periodValueKey: 'delta' }],
  ['round', { round: 1.5 }],
  ['useCache', { useCache: 'false' }],
  ["'usecache'", { usecache: true }],
  ['store', { useCache: false }],
  ['store.get', {}, { store: null }],
  ['firstReading', {}, { firstReading: 'zero' }],
])('refuses a bad %s by name', (name, config, options = {}) => {
  expect(() => setUp(config, options)).toThrow(name);
});
