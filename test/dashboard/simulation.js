// Seeded random traffic, on a tally whose clock the simulation moves.
import { createTally } from '@tallyring/core';
import { publishPending } from '../../packages/core/src/in-flight.ts';
import { tallyState } from '../../packages/core/src/tally-state.ts';
import { manualLoop } from '../support/loop.js';
import { seeded } from '../support/random.js';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;

/** From a request in two minutes up to `highestRate` a second, with all sorts of tails and faults. */
export function steadyRoutes(seed, count, highestRate) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, index) => ({
    route: `/steady/${index}`,
    rate: random.logUniform(0.008, highestRate),
    latency: random.logUniform(1, 400),
    spread: 0.2 + random.next(),
    errors: random.pick([0, 0, 0.001, 0.01, 0.05, 0.2]),
  }));
}

/** Each route once for each tenant, under the id `<route> <tenant>`. `shares` are of the route's rate. */
export const byTenant = (routes, shares) =>
  routes.flatMap((route) =>
    Object.entries(shares).map(([tenant, share]) => ({
      ...route,
      id: `${route.route} ${tenant}`,
      rate: route.rate * share,
      labels: { tenant },
    })),
  );

/** Tenants `t0`, `t1` and so on, whose shares fall with their rank and add up to `total`. */
export function tenantShares(count, total = 1) {
  const weights = Array.from({ length: count }, (_, rank) => 1 / (rank + 1));
  const sum = weights.reduce((all, weight) => all + weight);
  return Object.fromEntries(weights.map((weight, rank) => [`t${rank}`, (total * weight) / sum]));
}

/**
 * Requests come at random (Poisson), `rate` a second, with log-normal latencies around `latency`. A share
 * `errors` of them get 500, and the rest `status`. With `waits`, that share stays in flight for so many ms.
 *
 * `run` takes figures that differ for its duration: by a route's `id`, its `route` or its tenant, or under
 * `all`. It calls `eachSecond`, if given, with a function that records a tick of the event loop.
 */
export function simulate(seed, routes, { start = Date.UTC(2030, 0, 1), ...options } = {}) {
  const random = seeded(seed);
  let now = start;
  const tally = createTally({ clock: () => now, labels: ['tenant'], ...options });
  const { inFlight, memory } = tallyState(tally);
  const tick = manualLoop(tally);
  const exponential = () => -Math.log(1 - random.next());
  const normal = () => Math.sqrt(2 * exponential()) * Math.cos(2 * Math.PI * random.next());
  let waiting = [];

  function wait(completion, ms) {
    const request = { started: tally.begin(), method: 'GET', routeSoFar: () => completion.route };
    inFlight.add(request);
    waiting.push({ request, completion, until: now + ms });
  }

  function send(figures, length) {
    const { route, labels, rate, latency, spread = 0.4, errors = 0, waits } = figures;
    for (let due = (rate * length) / SECOND - exponential(); due > 0; due -= exponential()) {
      const status = random.next() < errors ? 500 : (figures.status ?? 200);
      const completion = { method: 'GET', route, status, labels };
      if (waits && random.next() < (waits.share ?? 1)) {
        wait({ ...completion, status: waits.status ?? status }, waits.ms);
      } else tally.end(tally.begin() - latency * Math.exp(spread * normal()), completion);
    }
  }

  /** Ends the waits that are over, or with `status` all of them. */
  function release(status) {
    const isOver = ({ until }) => status !== undefined || until <= now;
    for (const { request, completion } of waiting.filter(isOver)) {
      inFlight.remove(request);
      tally.end(request.started, { ...completion, status: status ?? completion.status });
    }
    waiting = waiting.filter((each) => !isOver(each));
  }

  function run(duration, overrides = {}, eachSecond = undefined) {
    const current = routes.map((route) => {
      const names = ['all', route.route, route.labels?.tenant, route.id];
      const { times = 1, ...figures } = Object.assign({}, route, ...names.map((n) => overrides[n]));
      return { ...figures, rate: figures.rate * times };
    });
    for (const end = now + duration; now < end; ) {
      const length = Math.min(end - now, SECOND - (now % SECOND));
      if (waiting.length > 0) release();
      for (const route of current) send(route, length);
      now += length;
      eachSecond?.(tick);
    }
    publishPending(memory.id);
  }

  return { tally, run, release, now: () => now };
}
