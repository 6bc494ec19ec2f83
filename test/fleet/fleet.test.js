import { createTally } from 'tallyring';
import { directoryStore, joinFleet } from 'tallyring/fleet';
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { seeded } from '../support/random.js';
import { expectHonestTop } from '../support/top.js';
import { intercepted, memoryStore } from './memory-store.js';
import { fleetSuite } from './model.js';
import { manualDirectory, member, publishOnlyOnFlush, tempFolder } from './support.js';

let clock;
let store;
beforeEach(() => {
  publishOnlyOnFlush();
  [clock, store] = [manualClock(), memoryStore()];
});

describe('in memory', () => fleetSuite(() => store, [1], 45));

test('steady traffic never reads as a dip, whenever and wherever members publish', async () => {
  const skews = [0, 4321, -HOUR];
  const members = [];
  for (const skew of skews) members.push(await member(store, clock, { skew }));
  const lastSeconds = new Set();
  let time = 0;
  for (let tick = 0; tick < 800; tick++) {
    clock.now += 10;
    for (const [index, { tally, fleet }] of members.entries()) {
      tally.add();
      if (tick % 100 === index * 37) await fleet.flush();
    }
    if (tick < 250 || tick % 7 !== 0) continue;
    const snapshot = await members[tick % 3].fleet.snapshot();
    lastSeconds.add(snapshot.counts().second);
    expect(snapshot.time).toBeGreaterThanOrEqual(Math.max(time, clock.now - SECOND));
    time = snapshot.time;
  }
  expect([...lastSeconds]).toEqual([300]);
});

test('a member over two intervals late is stale, and no longer holds the time back', async () => {
  const [late, prompt] = [await member(store, clock), await member(store, clock)];
  late.tally.begin();
  await late.fleet.flush();
  const start = clock.now;
  async function after(ms) {
    clock.now = start + ms;
    await prompt.fleet.flush();
    const snapshot = await prompt.fleet.snapshot();
    const { members, threads } = snapshot.health();
    const ages = members.map(({ stalenessMs, stale }) => [stalenessMs, stale]).sort();
    return [snapshot.time - start, snapshot.inFlight(), threads, ...ages];
  }
  expect(await after(2000)).toEqual([0, 1, 2, [0, false], [2000, false]]);
  expect(await after(2001)).toEqual([2001, 0, 1, [0, false], [2001, true]]);
});

test("a member with a long interval does not empty the others' windows", async () => {
  await (await member(store, clock, { interval: '5m' })).fleet.flush();
  const prompt = await member(store, clock);
  for (let second = 0; second < 240; second++) {
    clock.now += SECOND;
    prompt.serve(10);
    await prompt.fleet.flush();
  }
  const snapshot = await (await member(store, clock)).fleet.snapshot();
  expect(snapshot.time).toBe(clock.now - 10 * SECOND);
  expect([snapshot.counts().minute, snapshot.stats('1m').count]).toEqual([600, 600]);
});

test('a snapshot does not change afterwards', async () => {
  const { fleet, serve } = await member(store, clock);
  serve(3, { key: 'a' });
  await fleet.flush();
  const snapshot = await fleet.snapshot();
  const read = () => [
    snapshot.counts(),
    snapshot.routes('1m'),
    snapshot.top('1h'),
    snapshot.series(),
  ];
  const before = read();
  serve(4, { key: 'a' });
  await fleet.flush();
  expect((await fleet.snapshot()).counts().second).toBe(7);
  expect(read()).toEqual(before);
});

test('close loses nothing, and a tally that joins again is not counted again', async () => {
  const { tally, fleet, serve } = await member(store, clock);
  serve(5);
  await Promise.all([fleet.close(), fleet.close()]);
  expect((await fleet.snapshot()).counts().total).toBe(5);
  serve(2);
  await expect(fleet.flush()).rejects.toThrow('closed');
  const again = await joinFleet(tally, { store, clock });
  tally.close();
  await again.close();
  const snapshot = await (await member(store, clock)).fleet.snapshot();
  expect([snapshot.counts().total, snapshot.stats('1m').count]).toEqual([7, 7]);
  expect(snapshot.health().members).toHaveLength(1);
});

test('a tally that joins one store twice is one member, and may join a second store', async () => {
  const { folder, store } = manualDirectory();
  const { tally, fleet, serve } = await member(store, clock);
  serve(5);
  const twice = await joinFleet(tally, { store: directoryStore(`${folder}/`), clock });
  const elsewhere = await joinFleet(tally, { store: directoryStore(tempFolder()), clock });
  for (const each of [twice, elsewhere, fleet]) {
    await each.flush();
    const snapshot = await each.snapshot();
    expect([snapshot.counts().total, snapshot.health().members.length]).toEqual([5, 1]);
  }
});

