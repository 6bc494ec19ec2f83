// With BASELINE set to the folder of another built checkout, it compares with that one too.
import { execFileSync } from 'node:child_process';
import { performance } from 'node:perf_hooks';
import { createTally } from 'tallyring';
import { DAY, HOUR, MINUTE, SECOND } from '../test/support/clock.js';
import { seeded } from '../test/support/random.js';
import { baseline } from './support/baseline.js';
import { coreWait, timePerCall } from './support/measure.js';
import { routesOf } from './support/peers.js';
import { LATENCIES } from './support/traffic.js';

const CALLS = 100_000;
const labels = ['tenant', 'plan'];
const tenantsOf = (count) =>
  Array.from({ length: count }, (_, n) => ({ tenant: `tenant${n}`, plan: n % 2 ? 'pro' : 'free' }));

/** `tenants` take turns, on the real clock. */
function requests(create, options, tenants) {
  const tally = create(options);
  const routes = routesOf(tenants ? 10 : 50);
  let next = 0;
  return timePerCall(CALLS, (calls) => {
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
  });
}

/**
 * 23 tenants at once send 2,000 requests a second over 10 routes, and one is replaced every `everyMs`.
 * The clock is injected, so that a round sees names change hands, and costs as much as the real one.
 */
function turnover(create, everyMs) {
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
  if (create === createTally && everyMs < DAY && tally.health().evicted === 0)
    throw new Error('Nothing was evicted');
  return timePerCall(12 * CALLS, loop);
}

/**
 * Every name belongs to a tenant with a day of history on 20 routes. A round replaces 20 of them, and
 * times each `end` until they have been evicted. The clock runs, and is put forward.
 */
function longestEnd() {
  const clock = { now: 0 };
  const tally = createTally({ labels: ['tenant'], clock: () => clock.now + performance.now() });
  const [routes, random] = [routesOf(20), seeded(1)];
  const waited = coreWait();
  let first = 0;
  let longest;
  function serve(tenant, route) {
    const started = tally.begin() - random.pick(LATENCIES);
    const completion = { method: 'GET', route, status: 200, labels: { tenant: `tenant${tenant}` } };
    if (!longest) return tally.end(started, completion);
    const [waitedBefore, before] = [waited(), performance.now()];
    tally.end(started, completion);
    const elapsed = performance.now() - before;
    longest.elapsed = Math.max(longest.elapsed, elapsed);
    longest.running = Math.max(longest.running, elapsed - (waited() - waitedBefore));
  }
  function serveAll(from, to, each) {
    for (let tenant = from; tenant < to; tenant++) {
      for (const route of routes) for (let made = 0; made < each; made++) serve(tenant, route);
    }
  }
  return () => {
    longest = undefined;
    for (let hour = 0; hour < 24; hour++, clock.now += HOUR)
      serveAll(first + (hour < 22 ? 0 : 20), first + 100, 10);
    clock.now -= HOUR - MINUTE;
    first += 20;
    const { evicted } = tally.health();
    globalThis.gc();
    longest = { elapsed: 0, running: 0 };
    for (let step = 0; step < 12; step++, clock.now += 20 * SECOND)
      serveAll(first + 80, first + 100, 1);
    if (tally.health().evicted - evicted < 20 * 20 * 220) throw new Error('They were not evicted');
    return longest;
  };
}

function inNewProcess() {
  const code = `import('${import.meta.url}').then((it) => console.log(JSON.stringify(it.contenders.longestEnd()())))`;
  return JSON.parse(execFileSync(process.execPath, ['--expose-gc', '--eval', code]));
}

export const title = 'what does it cost that series follow the traffic?';
export const rounds = 41;

const before = (measure) => async () => {
  const create = (await baseline())?.createTally;
  return create && measure(create);
};
const plain = (create) => requests(create, {});
const labelled = (create) => requests(create, { labels }, tenantsOf(37));
const steady = (create) => turnover(create, Infinity);

export const contenders = {
  plain: () => plain(createTally),
  plainBefore: before(plain),
  labelled: () => labelled(createTally),
  labelledBefore: before(labelled),
  crowded: () => requests(createTally, { labels }, tenantsOf(5003)),
  steady: () => steady(createTally),
  steadyBefore: before(steady),
  turnover: () => turnover(createTally, 10 * SECOND),
  longestEnd,
  firstEviction: () => inNewProcess,
};

const ratio = (label, slow, fast, atMost) => ({
  label,
  value: (round) => round[slow] / round[fast],
  atMost,
});

export const rows = [
  ratio('begin + end ÷ the baseline', 'plain', 'plainBefore', 1),
  ratio('the same with two labels', 'labelled', 'labelledBefore', 1),
  ratio('5,000 tenants ÷ 37', 'crowded', 'labelled', 1.5),
  ratio("5,000 tenants ÷ the baseline's 37", 'crowded', 'labelledBefore', 1.5),
  ratio('a new tenant every 10 s ÷ the same tenants', 'turnover', 'steady', 1.5),
  ratio("a new tenant every 10 s ÷ the baseline's same tenants", 'turnover', 'steadyBefore', 1.5),
  {
    label: 'the longest end while 400 series are evicted',
    value: (round) => round.longestEnd.running,
    unit: 'ms',
    atMost: 1,
  },
  {
    label: 'the same, with the time that the thread waited for a core',
    value: (round) => round.longestEnd.elapsed,
    unit: 'ms',
  },
  {
    label: "the longest in a process's first eviction, which V8 compiles",
    value: (round) => round.firstEviction.running,
    unit: 'ms',
    atMost: 1,
  },
];
