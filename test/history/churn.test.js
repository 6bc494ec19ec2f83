import { expect, test } from 'vitest';
import { DAY } from '../support/clock.js';
import { CHURN, churn } from './churn.js';

test.each(['more combinations than series', 'more routes than series'])(
  'ninety days of %s',
  async (name) => {
    const result = await churn({
      scenario: CHURN[name],
      seed: 1,
      busiest: 30,
      longestPause: 20 * DAY,
    });
    for (const figure of ['exact', 'partial', 'evicted'])
      expect(result[figure]).toBeGreaterThan(300);
  },
);
