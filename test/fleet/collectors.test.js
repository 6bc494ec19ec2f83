// The limiters and aggregates of a fleet's processes.
import { hostname } from 'node:os';
import { Registry } from 'prom-client';
import { createRunningMean } from 'tallyring/aggregates';
import { dashboard } from 'tallyring/dashboard';
import { directoryStore, openFleet } from 'tallyring/fleet';
import { createLimiter } from 'tallyring/limit';
import { registerTally } from 'tallyring/prometheus';
import { beforeEach, expect, test } from 'vitest';
import { tallyring } from '../cli/support.js';
import { serve } from '../dashboard/support.js';
import { DAY, HOUR, manualClock, SECOND } from '../support/clock.js';
import { samplesOf } from '../support/scrape.js';
import { intercepted, memoryStore } from './memory-store.js';
import { member, publishOnlyOnFlush, tempFolder } from './support.js';

const REFUSED =
  'tallyring_limiter_decisions_total{limiter="api",policy="default",outcome="refused"}';

let clock;
let store;
beforeEach(() => {
  publishOnlyOnFlush();
  [clock, store] = [manualClock(), memoryStore()];
});

function refusing(refusals, options) {
  const limiter = createLimiter({ limit: 1, window: '1h', ...options });
  for (let call = 0; call <= refusals; call++) limiter.take('a');
  return limiter;
}

function exporter(source, options) {
  const registry = new Registry();
  registerTally(source, registry, options);
  return async () => samplesOf(await registry.metrics());
}

async function worker(api, connection = store) {
  const joined = await member(connection, clock);
  const scrape = exporter(joined.fleet, { limiters: { api } });
  await joined.fleet.flush();
  return { ...joined, scrape };
}

test("every worker serves the fleet's counters, which outlast the workers and a wipe", async () => {
  const workers = [
    await worker(refusing(0)),
    await worker(refusing(411)),
    await worker(refusing(9)),
  ];
  for (const { scrape } of workers) expect((await scrape()).get(REFUSED)).toBe(420);
  await workers.pop().fleet.close();
  store.records.clear();
  for (const wait of [0, 3 * SECOND]) {
    clock.now += wait;
    for (const { fleet } of workers) await fleet.flush();
  }
  expect(
    (await exporter(await openFleet({ store, clock }), { limiters: { api: refusing(7) } })()).get(
      REFUSED,
    ),
  ).toBe(420);

  for (const { fleet } of workers) await fleet.close();
  for (const [at, wait] of [HOUR, HOUR, 4 * DAY, 4 * DAY].entries()) {
    clock.now += wait;
    const { scrape, fleet } = await worker(refusing(1));
    expect((await scrape()).get(REFUSED)).toBe(421 + at);
    await fleet.close();
  }
});

test('a limiter counts once, whether members share its counters or only its table', async () => {
  const [one, path] = [refusing(5), tempFolder()];
  const onHost = () => createLimiter({ limit: 1, window: '1h', name: 'api', path });
  const hosted = [onHost(), onHost()];
  for (const limiter of [...hosted, ...hosted]) limiter.take('a');
  const workers = [];
  for (const api of [one, one, ...hosted]) workers.push(await worker(api));
  const samples = await workers[0].scrape();
  expect([samples.get(REFUSED), samples.get('tallyring_limiter_keys{limiter="api"}')]).toEqual([
    8, 1,
  ]);
});

test("an outdated fleet exports no limiter's counter, and still its gauges", async () => {
  let isDown = false;
  const { scrape } = await worker(
    refusing(3),
    intercepted(store, (_, call) => (isDown ? Promise.reject(new Error('down')) : call())),
  );
  isDown = true;
  const samples = await scrape();
  expect([samples.get(REFUSED), samples.get('tallyring_limiter_keys{limiter="api"}')]).toEqual([
    undefined,
    1,
  ]);
});

test("an aggregate's refusals are the fleet's, also through a source that hands snapshots on", async () => {
  const scrapes = [];
  for (const bad of [1, 2]) {
    const [{ fleet }, mean] = [await member(store, clock), createRunningMean()];
    for (let value = 0; value < bad; value++) mean.add(Number.NaN);
    scrapes.push(
      exporter({ snapshot: (options) => fleet.snapshot(options) }, { aggregates: { mean } }),
    );
    await scrapes.at(-1)();
    await fleet.flush();
  }
  for (const scrape of scrapes)
    expect((await scrape()).get('tallyring_aggregate_refused_total{aggregate="mean"}')).toBe(3);
});

test("an aggregate's figures name their process in a fleet's scrape, and only there", async () => {
  const [{ tally, fleet }, mean] = [await member(store, clock), createRunningMean()];
  mean.add(5);
  const means = async (source) =>
    [...(await exporter(source, { aggregates: { mean } })()).keys()].find((name) =>
      name.includes('figure="mean"'),
    );
  expect(await means(fleet)).toContain(`process="${hostname()}/${process.pid}"`);
  expect(await means(tally)).not.toContain('process=');
});

test("each worker's page, and the terminal on the store, show the fleet's refusals", async () => {
  const folder = tempFolder();
  const urls = [];
  for (const refusals of [0, 411, 0]) {
    const { fleet } = await member(directoryStore(folder));
    urls.push(
      (await serve(dashboard(fleet, { auth: 'none', limiters: { api: refusing(refusals) } }))).url,
    );
    await fleet.flush();
  }
  for (const url of urls) {
    const { limiters } = await (await fetch(new URL('stats.json', url))).json();
    expect(limiters).toMatchObject([{ name: 'api', decisions: [{ count: 3 }, { count: 411 }] }]);
  }
  expect((await tallyring(['top', folder])).stdout).toMatch(/^api .* 3 +411\b/m);
});
