import { createWindowStore } from 'tallyring/aggregates';
import { timePerCall } from './support/measure.js';

export const title = 'Does a window write cost more when windows overlap?';

const KEYS = Array.from({ length: 10 }, (_, i) => `tenant-${i}`);

/** Ten events a second for each key, up to two seconds out of order, with old windows expiring. */
const writes = (size, step) => () => {
  const usage = createWindowStore().create({ name: 'usage', size, step, expiration: '10m' });
  let time = 1e12;
  return timePerCall(500_000, (calls) => {
    for (let i = 0; i < calls; i++) {
      time += 10;
      const ts = time - ((i * 7919) % 2000);
      if (!usage.write({ ts, key: KEYS[i % KEYS.length], value: i })) throw new Error('Refused');
    }
  });
};

export const contenders = {
  secondBySecond: writes('1s', '1s'),
  hourByHour: writes('1h', '1h'),
  hourBySecond: writes('1h', '1s'),
};

export const rows = [
  { label: 'a write, 1 h stepping by 1 s', value: (round) => round.hourBySecond, unit: 'ns' },
  {
    label: '1 h stepping by 1 s ÷ 1 s stepping by 1 s',
    value: (round) => round.hourBySecond / round.secondBySecond,
    atMost: 2,
  },
  {
    label: '1 h stepping by 1 s ÷ 1 h stepping by 1 h',
    value: (round) => round.hourBySecond / round.hourByHour,
    atMost: 2,
  },
];
