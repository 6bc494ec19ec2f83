import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, manualClock, SECOND } from '../../../../test/support/clock.js';
import { seeded } from '../../../../test/support/random.js';
import { createTally } from '../index.ts';

function server(options = {}) {
  const clock = manualClock();
  const tally = createTally({ clock, labels: ['tenant'], ...options });
  function serve(tenant, completion) {
    const labels = tenant === undefined ? undefined : { tenant };
    tally.end(tally.begin(), { method: 'GET', route: '/', status: 200, labels, ...completion });
  }
  /** Calls `request` with a rising number, `rate` times a second. */
  function run(ms, rate, request) {
    const from = clock.now;
    for (let n = 0; n < (ms / SECOND) * rate; n++) {
      clock.now = from + (n * SECOND) / rate;
      request(n);
    }
    clock.now = from + ms;
  }
  const of = (tenant, window = '1m', filter = {}) =>
    tally.stats(window, { labels: { tenant }, ...filter });
  const names = () => tally.series().map(({ route, labels }) => labels.tenant ?? route);
  return { tally, clock, serve, run, of, names };
}

test('20 tenants at once, 2 replaced a day for 90 days, are all counted by name', () => {
  const { tally, clock, serve } = server();
  for (let hour = 0; hour < 90 * 24; hour++, clock.now += HOUR) {
    const first = 2 * Math.floor(hour / 24);
    for (let n = 0; n < 60; n++) serve(first + (n % 20), { route: `/${n % 3}` });
  }
  clock.now -= HOUR;
  const rows = tally.breakdown('24h', 'tenant');
  expect(rows.map(({ count, partial }) => [count, partial])).toEqual(Array(20).fill([72, false]));
  expect(tally.health()).toMatchObject({ overflowed: 0, series: 300 });
  const kept = tally.series().reduce((sum, { count }) => sum + count, 0);
  expect([tally.series().length, kept + tally.health().evicted]).toEqual([300, 90 * 24 * 60]);
});

test('below the limits nothing is evicted, however idle', () => {
  const { tally, clock, serve, names } = server({ maxLabelValues: 3, maxSeries: 3 });
  for (const tenant of 'abc') {
    serve(tenant);
    clock.now += 30 * DAY;
  }
  for (let n = 0; n < 100; n++, clock.now += MINUTE) serve('c');
  expect([names(), tally.health().evicted]).toEqual([['a', 'b', 'c'], 0]);
});

test('the value that has been idle for longest gives way', () => {
  const { clock, serve, run, names } = server({ maxLabelValues: 3 });
  for (const tenant of 'abca') {
    serve(tenant);
    clock.now += 30 * DAY;
  }
  run(MINUTE, 1, () => serve('d'));
  expect(names().sort()).toEqual(['a', 'c', 'd']);
});

test.each([
  ['series', { labels: ['tenant'] }, 'a'],
  ['routes', { labels: [] }, undefined],
])('idle %s give way to new ones', (_, options, tenant) => {
  const { tally, clock, serve } = server({ maxSeries: 10, ...options });
  for (let day = 0; day < 20; day++, clock.now += DAY) {
    for (let n = 0; n < 100; n++, clock.now += SECOND) serve(tenant, { route: `/${day}/${n % 5}` });
  }
  expect(tally.health()).toMatchObject({ overflowed: 0, series: 10, evicted: 1800 });
});

test('after 5,000 tenants, a newcomer with 290 errors shows them, and says that it may lack some', () => {
  const { serve, run, of } = server();
  run(MINUTE, 250, (n) => serve(n % 5000));
  expect(of('newcomer')).toMatchObject({ count: 0, partial: true });
  for (let n = 0; n < 290; n++) serve('newcomer', { status: 500 });
  expect(of('newcomer')).toMatchObject({ errors: 289, partial: true });
});

/** The background's completion number `n`. */
const CROWDS = {
  '5,000 equal tenants': (random) => [random.int(1, 5000)],
  '100 equal tenants': (random) => [random.int(1, 100)],
  '150 equal tenants': (random) => [random.int(1, 150)],
  'tenants of all sizes': (random) => [Math.floor(random.logUniform(1, 5000))],
  'a new tenant with each request': (_, n) => [`once ${n}`],
  'more combinations than series': (random) => [
    random.int(1, 90),
    { route: `/${random.int(1, 40)}` },
  ],
};

