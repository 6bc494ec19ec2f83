// Limiters and aggregates, through each way of serving.
import { once } from 'node:events';
import { Counter, Registry } from 'prom-client';
import { createTally } from 'tallyring';
import { createMeter, createRunningMean, createWindowStore } from 'tallyring/aggregates';
import { createLimiter } from 'tallyring/limit';
import { metricsHandler } from 'tallyring/prometheus';
import { expect, onTestFinished, test, vi } from 'vitest';
import { manualClock } from '../support/clock.js';
import { readBy } from '../support/collector.js';
import { samplesOf, scrape } from '../support/scrape.js';
import { readyThread, sharedWords } from '../support/threads.js';
import { inThread, serve } from './support.js';

const WAYS = [
  ['metricsHandler', (options) => serve(metricsHandler(createTally(), options))],
  [
    'a registry',
    (options) => serve(metricsHandler(createTally(), { ...options, registry: new Registry() })),
  ],
  ['serveMetrics', (options) => inThread(createTally(), options)],
];

const figure = (aggregate, key, name) =>
  `tallyring_aggregate{aggregate="${aggregate}",key="${key}",figure="${name}"}`;
const decisions = (limiter, outcome) =>
  `tallyring_limiter_decisions_total{limiter="${limiter}",policy="default",outcome="${outcome}"}`;

test.each(WAYS)('%s reports them, with a cap on keys', async (_, start) => {
  const clock = manualClock();
  const api = createLimiter({ limit: 2, window: '1h', maxKeys: 1000 });
  const timed = createLimiter({ limit: 1, window: '1h', clock });
  const tokens = createWindowStore({ clock }).create({ name: 'tokens', size: '1h' });
  const bytes = createMeter({ clock });
  const score = createRunningMean();
  const url = await start({
    limiters: { api, timed },
    aggregates: { tokens, bytes, score },
    maxAggregateKeys: 2,
  });

  for (const key of ['a', 'a', 'a', 'b']) for (const limiter of [api, timed]) limiter.take(key);
  for (const [key, value] of Object.entries({ acme: 50, 'x"y': 40, c: 3, d: 4 })) {
    tokens.write({ ts: clock.now, key, value });
    bytes.add(value, key);
    score.add(value);
  }
  bytes.add(Number.NaN);
  clock.now += 1000;

  const samples = await scrape(url);
  expect(Object.fromEntries(samples)).toMatchObject({
    [decisions('api', 'allowed')]: 3,
    [decisions('api', 'refused')]: 1,
    [decisions('timed', 'refused')]: 2,
    'tallyring_limiter_keys{limiter="api"}': 2,
    'tallyring_limiter_keys_limit{limiter="api"}': 1000,
    'tallyring_limiter_up{limiter="timed"}': 1,
    [figure('tokens', 'acme', 'sum')]: 50,
    [figure('tokens', 'x\\"y', 'sum')]: 40,
    [figure('tokens', '(other)', 'sum')]: 7,
    [figure('bytes', '(other)', 'count')]: 2,
    [figure('score', '', 'mean')]: 24.25,
    'tallyring_aggregate_period_start_seconds{aggregate="tokens"}': Date.UTC(2026, 0, 1) / 1000,
    'tallyring_aggregate_omitted_keys{aggregate="tokens"}': 2,
    'tallyring_aggregate_refused_total{aggregate="bytes"}': 1,
  });
  expect([...samples.keys()].filter((name) => /key="[cd]"/.test(name))).toEqual([]);
});

test.each(WAYS)('%s leaves out an aggregate that fails, and says so', async (_, start) => {
  const score = createRunningMean();
  score.add(3);
  const broken = readBy(score, () => Promise.reject(new Error('down')));
  expect(
    Object.fromEntries(await scrape(await start({ aggregates: { broken, score } }))),
  ).toMatchObject({
    tallyring_up: 1,
    'tallyring_aggregate_up{aggregate="broken"}': 0,
    'tallyring_aggregate_up{aggregate="score"}': 1,
    [figure('score', '', 'mean')]: 3,
  });
});

test('serveMetrics gives each point of a large aggregate once, at every scrape', async () => {
  const score = createRunningMean();
  for (let key = 0; key < 1000; key++) score.add(key, `${key}`.padEnd(key % 200, 'k'));
  const options = { aggregates: { score }, maxAggregateKeys: 900 };
  const linesAt = async (url) =>
    (await (await fetch(url)).text()).match(/^tallyring_aggregate.*/gm);
  const direct = await linesAt(await serve(metricsHandler(createTally(), options)));
  expect(direct).toHaveLength(2 * 901 + 3);
  const url = await inThread(createTally(), options);
  expect([await linesAt(url), await linesAt(url)]).toEqual([direct, direct]);
});

