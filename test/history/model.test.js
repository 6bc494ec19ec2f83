import { expect, test } from 'vitest';
import { SCENARIOS, simulate } from './simulate.js';

test.each(Object.keys(SCENARIOS))('two days of %s match a plain list', async (name) => {
  const { exact } = await simulate({ scenario: SCENARIOS[name], seed: 1, busiest: 300 });
  expect(exact).toBeGreaterThan(2000);
});
