// Stops a thread before each single access to shared memory, read or write, and lets another thread
// work there. The first then resumes, or is dead.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, expect, test, vi } from 'vitest';
import { manualClock } from '../../../../test/support/clock.js';
import { attachLimiter, createLimiter } from '../index.ts';
import { Cells } from './cells.ts';
import { KeyIndex } from './key-index.ts';

/** While `step` is set, views are made that call it at each access. */
const { hook, targets } = vi.hoisted(() => ({ hook: { step: undefined }, targets: new WeakMap() }));

vi.mock('./views.ts', async (original) => {
  function stepped(view) {
    if (!hook.step) return view;
    const proxy = new Proxy(view, {
      get: (_, index) => hook.step?.() ?? view[index],
      set: (_, index, value) => hook.step?.() ?? Reflect.set(view, index, value),
    });
    targets.set(proxy, view);
    return proxy;
  }
  const views = Object.entries(await original());
  return Object.fromEntries(
    views.map(([name, make]) => [name, (...args) => stepped(make(...args))]),
  );
});

// A key such as '256.1' spells out its hash and its check, so that the tests choose collisions.
vi.mock('./fingerprint.ts', () => ({
  SEED_WORDS: 1,
  Fingerprint: class {
    set(key) {
      [this.hash, this.check] = key.split('.').map(Number);
    }
  },
}));

const operations = ['load', 'add', 'or', 'exchange', 'compareExchange'].map((name) => {
  const real = Atomics[name];
  return [name, (view, ...args) => hook.step?.() ?? real(targets.get(view) ?? view, ...args)];
});
vi.stubGlobal('Atomics', Object.fromEntries(operations));
vi.spyOn(process, 'emitWarning').mockImplementation(() => {});

const LIMIT = 3;
const SHORT = 1000;
const POLICIES = { short: { limit: LIMIT, window: SHORT }, long: { limit: 50, window: 2 * SHORT } };
const EXPIRED = 3 * SHORT;
const DEATH = new Error('terminated');

const KEY = '0.1';
const SAME_HASH = '0.2';
const sameBucket = (count, from = 1) =>
  Array.from({ length: count }, (_, index) => `${256 * (from + index)}.1`);
const FOUR = [KEY, KEY, KEY, KEY];

/** What comes before the stopped call. A string takes that key, and a number lets time pass. */
const SITUATIONS = {
  'inserts its key': { before: [] },
  'adds in place': { before: [KEY] },
  'adds in place, through the index': { before: [KEY, SAME_HASH] },
  'takes the last unit in a new slice': { before: [KEY, KEY, 100] },
  'is refused': { before: [KEY, KEY, KEY, SHORT - 1] },
  'returns to its expired entry': { before: [KEY, EXPIRED] },
  "reuses another key's entry": { before: [...sameBucket(3), EXPIRED] },
  'takes the last entry': { before: sameBucket(2) },
  'splits a bucket': { before: sameBucket(32), maxKeys: 40, stride: 7 },
  'resets its key': { before: [KEY, KEY], reset: true },
  'refunds a call': { before: [KEY, 50], settle: 0 },
  "refunds its key's only call": { before: [], settle: 0 },
  'charges a call more': { before: [50], settle: 2 },
  'begins a shared allowance': { before: sameBucket(3), shares: true },
  'adds to a shared allowance': { before: [...sameBucket(3), SHORT + 500, KEY], shares: true },
  'moves from a shared allowance to an entry': {
    before: [...sameBucket(3), 2 * SHORT - 100, KEY, KEY, 300],
    shares: true,
  },
  'refunds on a shared allowance': { before: [...sameBucket(3), KEY], shares: true, settle: 0 },
  'inserts its key in mapped files': { before: [], mapped: true, stride: 7 },
};

const INTRUSIONS = {
  nothing: [],
  'the same key': FOUR,
  'the same key, a slice later': [50, KEY],
  'the same key, a window later': [SHORT + 50, ...FOUR],
  'the same key, once others have expired': [600, ...FOUR],
  'a key of the same hash': [SAME_HASH, SAME_HASH],
  'other keys, once all have expired': [EXPIRED, SAME_HASH, ...sameBucket(3, 100)],
  'another key, then the same, once all have expired': [EXPIRED, SAME_HASH, ...FOUR],
};

