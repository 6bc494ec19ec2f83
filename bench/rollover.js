import { performance } from 'node:perf_hooks';
import { createTally } from 'tallyring';
import { HOUR, MINUTE, SECOND } from '../test/support/clock.js';
import { routesOf } from './support/peers.js';
import { fillHistory, requestsTo } from './support/traffic.js';

const SERIES = 2000;

/** A round fills a period in every series, and times each request of the next period's first seconds. */
function longestAfter(period) {
  const clock = { now: 0 };
  const tally = createTally({ clock: () => clock.now });
  fillHistory(tally, clock, SERIES, 20);
  const request = requestsTo(tally);
  const routes = routesOf(SERIES);
  return () => {
    const turn = (Math.floor(clock.now / period) + 2) * period;
    for (let step = 60; step > 0; step--) {
      clock.now = turn - (step * period) / 60;
      for (const route of routes) for (let made = 0; made < 5; made++) request(route);
    }
    let longest = 0;
    for (clock.now = turn; clock.now < turn + 2 * SECOND; clock.now += SECOND / 2) {
      for (const route of routes) {
        const started = performance.now();
        request(route);
        longest = Math.max(longest, performance.now() - started);
      }
    }
    return longest;
  };
}

export const title = 'how long is the slowest request while 2,000 series turn a period over?';

export const contenders = {
  minute: () => longestAfter(MINUTE),
  hour: () => longestAfter(HOUR),
};

export const rows = [
  { label: 'at the turn of a minute', value: (round) => round.minute, unit: 'ms', atMost: 1 },
  { label: 'at the turn of an hour', value: (round) => round.hour, unit: 'ms', atMost: 1 },
];
