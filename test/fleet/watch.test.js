import { setImmediate } from 'node:timers/promises';
import { findChanges, watchChanges } from 'tallyring/changes';
import { openFleet } from 'tallyring/fleet';
import { expect, onTestFinished, test, vi } from 'vitest';
import { manualClock } from '../support/clock.js';
import { intercepted, memoryStore, wipe } from './memory-store.js';
import { member } from './support.js';

const ERRORS = { window: '10s', metric: 'errorRate', above: 0.5, minCount: 20 };

/** Three members. One that is `cut` off can no longer reach the store, as if it had died. */
async function fleetOfThree(watch) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const [store, clock, events] = [memoryStore(), manualClock(), []];
  const members = [];
  for (let at = 0; at < 3; at++) {
    const state = { isCut: false };
    const own = intercepted(store, (_, call) =>
      state.isCut ? Promise.reject(new Error('cut')) : call(),
    );
    const joined = Object.assign(state, await member(own, clock));
    joined.stop = watch(joined.fleet, (event) => void events.push({ at, ...event }));
    members.push(joined);
  }
  /** Each member serves `n` requests a second. */
  async function pass(seconds, n = 0, status = 200) {
    for (let step = 0; step < 2 * seconds; step++) {
      if (step % 2 === 0) for (const each of members) each.serve(n, { status });
      clock.now += 500;
      await vi.advanceTimersByTimeAsync(500);
      // Reads go on in time slices, each of which waits for a turn of the loop.
      for (let turn = 0; turn < 600; turn++) await setImmediate();
    }
  }
  return { store, clock, members, events, pass, states: () => events.map(({ state }) => state) };
}

const errorRate = (fleet, listener) => fleet.watch(ERRORS, listener);

test('21 failures over three members fire once, and 30 more do not fire again', async () => {
  const { pass, events, states } = await fleetOfThree(errorRate);
  await pass(1, 7, 500);
  await pass(3);
  expect(events).toMatchObject([{ state: 'above', value: 1, count: 21 }]);
  await pass(1, 10, 500);
  await pass(15);
  expect(states()).toEqual(['above', 'below']);
});

const WATCHES = [
  ['watch', errorRate, ['above', 'below']],
  ['watchChanges', watchChanges, ['began', 'ended']],
];
const LOSSES = {
  dies: ({ members, events }) => Object.assign(members[events[0].at], { isCut: true }),
  closes: ({ members, events }) => members[events[0].at].fleet.close(),
  'stops its watch': ({ members, events }) => members[events[0].at].stop(),
};

test.each(
  WATCHES.flatMap((watch) =>
    Object.keys(LOSSES).map((loss) => [watch[0], loss, ...watch.slice(1)]),
  ),
)(
  '%s: when the member that told of the beginning %s, another tells of the end',
  async (_, loss, watch, expected) => {
    const fleet = await fleetOfThree(watch);
    const { pass, events, states } = fleet;
    await pass(10, 10, 500);
    await LOSSES[loss](fleet);
    await pass(10, 10, 500);
    expect(states()).toEqual(expected.slice(0, 1));
    await pass(20, 10);
    expect(states()).toEqual(expected);
    expect(events[1].at).not.toBe(events[0].at);
  },
);

test.each(WATCHES)(
  '%s: neither an outage nor a wipe of the store ends or repeats an alert',
  async (_, watch, expected) => {
    const { store, members, pass, states } = await fleetOfThree(watch);
    await pass(10, 10, 500);
    for (const each of members) each.isCut = true;
    await pass(25, 10, 500);
    await wipe(store);
    for (const each of members) each.isCut = false;
    await pass(15, 10, 500);
    expect(states()).toEqual(expected.slice(0, 1));
    await pass(20, 10);
    expect(states()).toEqual(expected);
  },
);

test('two like watches in each member are two watches', async () => {
  const twice = (fleet, listener) => [errorRate(fleet, listener), errorRate(fleet, listener)];
  const { pass, states } = await fleetOfThree(twice);
  await pass(4, 10, 500);
  expect(states()).toEqual(['above', 'above']);
});

test('a mere reader watches by itself, and the lease of a watch that nobody runs is removed', async () => {
  const { store, clock, members, pass } = await fleetOfThree(errorRate);
  const leases = () => [...store.records.keys()].filter((name) => name.includes('watch-'));
  await pass(1);
  const [old] = leases();
  for (const { stop } of members) stop();
  await pass(1);
  const listener = vi.fn();
  (await openFleet({ store, clock })).watch(ERRORS, listener);
  await pass(4, 10, 500);
  expect(listener).toHaveBeenCalledOnce();
  expect(leases()).toEqual([old]);
  clock.now += 25 * 3_600_000;
  members[0].fleet.watch({ window: '1s', above: 5 }, () => {});
  await pass(1);
  expect(leases()).toEqual([expect.not.stringContaining(old)]);
});

test('findChanges gives no all-clear for a fleet whose store is down', async () => {
  const { members, pass } = await fleetOfThree(() => {});
  await pass(2, 10);
  expect(await findChanges(members[0].fleet)).toEqual([]);
  members[0].isCut = true;
  await expect(findChanges(members[0].fleet)).rejects.toThrow(/outdated: .*store memory failed/);
});