const folder = mkdtempSync(join(tmpdir(), 'tallyring-steps-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Gives the faults found, or nothing if the call has fewer steps than `stop`. */
function interleave({ before, maxKeys = 3, reset, settle, shares, mapped }, intrusion, stop, dies) {
  const clock = manualClock();
  const other = createLimiter({
    policies: POLICIES,
    maxKeys,
    whenFull: shares ? 'share' : 'refuse',
    path: mapped && mkdtempSync(join(folder, 'run-')),
    clock,
  });
  const admissions = new Map([[KEY, []]]);
  function play(actions) {
    for (const action of actions) {
      if (typeof action === 'number') clock.now += action;
      else if (other.take(action).allowed) {
        admissions.set(action, [...(admissions.get(action) ?? []), clock.now]);
      }
    }
  }
  play(before);
  const settles = settle !== undefined;
  const reserved = settles ? other.take(KEY) : undefined;
  // A refund may take effect at any step, so the call is not held against the limit.
  if (settle > 0) admissions.get(KEY).push(clock.now);

  let steps = 0;
  let readAt = clock.now;
  hook.step = () => {};
  const stopped = attachLimiter(other.share(), { clock: () => (readAt = clock.now) });
  function step() {
    if (steps++ === stop) {
      hook.step = undefined;
      play(intrusion);
      hook.step = step;
    }
    if (dies && steps > stop) throw DEATH;
  }
  hook.step = step;
  let decision = null;
  try {
    if (settles) stopped.settle(KEY, reserved, settle);
    else decision = reset ? stopped.reset(KEY) : stopped.take(KEY);
  } catch (error) {
    if (error !== DEATH) throw error;
  } finally {
    hook.step = undefined;
  }
  if (steps <= stop) return undefined;
  if (decision?.allowed) admissions.get(KEY).push(readAt);

  const debts = settle > 0 && !dies ? [readAt] : [];

  const faults = [];
  const within = (times, end, window) => times.filter((t) => t <= end && t > end - window).length;
  for (const [key, times] of admissions) {
    if (reset && key === KEY) continue;
    if (times.some((end) => within(times, end, SHORT) > LIMIT)) faults.push(`${key} is over`);
    for (const [name, { window }] of Object.entries(POLICIES)) {
      const { count } = other.peek(key, { limit: { [name]: 0 } });
      const unreported = dies && key === KEY ? 1 : 0;
      const costs = key === KEY ? [...times, ...debts] : times;
      // A shared allowance holds other keys' costs too.
      const most = shares ? Infinity : within(costs, clock.now, window + window / 30) + unreported;
      if (count < within(costs, clock.now, window) || count > most) {
        faults.push(`${key} has ${count} in ${name}`);
      }
    }
  }
  if (reset && !dies && !intrusion.includes(KEY) && other.peek(KEY).count > 0) {
    faults.push('not reset');
  }
  if (decision?.allowed === false && decision.resetMs > 0 && intrusion.length === 0) {
    if (other.peek(KEY).allowed) faults.push('refused without cause');
  }

  // Every entry can still be used, by one key each.
  clock.now += EXPIRED;
  const keys = [KEY, SAME_HASH, ...sameBucket(maxKeys)];
  const admitted = keys.filter((key) => other.take(key, { cost: LIMIT }).allowed).length;
  const served = shares ? other.health().keys : admitted;
  if (served !== maxKeys) faults.push(`room for ${served} keys`);
  if (keys.some((key) => other.take(key).allowed)) faults.push('a second entry');
  return faults;
}

/** Only that frees a limiter's files and memory maps, and V8 crashes when a process runs out of maps. */
async function collectGarbage() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  await new Promise(setImmediate);
}

async function faultsOf(situation, dies) {
  const { stride = 1 } = situation;
  const faults = [];
  let runs = 0;
  for (const [name, intrusion] of Object.entries(INTRUSIONS)) {
    // With a stride, each intrusion begins at another step, so that every step has one.
    for (let stop = Object.keys(INTRUSIONS).indexOf(name) % stride; ; stop += stride, runs++) {
      const found = interleave(situation, intrusion, stop, dies);
      if (!found) break;
      if (runs % (situation.mapped ? 20 : 500) === 0) await collectGarbage();
      faults.push(...found.map((fault) => `${name}, at step ${stop}: ${fault}`));
    }
  }
  expect(runs).toBeGreaterThan(70);
  return faults;
}

test.each(Object.keys(SITUATIONS))('a thread may pause at any step while it %s', async (name) => {
  expect(await faultsOf(SITUATIONS[name], false)).toEqual([]);
});

test.each(Object.keys(SITUATIONS))('a thread may die at any step while it %s', async (name) => {
  expect(await faultsOf(SITUATIONS[name], true)).toEqual([]);
});

test('a swap that does not compare is caught', async () => {
  const { swap } = Cells.prototype;
  const spy = vi.spyOn(Cells.prototype, 'swap').mockImplementation(function (cell, _, __, next) {
    return swap.call(this, cell, this.version(cell), this.value(cell), next);
  });
  const faults = await faultsOf(SITUATIONS['takes the last unit in a new slice'], false);
  spy.mockRestore();
  expect(faults.join('\n')).toMatch(/is over/);
});

test('an admission on a shared allowance that does not confirm its bucket is caught', async () => {
  const spy = vi.spyOn(KeyIndex.prototype, 'unchanged').mockReturnValue(true);
  const faults = await faultsOf(SITUATIONS['adds to a shared allowance'], false);
  spy.mockRestore();
  expect(faults.join('\n')).toMatch(/is over/);
});
