// Every number and duration may be text, as it is when it comes from an environment variable.
import { createTally } from 'tallyring';
import {
  createDelta,
  createMeter,
  createRunningMean,
  createWindowStore,
} from 'tallyring/aggregates';
import { createLimiter } from 'tallyring/limit';
import { metricsHandler } from 'tallyring/prometheus';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../prometheus/support.js';
import { complete, manualClock } from '../support/clock.js';
import { scrape } from '../support/scrape.js';

test("a tally's options and reads", () => {
  const clock = manualClock();
  const tally = createTally({
    clock,
    exactWindow: '120000',
    maxThreads: '2',
    maxSeries: ' 10_000\r',
    labels: ['tenant'],
    maxLabelValues: '1',
    buckets: '0.5, 2, 10, +Inf'.split(','),
  });
  for (const key of ['a', 'b']) complete(tally, clock, 1000, { key, labels: { tenant: key } });
  expect(tally.health()).toMatchObject({ maxThreads: 2, maxSeries: 10_000, overflowed: 1 });
  expect(tally.series()[0].buckets.map(({ le }) => le)).toEqual([0.5, 2, 10]);
  expect([tally.count('1500'), tally.stats('15 minutes').count]).toEqual([1, 2]);
  expect(tally.top('1 min', '1').keys).toHaveLength(1);
});

test("a watch's thresholds", async () => {
  const clock = manualClock();
  const tally = createTally({ clock });
  for (let request = 0; request < 10; request++) complete(tally, clock, 1, { status: 500 });
  const options = {
    metric: 'errorRate',
    window: '60000',
    above: '0.5',
    below: '.25',
    minCount: '9',
  };
  const event = await new Promise((resolve) => onTestFinished(tally.watch(options, resolve)));
  expect(event).toEqual({ state: 'above', value: 1, count: 10 });
  // As text, '9' is above '10'.
  tally.watch({ window: '1m', above: '10', below: '9' }, () => {})();
});

test("a limiter's options and calls", () => {
  const limiter = createLimiter({ limit: '100', window: '1w', maxKeys: '5', clock: manualClock() });
  expect(limiter.take('a', { cost: '2' })).toMatchObject({ limit: 100, remaining: 98 });
  expect(limiter.take('a', { cost: '3', limit: '10' })).toMatchObject({ limit: 10, remaining: 5 });
  expect(limiter.peek('a', { limit: { default: '5' } })).toMatchObject({
    allowed: false,
    count: 5,
  });
  expect(limiter.peek('a').resetMs).toBeGreaterThanOrEqual(7 * 86_400_000);
  expect(limiter.health()).toMatchObject({ maxKeys: 5, dropped: 0 });
});

test("the aggregates' options, and an exporter's", async () => {
  const clock = manualClock();
  const meter = createMeter({ window: '5 seconds', maxKeys: '2', maxCells: '100', clock });
  const mean = createRunningMean({ maxKeys: '2', idleAfter: '1 week' });
  const store = createWindowStore({ maxCollections: '1', clock });
  const caps = { maxKeys: '2', maxPanes: '100', maxRows: '100' };
  const usage = store.create({
    name: 'usage',
    size: '2 days',
    step: '1 day',
    expiration: '4w',
    ...caps,
  });
  for (const key of ['a', 'b', 'c']) {
    meter.add(1, key);
    mean.add(1, key);
    usage.write({ ts: clock.now, key });
  }
  expect([meter, mean, usage].map((each) => each.health().overflowed)).toEqual([1, 1, 1]);
  expect(() => store.create({ name: 'more', size: '1h' })).toThrow('maxCollections is 1');
  clock.now += 86_400_000;
  expect(usage.read({ last: '2', key: 'a', empty: '0' }).map(({ sum }) => sum)).toEqual([0, 1]);

  const url = await serve(
    metricsHandler(createTally(), { aggregates: { mean }, maxAggregateKeys: '1' }),
  );
  expect((await scrape(url)).get('tallyring_aggregate_omitted_keys{aggregate="mean"}')).toBe(1);

  const delta = createDelta(
    { inputValueKey: 'in', outputValueKey: 'out', round: '1' },
    { onFall: 'wrap', wrapAt: '100', maxKeys: '5', maxPending: '5' },
  );
  await delta.process({ originator: 'pump', data: { in: 99 } });
  expect((await delta.process({ originator: 'pump', data: { in: 1.26 } })).data.out).toBe(2.3);
});

test.each(['', ' ', '1,000', '1.000', '1k', '0x10', '1_', 'ten'])(
  '%j is refused by name',
  (limit) => {
    expect(() => createLimiter({ limit, window: '1m' })).toThrow(
      /^limit must be .* in digits alone; got '/,
    );
  },
);

test('one week with no step is asked to be a calendar week or a duration', () => {
  const create = (options) =>
    createWindowStore().create({ name: 'usage', size: '1 week', ...options });
  expect(() => create()).toThrow("size must be 'day', 'week', 'month' or a duration");
  expect(() => create({ step: '0' })).toThrow('size must be');
  expect(create({ size: 'week', step: '0' }).name).toBe('usage');
  expect(create({ step: '1h' }).name).toBe('usage');
});
