// What a fleet must do on any store. `createStore()` gives an empty one.
import { createTally } from 'tallyring';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, manualClock, SECOND } from '../support/clock.js';
import { seeded } from '../support/random.js';
import { intercepted, wipe } from './memory-store.js';
import { fallenCounters, member, publishOnlyOnFlush } from './support.js';
import { timeless } from './timeless.js';

const ROUTES = ['/', '/users/:id', '__proto__', 'a "b"\n\\😀'];

/** While `faults.rate` is above 0, calls fail at random, before or after they take effect. */
function unreliable(store, random, faults) {
  return intercepted(store, async (_, call) => {
    if (random.next() < faults.rate) throw new Error('request lost');
    const reply = await call();
    if (random.next() < faults.rate) throw new Error('reply lost');
    return reply;
  });
}

/** Latencies are whole eighths, so that their sums do not depend on the order of adding. */
function serveAtRandom(random, ...tallies) {
  const ms = Math.round(random.logUniform(1, 1e5)) / 8;
  const completion = {
    method: random.pick(['GET', 'POST']),
    route: random.pick(ROUTES),
    status: random.pick([200, 200, 404, 500]),
    labels: { tenant: random.pick(['', 'acme']) },
    bytes: random.int(0, 5000),
    key: `client ${random.int(0, 20)}`,
  };
  for (const tally of tallies) tally.end(tally.begin() - ms, completion);
}

function answersOf(snapshot) {
  const windows = ['1ms', '250ms', '1s', '30s', '1m', '5m', '1h', '24h', '60h'];
  const byName = (row) => JSON.stringify([row.method, row.route, row.status, row.labels]);
  return {
    time: snapshot.time,
    counts: snapshot.counts(),
    exact: windows.slice(0, 5).map((window) => [snapshot.count(window), snapshot.bounds(window)]),
    peak: snapshot.peak('1m'),
    history: [snapshot.history('1m', '1s'), snapshot.history('1h', '1m')],
    days: snapshot.history('48h', '1h'),
    rolling: ['5s', '1m', '1h', '24h'].map((w) => [
      snapshot.stats(w),
      snapshot.routes(w),
      snapshot.breakdown(w, 'tenant'),
    ]),
    timeline: snapshot.timeline('1h', '1m'),
    top: ['1m', '1h'].map((w) => snapshot.top(w, 30)),
    series: Object.fromEntries(
      snapshot
        .series()
        .map((row) => [byName(row), { ...row, durationSum: row.durationSum.toFixed(7) }]),
    ),
  };
}

/** Past its exact window a fleet interpolates where one quiet tally is still exact. */
function expectSameAnswers(snapshot, reference) {
  const expected = answersOf(reference);
  expect(answersOf(snapshot)).toEqual({
    ...expected,
    counts: { ...expected.counts, hour: expect.any(Number) },
  });
  for (const window of ['5m', '1h', '24h', '60h']) {
    const { min, max } = snapshot.bounds(window);
    expect([min <= reference.count(window), max >= reference.count(window)]).toEqual([true, true]);
  }
}

export function fleetSuite(createStore, seeds, steps = 150) {
  test.each(seeds)('answers as one tally that saw it all would (seed %i)', async (seed) => {
    publishOnlyOnFlush();
    const [random, clock] = [seeded(seed), manualClock()];
    const store = timeless(await createStore());
    const tallyOptions = { labels: ['tenant'] };
    const reference = createTally({ clock, ...tallyOptions });
    const members = [];
    while (members.length < 3) members.push(await member(store, clock, { tallyOptions }));

    for (let step = 0; step < steps; step++) {
      for (let requests = random.int(0, 30); requests > 0; requests--) {
        clock.now += random.int(0, 1) * random.int(0, 90);
        serveAtRandom(random, reference, random.pick(members).tally);
      }
      if (step % 20 === 19) {
        await members.shift().fleet.close();
        members.push(await member(store, clock, { tallyOptions }));
      }
      for (const { fleet } of members) await fleet.flush();
      if (step % 5 === 0) {
        expectSameAnswers(await random.pick(members).fleet.snapshot(), reference.snapshot());
      }
      if (random.next() < 0.05) clock.now += Math.round(random.logUniform(SECOND, 10 * HOUR));
    }
    expect(members.flatMap(({ errors }) => errors)).toEqual([]);
  });

  test.each(seeds)(
    'loses and doubles nothing through faults and pauses (seed %i)',
    async (seed) => {
      publishOnlyOnFlush();
      const [random, clock] = [seeded(seed), manualClock()];
      const reliable = timeless(await createStore());
      const faults = { rate: 0.08 };
      const store = unreliable(reliable, random, faults);
      const members = [];
      while (members.length < 4) members.push(await member(store, clock));
      const reader = await member(reliable, clock);
      const highest = new Map();
      let served = 0;

      for (let step = 0; step < (steps * 4) / 3; step++) {
        const wait = random.next() < 0.1 ? random.pick([2 * MINUTE, 6 * MINUTE, HOUR]) : SECOND;
        clock.now += wait;
        // At once, so that members write and compact across each other.
        const acting = members.filter(() => random.next() < 0.6);
        await Promise.allSettled(
          acting.map(({ tally, fleet }) => {
            serveAtRandom(random, tally);
            served++;
            return random.next() < 0.8 ? fleet.flush() : fleet.snapshot();
          }),
        );
        if (random.next() < 0.1) await (await member(store, clock)).fleet.close();
        const snapshot = await reader.fleet.snapshot();
        expect(fallenCounters(snapshot, highest)).toEqual([]);
        expect(snapshot.counts().total).toBeLessThanOrEqual(served);
        if (random.next() < 0.02) await wipe(reliable);
      }

      faults.rate = 0;
      await reader.fleet.snapshot();
      for (const { fleet } of members) await fleet.flush();
      for (const { fleet } of [...members, reader, await member(reliable, clock)]) {
        const snapshot = await fleet.snapshot();
        const completed = snapshot.series().reduce((sum, { count }) => sum + count, 0);
        expect([snapshot.counts().total, completed]).toEqual([served, served]);
      }
    },
  );

  test.each([10 * MINUTE, 8 * HOUR, 30 * DAY])(
    'a member that was paused for %i ms and compacted comes back without being counted twice',
    async (pause) => {
      publishOnlyOnFlush();
      const clock = manualClock();
      const store = timeless(await createStore());
      const paused = await member(store, clock);
      paused.serve(5);
      await paused.fleet.flush();
      paused.serve(2);
      for (let visit = 0; visit < 4; visit++) {
        clock.now += pause / 4;
        await (await member(store, clock)).fleet.close();
      }
      const other = await member(store, clock);
      expect((await other.fleet.snapshot()).health().members).toHaveLength(1);
      expect((await other.counts()).total).toBe(5);

      paused.serve(1);
      await paused.fleet.flush();
      for (const each of [paused, other]) {
        expect(await each.counts()).toMatchObject({ minute: 1, total: 8 });
        expect((await each.fleet.snapshot()).series()).toMatchObject([{ count: 8 }]);
      }
      expect((await other.fleet.snapshot()).health().members).toHaveLength(2);
    },
  );
}
