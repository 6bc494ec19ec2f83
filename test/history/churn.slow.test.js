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
    console.log(name, JSON.stringify(result));
    for (const figure of ['exact', 'partial', 'evicted', 'returns']) {
      expect(result[figure], figure).toBeGreaterThan(100);
    }
    const [, second, third] = result.bytes;
    expect(third / second).toBeLessThan(1.05);
  },
  5 * MINUTE,
);
