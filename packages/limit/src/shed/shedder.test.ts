import { describe, expect, test, vi } from 'vitest';
import { burn, query, simulate, traffic, wait } from '../../../../test/support/simulated-server.js';
import { MAX_WAITING, Shedder } from './shedder.ts';

const SEEDS = [1, 2, 3];
const run = (sources, options) =>
  simulate((loop) => new Shedder(loop, 100, expect.unreachable, 1), sources, {
    seconds: 10,
    ...options,
  });
const doing =
  (...steps) =>
  () =>
    steps.values();
const quiet = (random) => `quiet ${random.int(1, 10)}`;

const withStatus = (requests, status) => requests.filter((request) => request.status === status);
const served = (requests) => withStatus(requests, 200).length;
const between = (requests, from, to) =>
  requests.filter(({ at }) => at >= from * 1000 && at < to * 1000);
const shareServed = (requests, key) => {
  const own = requests.filter((request) => request.key.startsWith(key));
  return served(own) / own.length;
};
function p99(requests) {
  const latencies = withStatus(requests, 200).map(({ ms }) => ms);
  return latencies.sort((a, b) => a - b)[Math.floor(0.99 * latencies.length)];
}

/** Each can serve about 200 a second. */
const WORK = {
  'CPU before an await': doing(burn(5)),
  'CPU after an await': doing(wait(10), burn(5)),
  'CPU after a short await': doing(wait(1), burn(5)),
  'a pool': doing(query(50)),
};
const CASES = Object.keys(WORK).flatMap((work) => [false, true].map((isNew) => [work, isNew]));

describe.each(CASES)('overload of %s, with new connections: %s', (work, newConnections) => {
  const handler = WORK[work];
  // What it serves with no overload, when each request also costs what the simulated server charges.
  const capacity = work === 'a pool' ? 200 : 1000 / (newConnections ? 5.22 : 5.14);
  const tenants = (rate, options) => [
    traffic(100, quiet, handler),
    traffic(rate - 100, 'noisy', handler, options),
  ];

  test.each(SEEDS)('at three times capacity, the noisy tenant is shed (seed %i)', (seed) => {
    const requests = run(tenants(600), { newConnections, seed });
    expect(served(requests) / 10 / capacity).toBeGreaterThan(0.85);
    expect(shareServed(requests, 'quiet')).toBeGreaterThan(0.95);
    if (work !== 'a pool') expect(p99(requests)).toBeLessThan(150);
    const settled = between(requests, 3, 9);
    expect(withStatus(settled, 0)).toEqual([]);
    expect(Math.max(...withStatus(settled, 503).map(({ ms }) => ms))).toBeLessThan(200);
  });

  test('at ten times capacity it keeps serving, and is back to normal within two seconds', () => {
    const requests = run(tenants(2000, { to: 15 }), { newConnections, seconds: 20 });
    const overheads = work === 'a pool' ? 0 : 1800 * (newConnections ? 0.22e-3 : 0.14e-3);
    expect(served(between(requests, 0, 15)) / 3000).toBeGreaterThan(0.8 * (1 - overheads));
    const after = between(requests, 17, 20);
    expect(served(after)).toBe(after.length);
    expect(p99(after)).toBeLessThan(100);
  });

  test('just over capacity, few clients wait in vain', () => {
    const requests = run(tenants(240), { newConnections, seconds: 30 });
    expect(served(requests) / 30 / capacity).toBeGreaterThan(0.88);
    expect(shareServed(requests, 'quiet')).toBeGreaterThan(0.97);
  });

  test('a client that makes up a key for each request does not crowd out the others', () => {
    const madeUp = (random) => `noisy ${random.next()}`;
    const requests = run([traffic(100, quiet, handler), traffic(500, madeUp, handler)], {
      newConnections,
    });
    expect(shareServed(requests, 'quiet')).toBeGreaterThan(0.85);
  });

  test('long polls use up little more of its capacity than requests that end at once', () => {
    const [held, ended] = [60_000, 1].map((ms) => {
      const key = (random) => `poll ${random.int(1, 50)}`;
      const polls = traffic(50, key, doing(wait(ms)), { timeout: 30_000 });
      const requests = between(run([...tenants(600), polls], { newConnections }), 3, 10);
      return served(requests.filter((request) => !request.key.startsWith('poll')));
    });
    expect(held / ended).toBeGreaterThan(0.9);
  });
});

