import { expect, test } from 'vitest';
import { formatLength, formatShare } from './format.ts';

test.each([
  [9996, 10_000, '99.9%'],
  [999_999, 1e6, '99.9%'],
  [10_000, 10_000, '100%'],
  [1, 1e6, '<0.01%'],
  [0, 5, '0%'],
  [0, 0, '–'],
])('%i of %i is %s', (part, all, text) => {
  expect(formatShare(part, all)).toBe(text);
});

test.each([
  [150_000, '150 s'],
  [60_000, '1 min'],
  [5_400_000, '90 min'],
  [86_400_000, '24 h'],
  [1500, '1,500 ms'],
])('a window of %i ms is %s', (length, text) => {
  expect(formatLength(length)).toBe(text);
});