describe.each(Object.keys(CROWDS))('among %s', (crowd) => {
  test.each([
    ['traffic', 10],
    ['traffic', 1000],
    ['errors', 1000],
  ])(
    'a fiftieth of the %s is named within two minutes, and then exact, at %i a second',
    (kind, rate) => {
      const { serve, run, of } = server();
      const random = seeded(rate);
      function background(n) {
        const [tenant, completion] = CROWDS[crowd](random, n);
        serve(tenant, { ...completion, status: kind === 'errors' && n % 10 === 0 ? 500 : 200 });
      }
      const every = kind === 'errors' ? 500 : 50;
      function mixed(n) {
        if (n % every !== 0) background(n);
        else
          serve('newcomer', {
            route: `/${random.int(1, 20)}`,
            status: kind === 'errors' ? 503 : 200,
          });
      }
      run(rate > 10 ? 2 * MINUTE : 20 * MINUTE, rate, background);
      run(2 * MINUTE, rate, mixed);
      run(3 * MINUTE - 1, rate, mixed);
      expect(of('newcomer', '3m')).toMatchObject({ count: (180 * rate) / every, partial: false });
    },
  );
});

test('a route with 2% of the traffic gets a name among junk routes', () => {
  for (const tenant of [undefined, 'a']) {
    const { tally, serve, run } = server({ labels: tenant ? ['tenant'] : [] });
    const request = (isOwn) => (n) =>
      serve(tenant, { route: isOwn && n % 50 === 0 ? '/new' : `/junk/${n % 9000}` });
    run(MINUTE, 200, request(false));
    run(3 * MINUTE - 1, 200, request(true));
    expect(tally.stats('1m', { route: '/new' })).toMatchObject({ count: 240, partial: false });
    expect(tally.stats('1m', { route: '/junk/2001' }).partial).toBe(true);
  }
});

test('tenants below 2% take the names of much lighter ones, in time', () => {
  const { tally, serve, run } = server();
  const light = (n) => serve(`light ${n % 100}`);
  run(MINUTE, 10, light);
  run(10 * MINUTE, 90, (n) => (n % 10 === 0 ? light(n / 10) : serve(`busy ${n % 89}`)));
  const busy = tally.breakdown('1m', 'tenant').filter(({ value }) => value.startsWith('busy'));
  expect(busy.map(({ partial }) => partial)).toEqual(Array(89).fill(false));
});

test('with few names, they follow the tenants that are busy now', () => {
  const { serve, run, of } = server({ maxLabelValues: 3 });
  run(HOUR, 10, (n) => serve(n % 3));
  run(3 * MINUTE - 1, 10, (n) => serve(3 + (n % 3)));
  expect([3, 4, 5].map((tenant) => of(tenant).partial)).toEqual([false, false, false]);
});

test.each([
  [110, 100, 500],
  [200, 100, 50],
  [5000, 100, 200],
  [10, 5, 20],
])('%i equal tenants do not swap %i names, at %i a second', (tenants, maxLabelValues, rate) => {
  const { tally, serve, run, names } = server({ maxLabelValues });
  const random = seeded(tenants);
  run(HOUR / 2, rate, () => serve(random.int(1, tenants)));
  expect([names().length, tally.health().evicted]).toEqual([maxLabelValues + 1, 0]);
});

test('a flood of values that come once takes no name from a quiet tenant', () => {
  const { serve, run, of } = server();
  for (let tenant = 0; tenant < 100; tenant++) serve(tenant);
  let made = 0;
  run(10 * MINUTE, 1000, () => serve(`once ${made++}`));
  const all = Array.from({ length: 100 }, (_, tenant) => of(tenant, '1h'));
  expect(all.filter(({ count, partial }) => count === 1 && !partial)).toHaveLength(100);
});

test('a displaced tenant stays in the totals by name, until scrapers have seen its last count', () => {
  const { tally, serve, run, of, names } = server({ maxLabelValues: 1 });
  serve('old');
  run(HOUR, 1, () => serve('new'));
  expect(names()).toEqual(['old', '(other)', 'new']);
  run(10 * MINUTE, 1, () => serve('new'));
  expect([names(), tally.health().evicted]).toEqual([['(other)', 'new'], 1]);
  expect(of('old', '24h')).toMatchObject({ count: 0, partial: true });
  expect(tally.stats('24h')).toMatchObject({ count: 4201, partial: false });
});

