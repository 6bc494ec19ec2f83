import { createTally } from 'tallyring';
import { joinFleet } from 'tallyring/fleet';
import { expect, onTestFinished, test, vi } from 'vitest';
import { threadTicker } from '../../packages/core/src/loop/ticker.ts';
import { tallyState } from '../../packages/core/src/tally-state.ts';
import { HOUR, manualClock, SECOND } from '../support/clock.js';
import { manualLoop } from '../support/loop.js';
import { memoryStore } from './memory-store.js';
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

test('on a busy loop, records are fetched before the snapshot that needs them, and only once', async () => {
  publishOnlyOnFlush();
  const [clock, store] = [manualClock(), memoryStore()];
  const writer = await member(store, clock, { interval: '1h' });
  const get = vi.fn(store.get);
  const fleet = await joinFleet(createTally({ clock }), { store: { ...store, get }, clock });
  await fleet.snapshot();
  const ticker = threadTicker();
  Object.defineProperty(ticker, 'lag', { get: () => 300, set() {} });
  onTestFinished(() => Object.defineProperty(ticker, 'lag', { value: 0, writable: true }));

  for (let record = 0; record < 5; record++) {
    clock.now += 100;
    writer.serve(1);
    await writer.fleet.flush();
  }
  const fetched = () => get.mock.calls.flat(2).filter((name) => name.endsWith('.log'));
  get.mockClear();
  vi.advanceTimersByTime(SECOND);
  await expect.poll(() => fetched().length).toBeGreaterThanOrEqual(5);
  expect((await fleet.snapshot()).counts().total).toBe(5);
  expect(fetched()).toEqual([...new Set(fetched())]);
  await fleet.close();
});
