import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../support/clock.js';
import { CHURN, churn } from './churn.js';

test.each(Object.keys(CHURN))(
  'ninety days of %s: exact or partial, true counters, flat memory',
  async (name) => {
    const result = await churn({
      scenario: CHURN[name],
      seed: 2,
      busiest: 60,
      longestPause: 3 * DAY,
    });
    for (const figure of ['exact', 'partial', 'evicted', 'returns']) {
      expect(result[figure], figure).toBeGreaterThan(100);
    }
    // Memory is a high-water mark, so chance raises it a little. Without reuse, each month would add as much as the first.
    const [first, second, third] = result.bytes;
    expect(third - second).toBeLessThan(first / 5);
  },
  5 * MINUTE,
);
