// What a fleet shows of its members and their series.

import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { hostname } from 'node:os';
import { createTally, instrument } from 'tallyring';
import { openFleet } from 'tallyring/fleet';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { Increases, readCounters } from './counters.js';
import { intercepted, memoryStore } from './memory-store.js';
import { member, publishOnlyOnFlush } from './support.js';

let clock;
let store;
beforeEach(() => {
  publishOnlyOnFlush();
  clock = manualClock();
  store = memoryStore();
});

const countsOf = (snapshot) =>
  Object.fromEntries(snapshot.series().map(({ route, count }) => [route, count]));

test('members may declare different labels', async () => {
  const tenants = await member(store, clock, { tallyOptions: { labels: ['tenant'] } });
  const both = await member(store, clock, { tallyOptions: { labels: ['plan', 'tenant'] } });
  const plain = await member(store, clock);
  const tenant = 'a b=c%20 😀';
  tenants.serve(1, { labels: { tenant } });
  both.serve(2, { labels: { tenant } });
  both.serve(4, { labels: { tenant, plan: 'free' } });
  plain.serve(8);
  for (const { fleet } of [tenants, both, plain]) await fleet.flush();
  for (const { fleet } of [tenants, plain]) {
    const snapshot = await fleet.snapshot();
    expect(
      snapshot
        .series()
        .map(({ labels, count }) => [count, labels])
        .sort(),
    ).toEqual([
      [3, { tenant, plan: '' }],
      [4, { tenant, plan: 'free' }],
      [8, { tenant: '', plan: '' }],
    ]);
    expect(snapshot.stats('24h', { labels: { tenant } }).count).toBe(7);
  }
});

test('a member with maxSeries: 1 that compacts leaves the series of others alone', async () => {
  const large = await member(store, clock);
  for (let route = 0; route < 300; route++) large.serve(1, { route: `/${route}` });
  await large.fleet.close();
  for (const wait of [HOUR, 4 * DAY, 4 * DAY]) {
    clock.now += wait;
    await (await member(store, clock, { tallyOptions: { maxSeries: 1 } })).fleet.close();
    const snapshot = await (await openFleet({ store, clock })).snapshot();
    expect([snapshot.series().length, snapshot.health().overflowed]).toEqual([300, 0]);
  }
});

test('past 10,000 series the lightest are not shown, alike for every reader, and none moves to (other)', async () => {
  const members = [];
  while (members.length < 6) {
    const each = await member(store, clock);
    each.serve(2, { route: '/real' });
    for (let route = 0; route < 1900; route++)
      each.serve(1, { route: `/${members.length}/${route}` });
    members.push(each);
  }
  for (const { fleet } of members) await fleet.flush();
  const include = ['series', 'stats:1m'];
  const [first, last] = await Promise.all(
    [0, 5].map((at) => members[at].fleet.snapshot({ include })),
  );
  expect(first.series()).toHaveLength(10_000);
  expect(first.health()).toMatchObject({ series: 2000, overflowed: 0, evicted: 1401 });
  expect([countsOf(first)['/real'], countsOf(first)['(other)']]).toEqual([12, undefined]);
  expect(countsOf(last)).toEqual(countsOf(first));
  expect(first.stats('1m', { route: '/5/999' })).toMatchObject({ count: 1, partial: false });
});

test('a flood of label values costs no route its count of errors, in a view or in the archive', async () => {
  const tallyOptions = { labels: ['tenant'], maxSeries: 10 };
  const members = [];
  while (members.length < 2) members.push(await member(store, clock, { tallyOptions }));
  for (const [at, { serve }] of members.entries()) {
    for (let tenant = 0; tenant < 20; tenant++)
      serve(1, { route: '/a', status: 500, labels: { tenant: `${at}.${tenant}` } });
  }
  for (const { fleet } of members) await fleet.close();
  const sizes = [];
  for (const wait of [0, HOUR, HOUR, 4 * DAY]) {
    clock.now += wait;
    await (await member(store, clock, { tallyOptions })).fleet.close();
    const snapshot = await (await openFleet({ store, clock })).snapshot();
    const counters = readCounters(snapshot);
    expect([counters.get('errors /a').value, counters.get('error').value]).toEqual([40, 40]);
    expect(snapshot.health().overflowed).toBe(20);
    sizes.push(snapshot.series().length);
  }
  expect(sizes).toEqual([21, 21, 10, 10]);
});

