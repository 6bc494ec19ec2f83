import { createWindowStore } from 'tallyring/aggregates';
import { expect, test } from 'vitest';
import { DAY, MINUTE, manualClock } from '../support/clock.js';

function writeNewKeys(settings, { steps, every, keys }) {
  const clock = manualClock();
  const usage = createWindowStore({ clock }).create({ name: 'usage', ...settings });
  for (let step = 0; step < steps; step++, clock.now += every) {
    for (let key = 0; key < keys; key++) usage.write({ ts: clock.now, key: `${step} ${key}` });
  }
  return { usage, clock };
}

test('in memory, 400 days of 1,200 new keys a day are all kept', () => {
  const settings = { size: 'month', expiration: '400d' };
  const { usage } = writeNewKeys(settings, { steps: 400, every: DAY, keys: 1200 });
  expect(usage.health()).toMatchObject({ keys: 480_000, overflowed: 0 });
});

test('a flood of keys stops at a million, and the known ones go on', () => {
  const { usage, clock } = writeNewKeys({ size: '1m' }, { steps: 11, every: MINUTE, keys: 1e5 });
  expect(usage.health()).toMatchObject({ keys: 1e6, overflowed: 1e5 });
  expect(usage.write({ ts: clock.now, key: '0 0' })).not.toBeNull();
});
