// Each gives a function that makes a number of requests to a tally from `create`.
import { performance } from 'node:perf_hooks';
import { routesOf } from './peers.js';

export const labels = ['tenant', 'plan'];
export const tenantsOf = (count) =>
  Array.from({ length: count }, (_, n) => ({ tenant: `tenant${n}`, plan: n % 2 ? 'pro' : 'free' }));

/** `tenants` take turns, on the real clock. */
export function requests(create, options, tenants) {
  const tally = create(options);
  const routes = routesOf(tenants ? 10 : 50);
  let next = 0;
  return (calls) => {
    for (let call = 0; call < calls; call++) {
      const route = routes[call % routes.length];
      if (tenants && ++next === tenants.length) next = 0;
      tally.end(tally.begin(), {
        method: 'GET',
        route,
        status: 200,
        bytes: 512,
        labels: tenants?.[next],
      });
    }
  };
}

/**
 * 23 tenants at once send 2,000 requests a second over 10 routes, and one is replaced every `everyMs`.
 * The clock is injected, so that a round sees names change hands, and costs as much as the real one.
 */
export function turnover(create, everyMs) {
  const time = new Float64Array(1);
  const tally = create({ labels, clock: () => time[0] + performance.now() * 1e-9 });
  const [routes, tenants] = [routesOf(10), tenantsOf(20_000)];
  function loop(calls) {
    for (let call = 0; call < calls; call++) {
      time[0] += 0.5;
      const labels = tenants[(Math.floor(time[0] / everyMs) + (call % 23)) % tenants.length];
      tally.end(tally.begin(), {
        method: 'GET',
        route: routes[call % 10],
        status: 200,
        bytes: 512,
        labels,
      });
    }
  }
  // Until the names have run out, and as many series are evicted as are made.
  loop(2 * 2000 * 3600);
  if (everyMs < Infinity && tally.health().evicted === 0) throw new Error('Nothing was evicted');
  return loop;
}