test('what was counted before joining is published too, in its own time', async () => {
  const tally = createTally({ clock });
  for (const age of [3 * DAY, 2 * HOUR, 30 * MINUTE, 0]) {
    tally.add(10);
    clock.now += age;
  }
  const snapshot = await (await joinFleet(tally, { store, clock })).snapshot();
  expect(snapshot.counts()).toEqual({ second: 10, minute: 10, hour: 20, total: 40 });
  expect(snapshot.count('60h')).toBe(30);
});

test.each([2 * HOUR, 2 * DAY])(
  'routes that deploys %i ms apart have dropped leave whole past maxSeries, and totals still add up',
  async (wait) => {
    const tallyOptions = { maxSeries: 10 };
    for (let deploy = 0; deploy < 12; deploy++) {
      const { serve, fleet } = await member(store, clock, { tallyOptions });
      for (const route of ['/kept', `/v${deploy}/a`, `/v${deploy}/b`]) serve(1, { route });
      await fleet.close();
      clock.now += wait;
    }
    const snapshot = await (await member(store, clock, { tallyOptions })).fleet.snapshot();
    const counts = Object.fromEntries(snapshot.series().map(({ route, count }) => [route, count]));
    expect(snapshot.series()).toHaveLength(10);
    expect(counts).toMatchObject({ '/kept': 12, '/v11/a': 1, '/v8/a': 1 });
    expect(snapshot.health()).toMatchObject({ overflowed: 0, evicted: 36 - 12 - 9 });
  },
);

test('a long-lived member keeps a bounded number of records, and stops listing the dead', async () => {
  const [living, dead] = [await member(store, clock), await member(store, clock)];
  dead.serve(7);
  await dead.fleet.flush();
  let most = 0;
  for (let second = 0; second < 900; second++) {
    clock.now += SECOND;
    living.serve(1);
    await living.fleet.flush();
    most = Math.max(most, store.records.size);
  }
  // Two tracks of 80 seconds and 15 minutes, and ten seconds of blocks that have been replaced.
  expect(most).toBeLessThan(250);
  const snapshot = await living.fleet.snapshot();
  expect(snapshot.counts()).toEqual({ second: 1, minute: 60, hour: 907, total: 907 });
  expect(snapshot.health().members).toHaveLength(1);
});

test('a member makes one call an interval, and one more for each turn that another has taken', async () => {
  let calls = 0;
  const first = await member(store, clock);
  const { serve, fleet } = await member(
    intercepted(store, (_, call) => ++calls && call()),
    clock,
  );
  const seen = [];
  for (let interval = 0; interval < 90; interval++) {
    clock.now += 20 * SECOND;
    serve(1);
    await first.fleet.flush();
    calls = 0;
    await fleet.flush();
    seen.push(calls);
  }
  expect(seen.filter((each) => each !== 1)).toEqual([2, 2, 2]);
});

test('members with different buckets add up under the bounds of whoever reads', async () => {
  const old = await member(store, clock, { tallyOptions: { buckets: [0.1, 1] } });
  const next = await member(store, clock, { tallyOptions: { buckets: [0.5, 1] } });
  for (const { tally, fleet } of [old, next]) {
    for (const ms of [50, 700, 2000])
      tally.end(tally.begin() - ms, { method: 'GET', route: '/', status: 200 });
    await fleet.flush();
  }
  const [{ count, buckets }] = (await next.fleet.snapshot()).series();
  expect([count, ...buckets]).toEqual([6, { le: 0.5, count: 2 }, { le: 1, count: 4 }]);
});

test('top keeps its guarantees over members, on Zipf traffic', async () => {
  const random = seeded(5);
  const members = [];
  while (members.length < 4) members.push(await member(store, clock));
  const keys = [];
  for (let second = 0; second < 30; second++) {
    clock.now += SECOND;
    for (let request = 0; request < 4000; request++) {
      keys.push(`client-${Math.floor(random.logUniform(1, 1e6))}`);
      random.pick(members).serve(1, { key: keys.at(-1) });
    }
    for (const { fleet } of members) await fleet.flush();
  }
  const snapshot = await members[0].fleet.snapshot();
  for (const window of ['1m', '1h']) expectHonestTop(snapshot.top(window, 100), keys);
});

test.each([
  [() => joinFleet({}, { store }), /^tally must be/],
  [() => joinFleet(createTally()), /^options must be an object/],
  [() => joinFleet(createTally(), { store: '.tallyring' }), /^store must be the result of/],
  [() => joinFleet(createTally(), { store, interval: '1 fortnight' }), /^interval must be/],
  [() => joinFleet(createTally(), { store, interval: 0 }), /^interval must be/],
  [() => joinFleet(createTally(), { store, onError: 'log' }), /^onError must be a function/],
  [() => joinFleet(createTally(), { store, intervall: 5 }), /one of store, interval.*intervall/],
  [async () => directoryStore(' '), /^path must be/],
  [async () => directoryStore('~/counts'), /^path must be without ~/],
])('refuses a bad argument by name (%#)', async (call, message) => {
  await expect(call()).rejects.toThrow(message);
});