test('two noisy tenants get the same, however much more one sends', () => {
  const handler = WORK['CPU before an await'];
  const requests = run([traffic(200, 'a', handler), traffic(800, 'b', handler)]);
  const [a, b] = ['a', 'b'].map((key) => served(requests.filter((request) => request.key === key)));
  expect(a / b).toBeCloseTo(1, 1);
});

test.each([
  ['CPU', (at) => [wait(10), burn(at < 5000 ? 5 : 15)].values(), 1000 / 15],
  ['a query', (at) => [query(at < 5000 ? 50 : 250)].values(), 40],
])('when %s becomes several times as costly, it finds the new capacity', (_, handler, capacity) => {
  for (let seed = 1; seed <= 12; seed++) {
    const requests = run([traffic(140, 'all', handler)], { seconds: 30, seed });
    expect(withStatus(between(requests, 0, 4.5), 503)).toEqual([]);
    expect(served(between(requests, 15, 30)) / 15 / capacity, `seed ${seed}`).toBeGreaterThan(0.8);
  }
});

describe.each([false, true])(
  'a healthy server sheds nothing, with new connections: %s',
  (newConnections) => {
    const waiting = (ms) => (at, random) => [wait(ms(at, random))].values();
    const exponential = (mean, random) => -mean * Math.log(1 - random.next());
    const chunks = Array.from({ length: 500 }, (_, chunk) => [25 * chunk, 20]);
    test.each([
      ...Object.entries(WORK).map(([work, handler]) => [
        `at 70% of ${work}`,
        [traffic(140, 'a', handler)],
      ]),
      ...Object.entries(WORK).map(([work, handler]) => [
        `through a pause of 500 ms, at 70% of ${work}`,
        [traffic(135, 'a', handler)],
        [[4000, 500]],
      ]),
      [
        'with latencies from 1 to 800 ms',
        [
          traffic(
            300,
            'a',
            waiting((_, random) => random.logUniform(1, 800)),
          ),
        ],
      ],
      [
        'with two kinds of latency',
        [
          traffic(
            300,
            'a',
            waiting((_, random) => random.pick([5, 500])),
          ),
        ],
      ],
      [
        'with a few costly requests',
        [traffic(300, 'a', doing(burn(0.5))), traffic(4, 'b', doing(wait(5), burn(60)))],
      ],
      [
        'as a dependency goes from 20 to 200 ms',
        [
          traffic(
            500,
            'a',
            waiting((at) => (at < 4000 ? 20 : 200)),
          ),
        ],
      ],
      [
        'as it does so with much jitter',
        [
          traffic(
            500,
            'a',
            waiting((at, random) => exponential(at < 4000 ? 20 : 200, random)),
            { timeout: 9000 },
          ),
        ],
      ],
      [
        'as it does so over two seconds',
        [
          traffic(
            500,
            'a',
            waiting((at) => 20 + 180 * Math.max(0, Math.min(1, (at - 4000) / 2000))),
          ),
        ],
      ],
      [
        'from a cold start',
        [traffic(140, 'a', (at) => [burn(at < 10 ? 250 : at < 200 ? 10 : 5)].values())],
      ],
      [
        'as 1,000 long polls open at once',
        [
          traffic(100, 'a', WORK['a pool']),
          traffic(1e4, 'b', doing(wait(5000)), { from: 3, to: 3.1, timeout: 9000 }),
        ],
      ],
      ['while other work takes 80% of the loop', [traffic(500, 'a', doing(burn(0.05)))], chunks],
    ])('%s', (_, sources, other) => {
      for (const seed of SEEDS) {
        const requests = run(sources, { newConnections, other, seed });
        expect(requests.length - served(requests), `seed ${seed}`).toBe(0);
      }
    });
  },
);

