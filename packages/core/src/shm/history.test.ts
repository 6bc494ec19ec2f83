import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, manualClock, SECOND } from '../../../../test/support/clock.js';
import { seeded } from '../../../../test/support/random.js';
import { binOf, lifetimeBinOf } from '../histogram/bins.ts';
import { attachTally, createTally } from '../index.ts';
import { lifetimesIn } from '../query/reads.ts';
import { readerOf } from '../query/snapshot.ts';
import { tallyState } from '../tally-state.ts';
import { HEADER } from './layout.ts';

const serve = (tally, ms, completion) =>
  tally.end(tally.begin() - ms, { method: 'GET', route: '/', status: 200, ...completion });
const arenaOf = (tally) => tallyState(tally).reader.shards.used()[0].arena;

test('steady traffic takes no more pages after its first day', () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  const ends = [2, 4].map(() => {
    for (const until = clock.now + 2 * DAY; clock.now < until; clock.now += MINUTE) {
      for (let route = 0; route < 20; route++) serve(tally, 5, { route: `/${route}` });
    }
    return arenaOf(tally).words[HEADER.words.arenaEnd];
  });
  expect(ends[1]).toBe(ends[0]);
  clock.now--;
  expect(tally.stats('24h').count).toBe(20 * 24 * 60);
});

test('two attaches in one thread go on from the memory that the other took', () => {
  const clock = manualClock();
  const first = createTally({ clock });
  const both = [first, attachTally(first.share(), { clock })];
  for (let round = 0; round < 6; round++, clock.now += 40 * SECOND) {
    for (let route = 0; route < 1500; route++) {
      serve(both[round % 2], 2 ** round, { route: `/${route}`, traceId: 'id' });
    }
  }
  for (const tally of both) expect(tally.stats('1h').count).toBe(9000);
  expect(first.health().dropped).toBe(0);
});

test('a full shard goes on counting lifetimes, and counts the history that it drops', () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  serve(tally, 5);
  const arena = arenaOf(tally);
  expect(() => {
    for (;;) arena.page('history');
  }).toThrow('The shard is full');
  clock.now += SECOND;
  serve(tally, 5);
  serve(tally, 5, { route: '/new' });
  expect(tally.series().map(({ count }) => count)).toEqual([2, 1]);
  expect([tally.stats('1m').count, tally.health().dropped]).toEqual([2, 1]);
});

test.each([
  [[0.005, 0.01, 0.25, 1, 10]],
  [[0, 1e-7, 2 ** -20, 0.1, 0.1001, 0.1002, 2 ** 24, 2 ** 30]],
])('both lifetime histograms are exact with the buckets %j', (buckets) => {
  const random = seeded(3);
  const clock = manualClock(0);
  const tally = createTally({ clock, buckets });
  const near = buckets.flatMap((bound) => [bound * 1000, bound * 1000.001, bound * 999.999]);
  const all = [...near, ...Array.from({ length: 3000 }, () => random.logUniform(1e-5, 1e13))];
  for (const ms of all) serve(tally, ms);
  clock.now += HOUR;

  const [lifetime] = lifetimesIn(readerOf(tally.snapshot(), ['series']));
  const atMost = (le) => ({ le, count: all.filter((ms) => ms / 1000 <= le).length });
  expect(lifetime).toMatchObject({ startTime: 0, count: all.length, buckets: buckets.map(atMost) });
  for (const ms of all) lifetime.exponential.add(lifetimeBinOf(binOf(ms)), -1);
  expect(lifetime.exponential.counts.filter(Boolean)).toEqual([]);
});

test('each bucket keeps its latest trace id, and a bad one is dropped and counted', () => {
  const clock = manualClock(0);
  const tally = createTally({ clock, buckets: [0.1, 1] });
  for (const traceId of ['earlier', 'later', '', undefined, 'two words', 'x'.repeat(65), 7]) {
    serve(tally, 50, { traceId });
  }
  serve(tally, 2000, { traceId: 'slow' });
  expect(lifetimesIn(readerOf(tally.snapshot(), ['series']))[0].exemplars).toEqual([
    { traceId: 'later', seconds: 0.05, time: 0 },
    undefined,
    { traceId: 'slow', seconds: 2, time: 0 },
  ]);
  expect(tally.health().dropped).toBe(3);
});
