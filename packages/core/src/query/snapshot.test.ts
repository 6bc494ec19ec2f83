import { expect, test } from 'vitest';
import { complete, HOUR, manualClock } from '../../../../test/support/clock.js';
import { createTally } from '../index.ts';

const READS = {
  counts: (reads) => reads.counts(),
  peak: (reads) => reads.peak('1m'),
  count: (reads) => reads.count('5s'),
  history: (reads) => reads.history('3s', '1s'),
  series: (reads) => reads.series(),
  minuteRoutes: (reads) => reads.routes('1m'),
  hourStats: (reads) => reads.stats('1h', { route: '/' }),
  top: (reads) => reads.top('1m'),
  inFlight: (reads) => reads.inFlight(),
  health: (reads) => reads.health(),
};
const readAll = (reads) => Object.values(READS).map((read) => read(reads));

function busyTally() {
  const clock = manualClock();
  const tally = createTally({ clock });
  for (let request = 0; request < 50; request++) complete(tally, clock, request, { key: 'client' });
  tally.begin();
  return { clock, tally };
}

function scribbleOn(value) {
  for (const [name, inner] of Object.entries(value)) {
    if (typeof inner === 'object' && inner !== null) scribbleOn(inner);
    else value[name] = -1;
  }
}

test.each([undefined, ['counts', 'series', 'top']])('a snapshot of %j never changes', (include) => {
  const { clock, tally } = busyTally();
  const reads = include
    ? [READS.counts, READS.peak, READS.series, READS.top]
    : Object.values(READS);
  const before = reads.map((read) => read(tally));
  const snapshot = tally.snapshot({ include });
  const { now } = clock;

  scribbleOn(reads.map((read) => read(snapshot)));
  for (let request = 0; request < 70_000; request++)
    complete(tally, clock, HOUR / 1000, { key: 'other' });
  tally.close();

  expect(reads.map((read) => read(snapshot))).toEqual(before);
  expect(snapshot.time).toBe(now);
  expect(Object.isFrozen(snapshot)).toBe(true);
});

test('every result survives JSON', () => {
  for (const tally of [createTally(), busyTally().tally]) {
    const results = readAll(tally);
    expect(JSON.parse(JSON.stringify(results))).toStrictEqual(results);
  }
});

test.each([
  ['counts', ['counts', 'peak']],
  ['arrivals', ['counts', 'peak', 'count', 'history']],
  ['series', ['series']],
  ['stats', ['minuteRoutes', 'hourStats']],
  ['stats:1m', ['minuteRoutes']],
  ['top:1m', ['top']],
])('the part %s serves %j, and any other read names the part that it needs', (part, served) => {
  const { tally } = busyTally();
  const snapshot = tally.snapshot({ include: [part] });
  for (const [name, read] of Object.entries(READS)) {
    if ([...served, 'inFlight', 'health'].includes(name))
      expect(read(snapshot)).toEqual(read(tally));
    else expect(() => read(snapshot)).toThrow(/include must be given '[\w:]+' for this read/);
  }
});