test.each([
  ['and its route stays', '/stays'],
  ['with its route', '/leaves'],
])('a series that is used just as it leaves, %s, counts no request twice', async (_, route) => {
  const tallyOptions = { labels: ['tenant'], maxSeries: 3 };
  const serve = (each, n, tenant, at = '/stays') =>
    each.serve(n, { route: at, status: 500, labels: { tenant } });
  const ended = await member(store, clock, { tallyOptions });
  serve(ended, 100, 'back', route);
  await ended.fleet.close();
  const other = await member(store, clock, { tallyOptions });
  for (const tenant of ['a', 'b', 'c']) serve(other, 1, tenant);
  const user = await member(store, clock, { tallyOptions });
  const [reader, increases] = [await openFleet({ store, clock }), new Increases()];
  const scrape = async () => increases.scrape(readCounters(await reader.snapshot()));
  let interruptions = 0;
  const connection = intercepted(store, async (method, call, [{ states }]) => {
    if (method === 'write' && states?.[0]?.name === 'archive' && interruptions++ === 0) {
      serve(user, 3, 'back', route);
      await user.fleet.flush();
      await scrape();
    }
    return call();
  });
  const compactor = await member(connection, clock, { tallyOptions });
  for (let minute = 0; minute < 80; minute++) {
    clock.now += MINUTE;
    if (minute === 78) serve(user, 20, 'back', route);
    for (const { fleet } of [compactor, user, other]) await fleet.flush();
    await scrape();
  }
  const name = JSON.stringify({ method: 'GET', route, status: 500, labels: { tenant: 'back' } });
  expect(increases.departures).toBe(route === '/leaves' ? 2 : 1);
  expect(increases.sums.get(name)).toBe(123);
  expect(increases.sums.get(`errors ${route}`)).toBe(route === '/leaves' ? 123 : 126);
});

test('of two archives that a wipe has brought, the fuller is kept', async () => {
  async function archiveAfter(requests) {
    const { serve, fleet } = await member(store, clock);
    serve(requests);
    await fleet.close();
    for (let turn = 0; turn < 2; turn++) {
      clock.now += HOUR;
      await (await member(store, clock)).fleet.close();
    }
  }
  await archiveAfter(100);
  const reader = await openFleet({ store, clock, onError() {} });
  store.records.clear();
  for (let deploy = 0; deploy < 5; deploy++) await archiveAfter(1);
  expect((await reader.snapshot()).counts().total).toBeGreaterThanOrEqual(100);
});

test('a running member writes a block again within a minute of its removal, and is outdated until then', async () => {
  const only = await member(store, clock);
  const reader = await openFleet({ store, clock, onError() {} });
  for (let second = 0; second < 130; second++) {
    clock.now += SECOND;
    only.serve(1);
    await only.fleet.flush();
  }
  store.records.delete([...store.records.keys()].find((name) => name.includes('.c1.')));
  expect((await reader.snapshot()).health().reason).toMatch(/\.c1\..* is missing/);
  clock.now += MINUTE;
  await only.fleet.flush();
  const snapshot = await reader.snapshot();
  expect([snapshot.stats('1h').count, snapshot.health().outdated]).toEqual([130, false]);
});

test("openFleet writes nothing, and shows each member's host, pid and last minute", async () => {
  const [fast, slow] = [await member(store, clock), await member(store, clock)];
  slow.serve(50);
  await slow.fleet.flush();
  for (let second = 0; second < 70; second++) {
    clock.now += SECOND;
    for (const [{ tally, fleet }, ms, status] of [
      [fast, 5, 200],
      [slow, 900, second % 2 ? 200 : 503],
    ]) {
      tally.end(tally.begin() - ms, { method: 'GET', route: '/', status });
      await fleet.flush();
    }
  }
  const calls = new Set();
  const reader = await openFleet({
    store: intercepted(store, (method, call) => calls.add(method) && call()),
    clock,
  });
  const { members } = (await reader.snapshot()).health();
  const known = { host: hostname(), pid: process.pid, stale: false };
  expect(members.sort((a, b) => a.minute.p99 - b.minute.p99)).toMatchObject([
    { ...known, minute: { count: 60, errors: 0, p99: 5 } },
    { ...known, minute: { count: 60, errors: 30, p99: 900 } },
  ]);
  clock.now += DAY;
  expect((await reader.snapshot()).health().members[0].minute).toEqual({
    count: 0,
    errors: 0,
    p99: null,
  });
  await reader.close();
  expect(calls).toEqual(new Set(['list', 'get']));
});

test('openFleet keeps a window for ten minutes after its last use', async () => {
  const { serve, fleet } = await member(store, clock);
  serve(1);
  clock.now += 2 * MINUTE;
  await fleet.flush();
  const fetched = [];
  const watched = intercepted(store, (method, call, [folder, names]) => {
    if (method === 'get' && folder === 'blocks') fetched.push(...names);
    return call();
  });
  const reader = await openFleet({ store: watched, clock });
  async function fetchedAfter(minutes) {
    clock.now += minutes * MINUTE;
    await reader.snapshot({ include: ['counts'] });
    fetched.length = 0;
    expect((await reader.snapshot({ include: ['stats:1h'] })).stats('1h').count).toBe(1);
    return fetched.length > 0;
  }
  for (const [minutes, isFetched] of [
    [0, true],
    [9, false],
    [11, true],
  ]) {
    expect(await fetchedAfter(minutes), `after ${minutes}`).toBe(isFetched);
  }
});

