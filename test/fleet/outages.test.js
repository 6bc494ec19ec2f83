import { rmSync } from 'node:fs';
import { Registry } from 'prom-client';
import { registerTally } from 'tallyring/prometheus';
import { beforeEach, expect, test } from 'vitest';
import { DAY, MINUTE, SECOND } from '../support/clock.js';
import { samplesOf } from '../support/scrape.js';
import { manualDirectory, member } from './support.js';

let clock;
let folder;
let store;
beforeEach(() => {
  ({ clock, folder, store } = manualDirectory());
});

/** The store, over a connection that cannot list it while `down` is set. */
function breakable() {
  const connection = {
    ...store,
    down: false,
    list: (folder) => (connection.down ? Promise.reject(new Error('down')) : store.list(folder)),
  };
  return connection;
}

async function exported({ fleet }) {
  const registry = new Registry();
  registerTally(fleet, registry);
  const samples = samplesOf(await registry.metrics());
  return { up: samples.get('tallyring_up'), total: samples.get('http_requests_received_total') };
}

test('while the store fails, the last view is served for five minutes, marked stale', async () => {
  const failing = breakable();
  const { fleet, serve, errors } = await member(failing, clock);
  serve(3);
  await fleet.flush();
  await fleet.snapshot();
  failing.down = true;
  clock.now += 5 * MINUTE;
  const snapshot = await fleet.snapshot();
  expect(snapshot.counts().total).toBe(3);
  expect(snapshot.health().members).toMatchObject([{ stale: true, stalenessMs: 5 * MINUTE }]);
  expect(errors).toEqual([`The fleet's store ${folder} failed: down`]);
  clock.now += 1;
  await expect(fleet.snapshot()).rejects.toThrow('failed: down');
});

test('a process that is cut off exports no total, because another may have shown more', async () => {
  const failing = breakable();
  const [cutOff, other] = [await member(failing, clock), await member(store, clock)];
  other.serve(3);
  await other.fleet.flush();
  failing.down = true;
  expect(await exported(other)).toEqual({ up: 1, total: 3 });
  expect(await exported(cutOff)).toEqual({ up: 0, total: undefined });
  expect((await cutOff.fleet.snapshot()).health().outdated).toBe(true);
  failing.down = false;
  expect(await exported(cutOff)).toEqual({ up: 1, total: 3 });
});

test.each([
  ['has written again', ({ fleet }) => fleet.flush(), 7],
  ['has had two intervals to', () => (clock.now += 2 * SECOND + 1), 3],
])('after a wipe, no total is exported until a lost member %s', async (_, wait, total) => {
  const [reader, lost] = [await member(store, clock), await member(store, clock)];
  lost.serve(3);
  await lost.fleet.flush();
  expect(await exported(reader)).toEqual({ up: 1, total: 3 });
  lost.serve(4);
  await lost.fleet.flush();

  rmSync(folder, { recursive: true });
  await reader.fleet.flush();
  expect(await exported(reader)).toEqual({ up: 0, total: undefined });
  await wait(lost);
  await reader.fleet.flush();
  expect(await exported(reader)).toEqual({ up: 1, total });
});

test("windows recover when the store's clock jumps ahead and is set back", async () => {
  let ahead = 0;
  const timed = async (reply) => ({ ...(await reply), time: clock.now + ahead });
  const list = (folder) => timed(store.list(folder));
  const write = (change) => timed(store.write(change));
  const { fleet, serve } = await member({ ...store, list, write }, clock);
  ahead = DAY;
  await fleet.snapshot();
  ahead = 0;
  for (let second = 0; second < 5; second++) {
    clock.now += SECOND;
    await fleet.snapshot();
    serve(10);
    await fleet.flush();
  }
  const snapshot = await fleet.snapshot();
  expect(snapshot.time).toBe(clock.now);
  expect(snapshot.counts()).toEqual({ second: 10, minute: 50, hour: 50, total: 50 });
});
