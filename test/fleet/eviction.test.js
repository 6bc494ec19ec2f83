// Members whose limits make them give names up.
import { createTally } from 'tallyring';
import { joinFleet, openFleet } from 'tallyring/fleet';
import { beforeEach, expect, test } from 'vitest';
import { HOUR, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { seeded } from '../support/random.js';
import { memoryStore } from './memory-store.js';
import { member, publishOnlyOnFlush } from './support.js';

const tallyOptions = { labels: ['tenant'], maxLabelValues: 2 };

let clock;
let store;
beforeEach(() => {
  publishOnlyOnFlush();
  [clock, store] = [manualClock(), memoryStore()];
});

/** Serves other tenants for hours, until the tally has evicted the ones before. */
async function evictAll({ tally, fleet }) {
  for (let step = 0; step < 12; step++) {
    clock.now += 20 * MINUTE;
    for (const tenant of ['x', 'y'])
      tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, labels: { tenant } });
    await fleet?.flush();
  }
}

async function countOf(tenant) {
  const snapshot = await (await openFleet({ store, clock })).snapshot();
  return snapshot.series().find(({ labels }) => labels.tenant === tenant)?.count;
}

test("a series that one member evicts keeps its count, and leaves that member's state", async () => {
  const [first, second] = [
    await member(store, clock, { tallyOptions }),
    await member(store, clock, { tallyOptions }),
  ];
  for (const { serve } of [first, second]) serve(5, { labels: { tenant: 'acme' } });
  await Promise.all([first.fleet.flush(), second.fleet.flush()]);
  await evictAll(first);
  expect([first.tally.health().evicted >= 5, await countOf('acme')]).toEqual([true, 10]);
  const holders = [...store.records].filter(
    ([name, text]) => /^(states.\d|blocks.\d.*\.t\.)/.test(name) && text.includes('acme'),
  );
  expect(holders).toEqual([]);

  clock.now += 2 * HOUR;
  first.serve(2, { labels: { tenant: 'acme' } });
  await first.fleet.flush();
  expect(await countOf('acme')).toBe(12);
});

test('what a tally evicted before it joined is in the totals', async () => {
  const tally = createTally({ clock, ...tallyOptions });
  for (const tenant of ['a', 'b'])
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 500, labels: { tenant } });
  await evictAll({ tally });
  const snapshot = await (await joinFleet(tally, { store, clock })).snapshot();
  expect([snapshot.health().evicted, snapshot.stats('24h')]).toEqual([2, tally.stats('24h')]);
});

test('with 4 members and 150 tenants, each named row is exact or partial, in every window', async () => {
  const [random, members, served] = [seeded(1), [], new Map()];
  while (members.length < 4)
    members.push(await member(store, clock, { tallyOptions: { labels: ['tenant'] } }));
  for (let second = 0; second < 50; second++) {
    clock.now += SECOND;
    for (let request = 0; request < 1000; request++) {
      const tenant = `t${request < 200 ? 0 : random.int(1, 149)}`;
      served.set(tenant, (served.get(tenant) ?? 0) + 1);
      random.pick(members).serve(1, { labels: { tenant } });
    }
    for (const { fleet } of members) await fleet.flush();
  }
  for (const { fleet } of members) await fleet.close();
  // As the seconds stand, as minutes, and after the members have been archived.
  for (const [wait, window] of [
    [0, '1m'],
    [0, '1h'],
    [30 * MINUTE, '1h'],
    [2 * HOUR, '24h'],
  ]) {
    clock.now += wait;
    const snapshot = await (await member(store, clock)).fleet.snapshot();
    const rows = snapshot.breakdown(window, 'tenant').filter(({ value }) => value !== '(other)');
    const short = rows.filter(({ value, count }) => count !== served.get(value));
    expect(short.length).toBeGreaterThan(100);
    expect(short.filter(({ partial }) => !partial)).toEqual([]);
    expect(rows[0]).toMatchObject({ value: 't0', count: 10_000, partial: false });
  }
});
