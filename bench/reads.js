import { createTally } from 'tallyring';
import { timePerCall } from './support/measure.js';
import { fillHistory } from './support/traffic.js';

/** `counts()` after the requests have come evenly over `spanMs`. */
function countsAfter(requests, spanMs) {
  let now = Date.now();
  const tally = createTally({ clock: () => now });
  for (let request = 0; request < requests; request++) {
    now += spanMs / requests;
    tally.add();
  }
  return timePerCall(200_000, (calls) => {
    for (let call = 0; call < calls; call++) tally.counts();
  });
}

/** A read of a tally whose every series has had requests in every period. */
function readAt(series, read) {
  const clock = { now: 0 };
  const tally = createTally({ clock: () => clock.now });
  fillHistory(tally, clock, series, 20);
  return timePerCall(3, (calls) => {
    for (let call = 0; call < calls; call++) read(tally);
  });
}

const routes = (tally) => tally.routes('1m');

export const title = 'what does a read cost?';

export const contenders = {
  // At the same rate of 2,000 a second, so that the first ring is nearly empty and the second full.
  few: () => countsAfter(1000, 500),
  many: () => countsAfter(1e7, 5e6),
  routes: () => readAt(100, routes),
  moreRoutes: () => readAt(1000, routes),
  hour: () => readAt(1000, (tally) => tally.timeline('1h', '1m')),
  day: () => readAt(1000, (tally) => tally.stats('24h')),
  filtered: () => readAt(1000, (tally) => tally.stats('24h', { route: '/api/things7/:id' })),
};

export const rows = [
  { label: 'counts() after 10 million requests', value: (round) => round.many, unit: 'ns' },
  {
    label: 'counts() after 10 million requests ÷ after 1,000',
    value: (round) => round.many / round.few,
    atMost: 3,
  },
  { label: "routes('1m') at 100 busy series", value: (round) => round.routes / 1e6, unit: 'ms' },
  { label: "routes('1m'): 1,000 series ÷ 100", value: (round) => round.moreRoutes / round.routes },
  { label: "timeline('1h', '1m') at 1,000 series", value: (round) => round.hour / 1e6, unit: 'ms' },
  { label: "stats('24h') at 1,000 series", value: (round) => round.day / 1e6, unit: 'ms' },
  { label: 'the same for one route', value: (round) => round.filtered / 1e6, unit: 'ms' },
];