test('an aggregate that hangs delays a scrape by two seconds, and is asked only once', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const read = vi.fn(() => new Promise(() => {}));
  const registry = new Registry();
  metricsHandler(createTally(), { registry, aggregates: { frozen: readBy(createMeter(), read) } });
  for (let scrapes = 0; scrapes < 3; scrapes++) {
    const text = registry.metrics();
    await vi.advanceTimersByTimeAsync(2000);
    expect(samplesOf(await text).get('tallyring_aggregate_up{aggregate="frozen"}')).toBe(0);
  }
  expect(read).toHaveBeenCalledOnce();
});

test("a source that hangs is a 503, and does not hold up a registry's own metrics", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const source = { snapshot: () => new Promise(() => {}) };
  const registry = new Registry();
  new Counter({ name: 'own', help: 'Own', registers: [registry] }).inc(3);
  metricsHandler(source, { registry });
  const response = { writeHead() {}, setHeader() {}, end: vi.fn() };
  const scrapes = Promise.all([registry.metrics(), metricsHandler(source)({}, response)]);
  await vi.advanceTimersByTimeAsync(8000);
  const [text] = await scrapes;
  expect(Object.fromEntries(samplesOf(text))).toEqual({ own: 3, tallyring_up: 0 });
  expect(response.statusCode).toBe(503);
  expect(response.end).toHaveBeenCalledWith(expect.stringContaining('no answer in 8000 ms'));
});

test('serveMetrics reads a limiter while the app is blocked, and an aggregate afterwards', async () => {
  const api = createLimiter({ limit: 1, window: '1h' });
  const score = createRunningMean();
  const url = await inThread(createTally(), { limiters: { api }, aggregates: { score } });
  const flags = sharedWords(2);
  const client = await readyThread(
    async (_, { url, flags }, { parentPort }) => {
      parentPort.postMessage('ready');
      Atomics.wait(flags, 0, 0);
      parentPort.postMessage(await (await fetch(url)).text());
      Atomics.store(flags, 1, 1);
      Atomics.notify(flags, 1);
    },
    { url, flags },
  );
  api.take('a');
  score.add(5);
  Atomics.store(flags, 0, 1);
  Atomics.notify(flags, 0);
  expect(Atomics.wait(flags, 1, 0, 30_000)).not.toBe('timed-out');

  const [text] = await once(client, 'message');
  expect(Object.fromEntries(samplesOf(text))).toMatchObject({
    [decisions('api', 'allowed')]: 1,
    'tallyring_aggregate_up{aggregate="score"}': 0,
  });
  expect((await scrape(url)).get(figure('score', '', 'mean'))).toBe(5);
});

test("the event loop runs while an aggregate's points are made", async () => {
  // Each look at the clock finds a millisecond gone, so every step ends a time slice.
  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now++);
  onTestFinished(() => clock.mockRestore());
  const events = [];
  const rows = Array.from({ length: 200 }, (_, key) => ({
    key: `${key}`,
    get figures() {
      if (key === 0) setImmediate(() => events.push('request'));
      if (key === 199) events.push('last row');
      return { count: 1 };
    },
  }));
  const large = readBy(createMeter(), () => ({ rows, omitted: 0, refused: 0 }));
  const response = { writeHead() {}, setHeader() {}, end() {} };
  await metricsHandler(createTally(), { aggregates: { large } })({}, response);
  expect(events).toEqual(['request', 'last row']);
});

test('what is no limiter or aggregate is refused by name', () => {
  const limiter = createLimiter({ limit: 1, window: '1m' });
  for (const [options, message] of [
    [{ limiters: limiter }, /limiters must be an object that gives each a name/],
    [{ limiters: [limiter] }, /limiters must be an object/],
    [{ limiters: new Map([['api', limiter]]) }, /limiters must be an object/],
    [{ limiters: { api: undefined } }, /limiters.api must be a limiter/],
    [{ limiters: { '': limiter } }, /each name in limiters/],
    [{ aggregates: { tokens: limiter } }, /aggregates.tokens must be a meter/],
    [{ maxAggregateKeys: 0 }, /maxAggregateKeys must be/],
    [{ limiters: { limiter }, labels: { policy: 'x' } }, /each name in labels .*'policy'/],
  ]) {
    expect(() => metricsHandler(createTally(), options)).toThrow(message);
  }
});
