import { expect, onTestFinished, test } from 'vitest';
import { threadTicker } from '../../packages/core/src/loop/ticker.ts';
import { tallyState } from '../../packages/core/src/tally-state.ts';
import { HOUR, manualClock, SECOND } from '../support/clock.js';
import { manualLoop } from '../support/loop.js';
import { intercepted, memoryStore } from './memory-store.js';
import { member, publishOnlyOnFlush } from './support.js';

test("a fleet has its busiest loop, all members' routes and what they shed, also after they end", async () => {
  publishOnlyOnFlush();
  const [clock, store] = [manualClock(), memoryStore()];
  const [calm, busy] = [await member(store, clock), await member(store, clock)];
  const [tickCalm, tickBusy] = [manualLoop(calm.tally), manualLoop(busy.tally)];
  for (let second = 0; second < 5; second++) {
    clock.now += SECOND;
    tickCalm(1000, 100, [['GET', '/light', 100]]);
    tickBusy(1000, 900, [['GET', '/heavy', 700]]);
    for (const { tally, fleet } of [calm, busy]) {
      tallyState(tally).noteShed();
      await fleet.flush();
    }
  }
  const figures = {
    utilization: 0.9,
    delay: { max: 990 },
    routes: [
      { route: '/heavy', share: 0.7 },
      { route: '(unattributed)', share: 0.2 },
      { route: '/light', share: 0.1 },
    ],
  };
  expect((await calm.fleet.snapshot()).loop('1m')).toMatchObject(figures);

  await Promise.all([calm.fleet.close(), busy.fleet.close()]);
  for (const wait of [2 * HOUR, 2 * HOUR]) {
    clock.now += wait;
    const { fleet, errors } = await member(store, clock);
    const snapshot = await fleet.snapshot();
    expect([snapshot.loop('1m').utilization, snapshot.health().shed, errors]).toEqual([
      null,
      10,
      [],
    ]);
    expect(snapshot.loop('24h')).toMatchObject(figures);
    await fleet.close();
  }
});

test('on a busy loop, where each takes a turn, a scrape makes two round trips', async () => {
  publishOnlyOnFlush();
  const [clock, store] = [manualClock(), memoryStore()];
  /** The longest chain of calls, each made after the one before was answered. */
  let trips = 0;
  const counted = intercepted(store, async (_, call) => {
    const depth = trips + 1;
    for (let turn = 0; turn < 50; turn++) await new Promise(setImmediate);
    trips = Math.max(trips, depth);
    return call();
  });
  const { fleet, serve } = await member(counted, clock);
  const scrape = () => fleet.snapshot({ include: ['counts', 'series'] });
  await scrape();
  // After a minute it also looks for older formats, and this many changed series make a new base.
  clock.now += 61 * SECOND;
  for (let route = 0; route < 600; route++) serve(1, { route: `/${route}` });
  await fleet.flush();

  const ticker = threadTicker();
  Object.defineProperty(ticker, 'lag', { get: () => 300, set() {} });
  onTestFinished(() => void Object.defineProperty(ticker, 'lag', { value: 0, writable: true }));
  trips = 0;
  const snapshot = await scrape();
  expect([trips, snapshot.series().length, snapshot.counts().minute]).toEqual([2, 600, 600]);
});
