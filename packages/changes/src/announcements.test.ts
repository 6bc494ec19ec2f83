import { expect, test } from 'vitest';
import { NOTHING_ANNOUNCED, newsIn } from './announcements.ts';

const failing = (route) => ({
  kind: 'failing',
  method: 'GET',
  route,
  start: 0,
  end: null,
  baseline: 0,
  worst: 1,
});

/** The states that are told of `/a`, which is found once and then never again. */
function toldBeside(others) {
  let announced = NOTHING_ANNOUNCED;
  const told = [];
  for (let time = 10_000; time < 60_000; time += 1000) {
    const next = newsIn(time === 10_000 ? [failing('/a')] : others, announced, time, false);
    told.push(...next.news.filter(({ change }) => change.route === '/a').map(({ state }) => state));
    announced = next.announced;
  }
  return told;
}

test('a change that is no longer found has ended, unless the list is full', () => {
  const others = Array.from({ length: 50 }, (_, at) => failing(`/${at}`));
  expect(toldBeside(others.slice(1))).toEqual(['began', 'ended']);
  expect(toldBeside(others)).toEqual(['began']);
});