describe('a server that is too fast for each request to be watched', () => {
  test.each([
    ['a pool', doing(query(8)), 1250],
    // Reading and answering all that arrives takes 630 ms of each second.
    ['CPU after an await', doing(wait(1), burn(0.25)), 370 / 0.25],
  ])('sheds the noisy tenant when %s is overloaded', (_, handler, most) => {
    for (const seed of SEEDS) {
      const sources = [
        traffic(300, quiet, handler),
        traffic(800, 'noisy', handler),
        traffic(3400, 'noisy', handler, { from: 2 }),
      ];
      const requests = between(run(sources, { seconds: 8, seed }), 2, 8);
      expect(served(requests) / 6 / most, `seed ${seed}`).toBeGreaterThan(0.85);
      // Once the requests that flooded in before the limit have drained.
      expect(shareServed(between(requests, 4.5, 8), 'quiet'), `seed ${seed}`).toBeGreaterThan(0.99);
    }
  });

  test.each([
    ['with two kinds of latency', (_, random) => random.pick([5, 500])],
    ['as a dependency goes from 20 to 200 ms', (at) => (at < 2000 ? 20 : 200)],
  ])('sheds nothing %s', (_, ms) => {
    for (const seed of SEEDS) {
      const handler = (at, random) => [wait(ms(at, random))].values();
      const requests = run([traffic(3000, 'a', handler)], { seconds: 5, seed });
      expect(requests.length - served(requests), `seed ${seed}`).toBe(0);
    }
  });
});

describe('by hand', () => {
  /** A loop that is always in the same turn, so that only `drain` starts anything after the first slice. */
  function setUp() {
    const pending = [];
    const loop = {
      time: 0,
      turns: 0,
      now: () => loop.time,
      turn: () => loop.turns,
      idleTime: () => 0,
      delay: () => 0,
      accepted: () => 0,
      requestShare: () => 0,
      sample() {},
      later: (callback) => pending.push(callback),
    };
    const onFault = vi.fn();
    const shedder = new Shedder(loop, 100, onFault, 1);
    const log = [];
    function enqueue(key, name, hasLeft = false) {
      const note = (what) => () => log.push(`${what} ${name}`);
      shedder.enqueue(key, {
        since: loop.time,
        hasLeft: () => hasLeft,
        start: note('start'),
        shed: note('shed'),
        forget: note('forget'),
      });
    }
    function drain() {
      while (pending.length > 0) {
        loop.turns++;
        pending.shift()();
      }
      return log.splice(0);
    }
    return { loop, shedder, onFault, log, enqueue, drain };
  }

  test('keys take turns', () => {
    const { enqueue, drain } = setUp();
    for (const key of 'ab') enqueue(key, 'seen');
    drain();
    for (const name of ['a1', 'a2', 'a3', 'b1', 'b2']) enqueue(name[0], name);
    expect(drain().join()).toBe('start a1,start b1,start a2,start b2,start a3');
  });

  test('a lone client that keeps the loop busy never waits, however its requests vary', () => {
    const { loop, shedder } = setUp();
    loop.requestShare = () => 1;
    const admitted = Array.from({ length: 5000 }, (_, request) => {
      const started = loop.time;
      const weight = shedder.admit(started);
      loop.time += request % 1000 < 500 ? 1 : 0.2;
      shedder.end(started, false, weight);
      loop.turns++;
      return weight > 0;
    });
    expect(new Set(admitted)).toEqual(new Set([true]));
  });

  test('a request whose client has left is never started', () => {
    const { enqueue, drain } = setUp();
    enqueue('a', 'gone', true);
    enqueue('a', 'there');
    expect(drain()).toEqual(['forget gone', 'start there']);
  });

  test('a full queue sheds its oldest', () => {
    const { enqueue, log, drain } = setUp();
    for (let request = 0; request < MAX_WAITING + 2; request++) enqueue(`${request}`, request);
    expect(log.splice(0)).toEqual(['shed 0', 'shed 1']);
    expect(drain()).toHaveLength(MAX_WAITING);
  });

  test('after a fault within, all that waits is started', () => {
    const { loop, enqueue, drain, onFault } = setUp();
    for (const name of 'abc') enqueue(name, name);
    loop.idleTime = () => JSON.parse('{');
    expect(drain()).toEqual(['start a', 'start b', 'start c']);
    expect(onFault).toHaveBeenCalledOnce();
  });
});
