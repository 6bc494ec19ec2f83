import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { createTally } from 'tallyring';
import { watchChanges } from 'tallyring/changes';
import { directoryStore, joinFleet } from 'tallyring/fleet';

/** A watch reads all history once in this time, and otherwise only the latest seconds. */
const CYCLE_MS = 300_000;

/** The share of the time, in percent, that this thread is busy. Other threads make the traffic. */
async function busyDuring(ms) {
  const before = performance.eventLoopUtilization();
  await sleep(ms);
  return 100 * performance.eventLoopUtilization(before).utilization;
}

const watched = (isFleet) => async () => {
  let isFilled = false;
  const started = Date.now() - 86_400_000;
  const tally = createTally({ clock: () => (isFilled ? Date.now() : started), labels: ['tenant'] });
  const folder = isFleet ? mkdtempSync(join(tmpdir(), 'tallyring-bench-')) : undefined;
  const workerData = { handle: tally.share(), folder };
  const worker = new Worker(new URL('support/tenant-shard.js', import.meta.url), { workerData });
  await once(worker, 'message');
  isFilled = true;
  const source = isFleet
    ? await joinFleet(createTally(), { store: directoryStore(folder) })
    : tally;
  // Measured here, since a round is run once more to warm up.
  const without = await busyDuring(20_000);
  const stop = watchChanges(source, () => {});
  const share = (await busyDuring(CYCLE_MS)) - without;
  stop();

  // A route begins to fail, once a new watch has had time to settle.
  const told = new Promise((resolve) => {
    watchChanges(source, ({ change }) => change.kind === 'failing' && resolve(performance.now()));
  });
  await sleep(20_000);
  const began = performance.now();
  const fail = () => tally.end(tally.begin(), { method: 'GET', route: '/new', status: 500 });
  const failing = setInterval(fail, 50);
  const delay = ((await told) - began) / 1000;
  clearInterval(failing);
  await Promise.all([worker.terminate(), source.close()]);
  if (folder) rmSync(folder, { recursive: true, force: true });
  return () => ({ share, delay });
};

export const title =
  'what does watchChanges cost, with 40 routes × 50 tenants and a day of history?';
export const rounds = 1;

export const contenders = { tally: watched(false), fleet: watched(true) };

export const rows = ['tally', 'fleet'].flatMap((name) => [
  {
    label: `its share of the thread, on a ${name}`,
    value: (round) => round[name].share,
    unit: '%',
    atMost: 2,
  },
  { label: 'from a failure to its alert', value: (round) => round[name].delay, unit: 's' },
]);
