import { createMeter } from 'tallyring/aggregates';
import { timePerCall } from './support/measure.js';

export const title = 'Does a meter cost more when its window is longer?';

/** Every call moves on a second, so it pays for a cell entering the window and one leaving it. */
const addAndRead = (window) => () => {
  let now = 0;
  const meter = createMeter({ window, clock: () => now });
  return timePerCall(4 * 86_400, (calls) => {
    for (let i = 0; i < calls; i++) {
      meter.add(i);
      now += 1000;
      if (meter.read().count === 0) throw new Error('Empty');
    }
  });
};

export const contenders = { minute: addAndRead('1m'), day: addAndRead('24h') };

export const rows = [
  { label: 'an add and a read in a new second, 24 h', value: (round) => round.day, unit: 'ns' },
  { label: '24 h ÷ 1 min', value: (round) => round.day / round.minute, atMost: 2 },
];
