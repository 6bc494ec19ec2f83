import { expect, test } from 'vitest';
import { seeded } from '../../../test/support/random.js';
import { createRunningMean } from './running-mean.ts';

test('is right to the last digit over 10 million values near 1e9', () => {
  const random = seeded(1);
  const mean = createRunningMean({ clock: () => 0 });
  let steps = 0;
  for (let i = 0; i < 1e7; i++) {
    const step = random.int(0, 2 ** 20);
    steps += step;
    mean.add(1e9 + step / 2 ** 20);
  }
  expect(mean.read().count).toBe(1e7);
  expect(Math.abs(mean.read().mean - (1e9 + steps / 2 ** 20 / 1e7))).toBeLessThanOrEqual(2 ** -23);
});

test('at maxKeys refuses new keys until one has been idle long enough', () => {
  let now = 0;
  const mean = createRunningMean({ maxKeys: 2, idleAfter: '1h', clock: () => now });
  mean.add(1, 'busy');
  mean.add(2, 'idle');
  now = 3_599_999;
  mean.add(3, 'busy');
  expect(mean.add(4, 'new')).toBeNull();
  now++;
  expect(mean.add(5, 'new')).toBe(5);
  expect(mean.read('idle')).toBeNull();
  expect(mean.read('busy')).toEqual({ count: 2, mean: 2 });
  expect(mean.health()).toEqual({ keys: 2, dropped: 0, overflowed: 1, evicted: 1 });
});

test.each([{ maxKeys: 0 }, { idleAfter: 'soon' }, { clock: 1 }, { maxkeys: 1 }])(
  'refuses %o by name',
  (options) => expect(() => createRunningMean(options)).toThrow(Object.keys(options)[0]),
);