test('openFleet refuses a bad option by name, and its snapshot rejects if it has never read', async () => {
  await expect(openFleet({ store, interval: 5 })).rejects.toThrow(/one of store.*interval/);
  const down = intercepted(store, () => Promise.reject(new Error('NOAUTH')));
  await expect((await openFleet({ store: down, onError() {} })).snapshot()).rejects.toThrow(
    'NOAUTH',
  );
});

test('a scrape fetches no completions and no hours, and a reader that keeps up no block twice', async () => {
  const only = await member(store, clock);
  async function serveFor(steps, length) {
    for (let step = 0; step < steps; step++) {
      clock.now += length;
      only.serve(1, { key: 'a' });
      await only.fleet.flush();
    }
  }
  await serveFor(30, 5 * MINUTE);
  let fetched = [];
  const connection = intercepted(store, (method, call, [folder, names]) => {
    if (method === 'get' && folder === 'blocks') fetched.push(...names);
    return call();
  });
  const reader = await openFleet({ store: connection, clock });
  const tracks = () => new Set(fetched.map((name) => name.split('.')[1]));
  await reader.snapshot({ include: ['counts', 'series'] });
  expect(tracks()).toEqual(new Set(['a0', 'a1']));

  fetched = [];
  for (let second = 0; second < 70; second++) {
    await serveFor(1, SECOND);
    expect((await reader.snapshot()).stats('24h').count).toBe(31 + second);
  }
  const again = fetched.filter((name, at) => fetched.indexOf(name) !== at);
  expect([again, tracks().size]).toEqual([[], 8]);
});

test('many series are split over records, and a newcomer reads them exactly', async () => {
  const reference = createTally({ clock });
  const only = await member(store, clock);
  function serve(routes) {
    for (let route = 0; route < routes; route++) {
      const completion = { method: 'GET', route: `/${route}`.padEnd(250, '-'), status: 200 };
      for (const tally of [reference, only.tally])
        tally.end(tally.begin() - 1 - (route % 64), completion);
    }
  }
  serve(1000);
  await only.fleet.flush();
  expect([...store.records.keys()].filter((name) => /\.[tc]0?\..*\.1$/.test(name))).toHaveLength(2);
  for (let second = 0; second < 140; second++) {
    clock.now += SECOND;
    serve(5);
    await only.fleet.flush();
  }
  const snapshot = await (await openFleet({ store, clock })).snapshot();
  expect(snapshot.health().outdated).toBe(false);
  for (const window of ['1m', '1h', '24h'])
    expect(snapshot.stats(window)).toEqual(reference.stats(window));
  expect(snapshot.counts()).toEqual(reference.counts());
});

test('lifetime histograms, start times and exemplars add up, and outlast compaction', async () => {
  const lifetimeOf = async (source) => {
    const { exponential, ...rest } = (await source.snapshot[Symbol.for('tallyring.reader.1')]())
      .series()[0]
      .lifetime();
    return { ...rest, bins: Array.from({ length: 400 }, (_, bin) => exponential.get(bin)) };
  };
  const reference = createTally({ clock });
  for (const [ms, traceId] of [
    [125, 'a'.repeat(32)],
    [4000, 'b'.repeat(32)],
  ]) {
    const { tally, fleet } = await member(store, clock);
    clock.now += SECOND;
    const completion = { method: 'GET', route: '/', status: 200, bytes: 7, traceId };
    for (const each of [tally, reference]) each.end(each.begin() - ms, completion);
    await fleet.close();
  }
  const { exemplars, ...expected } = await lifetimeOf(reference);
  const reader = await openFleet({ store, clock });
  const traces = (list) => list.flatMap((each, bucket) => (each ? [[bucket, each.traceId]] : []));
  expect(traces((await lifetimeOf(reader)).exemplars)).toEqual(traces(exemplars));
  expect(traces(exemplars)).toHaveLength(2);
  for (const wait of [0, HOUR, 4 * DAY]) {
    clock.now += wait;
    await (await member(store, clock)).fleet.close();
    expect(await lifetimeOf(await openFleet({ store, clock }))).toMatchObject(expected);
  }
});

test('requests that hang in any member are pending in the fleet', async () => {
  const members = [await member(store, clock), await member(store, clock)];
  for (const { tally } of members) {
    const server = createServer(() => {});
    instrument(server, tally, { route: () => '/slow' });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    get(`http://127.0.0.1:${server.address().port}`).on('error', () => {});
    await once(server, 'request');
    clock.now += 5 * SECOND;
  }
  for (const { fleet } of members) await fleet.flush();
  const snapshot = await members[0].fleet.snapshot();
  expect(snapshot.pending()).toEqual([
    { method: 'GET', route: '/slow', count: 2, oldestMs: 10_000 },
  ]);
});
