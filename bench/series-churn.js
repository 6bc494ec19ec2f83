// The ratios need BASELINE, the folder of another built checkout.
import { execFileSync } from 'node:child_process';
import { performance } from 'node:perf_hooks';
import { createTally } from 'tallyring';
import { HOUR, MINUTE, SECOND } from '../test/support/clock.js';
import { seeded } from '../test/support/random.js';
import { baseline } from './support/baseline.js';
import { coreWait } from './support/measure.js';
import { routesOf } from './support/peers.js';
import { LATENCIES } from './support/traffic.js';

const SLICE = 20_000;

/**
 * A round's time ÷ the baseline's. The machine's speed drifts by more than they differ, so they take turns
 * in one process, a few milliseconds each. Each has its own copy of the loops, for V8 to compile apart.
 */
function againstBaseline(now, before, slices = 30) {
  return async () => {
    const old = await baseline();
    if (!old) return undefined;
    const loops = [
      now(await import('./support/churn-loops.js?now'), createTally),
      before(await import('./support/churn-loops.js?before'), old.createTally),
    ];
    return () => {
      const times = [0, 0];
      for (let turn = 0; turn < 2 * slices; turn++) {
        const started = performance.now();
        loops[turn % 2](SLICE);
        times[turn % 2] += performance.now() - started;
      }
      return times[0] / times[1];
    };
  };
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
export const rounds = 9;

const plain = ({ requests }, create) => requests(create, {});
const labelled =
  (count) =>
  ({ requests, labels, tenantsOf }, create) =>
    requests(create, { labels }, tenantsOf(count));
const replaced =
  (everyMs) =>
  ({ turnover }, create) =>
    turnover(create, everyMs);

export const contenders = {
  plain: againstBaseline(plain, plain),
  labelled: againstBaseline(labelled(37), labelled(37)),
  crowded: againstBaseline(labelled(5003), labelled(37)),
  // Ten simulated minutes a round.
  steady: againstBaseline(replaced(Infinity), replaced(Infinity), 60),
  turnover: againstBaseline(replaced(10 * SECOND), replaced(Infinity), 60),
  longestEnd,
  firstEviction: () => inNewProcess,
};

/** Alone, and in a new process each round, because V8 compiles the same code a little differently each time. */
export const together = Object.keys(contenders).map((name) => [name]);

const ratio = (label, atMost, slow, fast) => ({
  label,
  value: (round) => round[slow] / (fast ? round[fast] : 1),
  atMost,
});

export const rows = [
  ratio('begin + end ÷ the baseline', 1, 'plain'),
  ratio('the same with two labels', 1, 'labelled'),
  ratio('5,000 tenants ÷ 37', 1.5, 'crowded', 'labelled'),
  ratio("5,000 tenants ÷ the baseline's 37", 1.5, 'crowded'),
  ratio('a new tenant every 10 s ÷ the same tenants', 1.5, 'turnover', 'steady'),
  ratio("a new tenant every 10 s ÷ the baseline's same tenants", 1.5, 'turnover'),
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
