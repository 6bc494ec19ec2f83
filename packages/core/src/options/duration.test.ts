import { expect, test } from 'vitest';
import { HOUR, parseDuration } from './duration.ts';

const parse = (value) => parseDuration('window', value, 1, 60 * HOUR);

test.each([
  [250, 250],
  ['250ms', 250],
  ['1s', 1000],
  ['1.1s', 1100],
  ['.5s', 500],
  [' 5 m ', 300_000],
  ['1H', 3_600_000],
  ['2d', 172_800_000],
  ['15 minutes', 900_000],
  ['1 min', 60_000],
  ['1 Hour', 3_600_000],
  ['30sec', 30_000],
  ['2 days', 172_800_000],
  ['0.25w', 151_200_000],
  ['60000', 60_000],
  [' 60_000\r\n', 60_000],
  ['6e4', 60_000],
])('%j is %d ms', (value, milliseconds) => {
  expect(parse(value)).toBe(milliseconds);
});

test.each([
  '',
  'soon',
  '1M',
  '1 month',
  '1y',
  '60.000',
  '60,000',
  '0x10',
  '1,5s',
  '1s1',
  null,
  undefined,
  {},
  10n,
])('%o is refused with the forms that are allowed', (value) => {
  expect(() => parse(value)).toThrow(TypeError);
  expect(() => parse(value)).toThrow(/^window must be .*'250ms'.*; got /);
});

test.each([0, -1, 1.5, Number.NaN, Infinity, '61h', '1w', '0', '-1s', '0.5ms'])(
  '%o is out of range',
  (value) => {
    expect(() => parse(value)).toThrow(RangeError);
    expect(() => parse(value)).toThrow(`window must be from 1ms to 60h`);
    expect(() => parse(value)).toThrow(String(value));
  },
);

// Matched in quadratic time, each of these would take half an hour.
test.each(['1', '1.', ' ', 's'])('a million of %j are refused', (piece) => {
  expect(() => parse(`1${piece.repeat(1e6)}x!`)).toThrow(/^window must be .{1,300}$/);
});
