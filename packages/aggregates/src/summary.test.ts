import { COLLECTOR } from '@tallyring/core/internal/export';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/support/clock.js';
import { createMeter } from './meter/meter.ts';
import { createRunningMean } from './running-mean.ts';
import { createWindowStore } from './windows/store.ts';

test("a meter gives its heaviest keys, and the rest as '(other)'", async () => {
  const clock = manualClock(10_000);
  const meter = createMeter({ window: '2s', clock });
  const values = { a: 2, b: 8, '(other)': 100, c: 6, d: Number.NaN };
  for (const [key, value] of Object.entries(values)) meter.add(value, key);
  clock.now += 1000;
  const figures = (count, sum) => ({
    count,
    sum,
    mean: sum / count,
    perSecond: count / 2,
    sumPerSecond: sum / 2,
  });
  expect(meter.keys()).toEqual(['a', 'b', '(other)', 'c']);
  expect(await meter[COLLECTOR].read(2)).toEqual({
    kind: 'meter',
    shared: false,
    period: { start: 9000, end: 11_000 },
    rows: [
      { key: 'b', figures: figures(1, 8) },
      { key: 'c', figures: figures(1, 6) },
      { key: '(other)', figures: figures(2, 102) },
    ],
    omitted: 2,
    refused: 1,
  });
  expect((await meter[COLLECTOR].read(0)).rows).toEqual([
    { key: '(other)', figures: figures(4, 116) },
  ]);
});

test('a meter that hides its warm-up gives no row for it', async () => {
  const meter = createMeter({ warmup: 'hide' });
  meter.add(1);
  expect((await meter[COLLECTOR].read(5)).rows).toEqual([]);
});

test('many keys are read in slices, once for all who ask meanwhile', async () => {
  const mean = createRunningMean();
  for (let key = 0; key < 5000; key++) mean.add(1, key);
  mean.add(3, 4321);
  const reading = mean[COLLECTOR].read(1);
  expect(reading).toBeInstanceOf(Promise);
  expect(mean[COLLECTOR].read(1)).toBe(reading);
  expect((await reading).rows).toEqual([
    { key: '4321', figures: { count: 2, mean: 2 } },
    { key: '(other)', figures: { count: 4999, mean: 1 } },
  ]);
  mean.add(5, 4321);
  await expect.poll(async () => (await mean[COLLECTOR].read(1)).rows[0].figures.mean).toBe(3);
});

test('keys that would share a label are added up, not exported twice', async () => {
  const mean = createRunningMean();
  for (const key of ['a\ud83d', 'a\ud83e', 'a\ufffd']) mean.add(1, key);
  expect((await mean[COLLECTOR].read(5)).rows).toEqual([
    { key: 'a\ufffd', figures: { count: 1, mean: 1 } },
    { key: '(other)', figures: { count: 2, mean: 1 } },
  ]);
});

test("a collection's heaviest key keeps its label when a new window begins", async () => {
  const clock = manualClock(0);
  const usage = createWindowStore({ clock }).create({ name: 'usage', size: '1m' });
  usage.write({ ts: 0, key: 'small', value: 1 });
  usage.write({ ts: 0, key: 'large', value: 1000 });
  clock.now = 60_000;
  usage.write({ ts: clock.now, key: 'small', value: 1 });
  expect((await usage[COLLECTOR].read(1)).rows).toMatchObject([
    { key: 'large', figures: { sum: 0, previousSum: 1000 } },
    { key: '(other)', figures: { sum: 1, previousSum: 1 } },
  ]);
});

test("this window's heaviest key comes first, however heavy others were in the one before", async () => {
  const clock = manualClock(60_000);
  const usage = createWindowStore({ clock }).create({ name: 'usage', size: '1m' });
  for (let at = 0; at < 22; at++) {
    usage.write({ ts: 0, key: `old${at}`, value: 1e6 + at });
    usage.write({ ts: clock.now, key: `old${at}`, value: 3 });
  }
  usage.write({ ts: clock.now, key: 'new', value: 1000 });
  const { rows, omitted } = await usage[COLLECTOR].read(20);
  expect(rows[0]).toMatchObject({ key: 'new', figures: { sum: 1000 } });
  expect(rows.at(-1)).toMatchObject({ key: '(other)', figures: { sum: 9 } });
  expect([rows.length, omitted]).toEqual([21, 3]);
});