test('an evicted series stays away until scrapers have seen it gone, and comes back from zero', () => {
  const { tally, clock, serve, run } = server({ maxLabelValues: 1 });
  const counts = () =>
    tally.series().flatMap(({ labels, count }) => (labels.tenant === 'a' ? count : []));
  run(5 * SECOND, 1, () => serve('a'));
  clock.now += 2 * HOUR;
  run(5 * SECOND, 1, () => serve('b'));
  expect(tally.health().evicted).toBe(5);
  run(80 * SECOND, 10, () => serve('a'));
  expect(counts()).toEqual([]);
  clock.now += 20 * SECOND;
  serve('a');
  expect(counts()).toEqual([1]);
});

test("a client's route in top is never that of the series which took its slot", () => {
  const { tally, clock, serve, run } = server({ maxLabelValues: 1 });
  serve('a', { route: '/orders' });
  clock.now += 2 * HOUR;
  run(5 * MINUTE, 1, () => serve('b', { route: '/orders', key: 'client' }));
  serve('b', { route: '/other' });
  expect([tally.health().evicted, tally.top('1h').keys[0].route]).toEqual([1, '/orders']);
});

test('heavy tenants that change every three minutes keep getting names, in bounded room', () => {
  const { tally, serve, run, of } = server({ maxLabelValues: 20, maxSeries: 200 });
  const random = seeded(1);
  const late = [];
  for (let minute = 0; minute < 240; minute += 3) {
    run(3 * MINUTE - 1, 20, (n) =>
      serve(`${minute} ${n % 10}`, { route: `/${random.int(1, 10)}` }),
    );
    if (of(`${minute} 0`).partial) late.push(minute);
    run(1, 0);
  }
  expect(late).toEqual([]);
  expect(tally.series().length).toBeLessThan(1000);
  expect(tally.stats('24h').count).toBe(240 * 60 * 20);
});

test('a heavy plan is exact when its tenants are not, and they do not take turns for it', () => {
  const { tally, serve, run } = server({ labels: ['tenant', 'plan'], maxSeries: 200 });
  const random = seeded(1);
  const request = () =>
    serve(0, {
      route: `/${random.int(1, 5)}`,
      labels: { tenant: random.int(1, 100), plan: 'pro' },
    });
  run(10 * MINUTE - 1, 500, request);
  expect(tally.stats('5m', { labels: { plan: 'pro' } })).toMatchObject({
    count: 150_000,
    partial: false,
  });
  expect(tally.series().length).toBeLessThan(250);
});

test('on a quiet server that is always at maxSeries, eviction keeps up and newcomers are named', () => {
  const { tally, serve, run, of } = server();
  const random = seeded(1);
  const call = (tenant = random.int(1, 90)) => serve(tenant, { route: `/${random.int(1, 100)}` });
  run(11 * HOUR, 0.2, () => call());
  for (let turn = 0; turn < 16; turn++) {
    const newcomer = `new${turn}`;
    run(10 * MINUTE, 0.2, (n) => call(n % 5 === 0 ? newcomer : undefined));
    expect(of(newcomer, '6m').count).toBe(12);
  }
  expect(tally.series().length).toBeLessThan(2500);
});

test('the idle series of heavy tenants give way to a light one, though later', () => {
  const { serve, run, of } = server();
  run(200 * SECOND, 10, (n) => serve(n % 10, { route: `/${Math.floor(n / 10)}` }));
  const traffic = (n) => serve(n % 200 === 0 ? 'light' : n % 10, { route: '/0' });
  run(2 * HOUR, 1, traffic);
  expect(of('light', '1h')).toMatchObject({ count: 0, partial: true });
  run(90 * MINUTE, 1, traffic);
  expect(of('light', '1h')).toMatchObject({ count: 17, partial: false });
});

test('on a host so slow that each step is cut short, idle tenants still give way at once', () => {
  let now = Date.UTC(2026, 0, 1);
  const { tally, serve } = server({ clock: () => now++ });
  for (let hour = 0; hour < 60 * 24; hour++, now += HOUR) {
    const first = 2 * Math.floor(hour / 24);
    for (let n = 0; n < 60; n++) serve(first + (n % 20), { route: `/${n % 3}` });
  }
  expect(tally.health().overflowed).toBe(0);
  expect(tally.health().evicted).toBeGreaterThan(0);
});
