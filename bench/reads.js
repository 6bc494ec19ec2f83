import { createTally } from 'tallyring';
import { timePerCall } from './support/measure.js';
import { routesOf, tallyring } from './support/peers.js';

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

/** `routes('1m')` when every series has had requests all through the minute. */
function routesAt(series) {
  let now = Date.now();
  const { request, tally } = tallyring({ clock: () => (now += 500 / 3 / series) });
  const routes = routesOf(series);
  for (let round = 0; round < 200; round++) for (const route of routes) request(route);
  return timePerCall(10, (calls) => {
    for (let call = 0; call < calls; call++) tally.routes('1m');
  });
}

export const title = 'what does a read cost?';

export const contenders = {
  // At the same rate of 2,000 a second, so that the first ring is nearly empty and the second full.
  few: () => countsAfter(1000, 500),
  many: () => countsAfter(1e7, 5e6),
  routes: () => routesAt(100),
  moreRoutes: () => routesAt(1000),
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
];
