import { routesOf } from './peers.js';

/** Writes every cell and slice of `count` series, moving `clock.now` on by over an hour. */
export function fillSeries(tally, clock, count) {
  const routes = routesOf(count);
  for (let step = 0; step < 140; step++) {
    clock.now += step < 70 ? 1000 : 60_000;
    for (const route of routes) tally.end(tally.begin(), { method: 'GET', route, status: 200 });
  }
}
