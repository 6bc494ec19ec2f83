import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../support/clock.js';
import { SCENARIOS, simulate } from './simulate.js';

describe.each(Object.keys(SCENARIOS))('two days of %s match a plain list', (name) => {
  test.each([
    ['with sparse traffic', { seed: 2, busiest: 20 }],
    ['with heavy traffic', { seed: 3, busiest: 6000 }],
    ['on a clock that passes through 0', { seed: 4, busiest: 2000, start: -DAY - 1234 }],
    ['in the year 2200', { seed: 5, busiest: 500, start: Date.UTC(2200, 0, 1) }],
  ])(
    '%s',
    async (_, options) => {
      const { exact } = await simulate({ scenario: SCENARIOS[name], ...options });
      expect(exact).toBeGreaterThan(2000);
    },
    3 * MINUTE,
  );
});
