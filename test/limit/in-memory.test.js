import { attachLimiter, createLimiter } from 'tallyring/limit';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../fleet/support.js';
import { manualClock, SECOND } from '../support/clock.js';
import { checkSeeds, mostInWindow } from './model.js';
import { captureWarnings, limiterSuite } from './suite.js';

const create = (options, clock) => createLimiter({ ...options, clock });

/** Every shared buffer that a handle holds. */
function buffersOf(value) {
  if (value instanceof SharedArrayBuffer) return [value];
  return typeof value === 'object' ? Object.values(value).flatMap(buffersOf) : [];
}
const bytesOf = (limiter) =>
  buffersOf(limiter.share()).reduce((sum, { byteLength }) => sum + byteLength, 0);

limiterSuite(createLimiter);

describe('in mapped files', () => {
  const mapped = (options, clock) =>
    createLimiter(options && { clock, ...options, path: tempFolder() });

  limiterSuite(mapped);

  test.each(['refuse', 'share'])(
    "every answer agrees with an exact log, under '%s'",
    async (whenFull) => {
      captureWarnings();
      expect(await checkSeeds(mapped, 200, 220, { whenFull })).toBeGreaterThan(40);
    },
  );
});

test.each(['refuse', 'share'])(
  "every answer agrees with an exact log, under '%s'",
  async (whenFull) => {
    captureWarnings();
    expect(await checkSeeds(create, 0, 80, { whenFull })).toBeGreaterThan(200);
  },
);

test.each([
  ['a window too short', (window) => window * 0.9],
  ['a window too long', (window) => window * 1.1],
])('the log catches a limiter with %s', async (_, change) => {
  captureWarnings();
  function faulty(options, clock) {
    const policies = structuredClone(options.policies);
    for (const policy of Object.values(policies)) {
      if (policy.window >= SECOND && policy.window <= 60 * SECOND) {
        policy.window = Math.round(change(policy.window));
      }
    }
    return create({ ...options, policies }, clock);
  }
  await expect(checkSeeds(faulty, 0, 80)).rejects.toThrow(/seed/);
});

test('after a million keys, a new client gets at most its limit', () => {
  captureWarnings();
  const limiter = createLimiter({ limit: 5, window: '1h' });
  for (let key = 0; key < 1e6; key++) limiter.take(key);
  const admitted = Array.from({ length: 1000 }, () => limiter.take('new').allowed);
  expect(admitted.filter(Boolean)).toHaveLength(5);
});

test('bursts on both sides of any edge get one limit between them', () => {
  for (let offset = 0; offset < 70; offset++) {
    const clock = manualClock(Date.UTC(2026, 0, 1) + offset);
    const limiter = create({ limit: 100, window: '1s' }, clock);
    const times = [];
    for (const [wait, calls] of [
      [0, 1],
      [999, 200],
      [1, 200],
      [34, 200],
      [964, 200],
    ]) {
      clock.now += wait;
      for (let call = 0; call < calls; call++) {
        if (limiter.take('acme').allowed) times.push(clock.now);
      }
    }
    expect([mostInWindow(times, SECOND), times.length]).toEqual([100, 101]);
  }
});

test('a client that keeps asking gets at least 96% of its allowance', () => {
  const clock = manualClock();
  const limiter = create({ limit: 100, window: '1s' }, clock);
  for (let ms = 0; ms < 100 * SECOND; ms++, clock.now++) limiter.take('acme');
  expect(limiter.health().allowed).toBeGreaterThanOrEqual(9600);
  expect(limiter.health().allowed).toBeLessThanOrEqual(10_000);
});

test('memory follows the keys in use, not the keys ever seen', () => {
  const clock = manualClock();
  const limiter = create({ limit: 1, window: '1s' }, clock);
  const sizes = [];
  for (let generation = 0; generation < 20; generation++, clock.now += 2 * SECOND) {
    for (let index = 0; index < 10_000; index++) limiter.take(`${generation}/${index % 5000}`);
    expect(limiter.health().keys).toBe(5000);
    sizes.push(bytesOf(limiter));
  }
  expect(limiter.health()).toMatchObject({ allowed: 100_000, refused: 100_000, overflowed: 0 });
  expect(sizes.at(-1)).toBeLessThan(1.2 * sizes[0]);
});

test("a key's text is not kept, and each limiter hashes it differently", () => {
  const key = 'secret-api-key';
  const contents = [0, 1].map(() => {
    const limiter = create({ limit: 1, window: '1s' }, manualClock());
    limiter.take(key);
    return Buffer.concat(buffersOf(limiter.share()).map((buffer) => new Uint8Array(buffer)));
  });
  expect(contents[0].includes(key) || contents[0].includes(key, 0, 'utf16le')).toBe(false);
  expect(contents[0].equals(contents[1])).toBe(false);
});

test('a clock that steps back or fails renews no allowance', () => {
  const clock = manualClock();
  const limiter = create({ limit: 1, window: '1s' }, clock);
  const behind = attachLimiter(limiter.share(), { clock: () => clock.now - 60 * SECOND });
  limiter.take('acme');
  for (clock.now of [clock.now - 5 * SECOND, Number.NaN]) {
    expect([limiter.take('acme').allowed, behind.take('acme').allowed]).toEqual([false, false]);
  }
});

test('decisions are counted over any number of attachments', () => {
  const limiter = createLimiter({ limit: 150, window: '1h', maxKeys: 1 });
  for (let thread = 0; thread < 200; thread++) attachLimiter(limiter.share()).take('acme');
  expect(limiter.health()).toMatchObject({ allowed: 150, refused: 50 });
});

test('many small costs in one slice add up', () => {
  const limiter = create({ limit: 10_000, window: '1s' }, manualClock());
  const left = Array.from({ length: 1430 }, () => limiter.take('acme', { cost: 7 }).remaining);
  expect(left).toEqual(left.map((_, call) => Math.max(4, 10_000 - 7 * (call + 1))));
});

test('attachLimiter says what is wrong with a handle', () => {
  const handle = createLimiter({ limit: 1, window: '1s' }).share();
  expect(() => attachLimiter({})).toThrow('limiter.share()');
  expect(() => attachLimiter(JSON.parse(JSON.stringify(handle)))).toThrow('other processes');
  expect(() => attachLimiter({ ...handle, version: 0 })).toThrow('the same tallyring release');
  expect(() => attachLimiter(handle, { clock: Date.now })).toThrow('clock must be left out');
});

test("a limit of null, as from a database, keeps the limiter's own", () => {
  const limiter = createLimiter({ limit: 1, window: '1m' });
  expect(limiter.take('acme', { limit: null })).toMatchObject({ allowed: true, limit: 1 });
  expect(limiter.take('acme', { limit: null }).allowed).toBe(false);
  expect(limiter.health().dropped).toBe(0);
});
