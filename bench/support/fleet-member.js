// One member with 2,000 busy series, from before it joins until it has written everything anew once.
// As a worker it posts its result.
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort } from 'node:worker_threads';
import { longestStall, simulatedFleet } from './fleet.js';

const SERIES = 2000;
const REQUESTS = 10 * SERIES;
/** A member's whole cycle of records, or the bytes would be off. */
const INTERVALS = 100;
const [MINUTE, HOUR] = [60_000, 3_600_000];

async function memory() {
  for (let pass = 0; pass < 2; pass++) {
    globalThis.gc();
    await sleep(100);
  }
  return process.memoryUsage.rss();
}

export async function measureMember() {
  const simulation = await simulatedFleet();
  if (!simulation) return undefined;
  const empty = await memory();
  const tally = simulation.createTally();
  // A day's history, thinned: each closed period has enough requests to fill many of its bins.
  for (let hour = 0; hour < 23; hour++)
    simulation.serve([{ tally }], 200 * SERIES, SERIES, HOUR, 500);
  for (let minute = 0; minute < 59; minute++)
    simulation.serve([{ tally }], 100 * SERIES, SERIES, MINUTE, 500);
  simulation.serve([{ tally }], 60 * REQUESTS, SERIES, MINUTE);
  const alone = await memory();

  const { fleet } = await simulation.join(tally);
  const before = await simulation.usage();
  const stalls = [];
  let peakRss = 0;

  while (stalls.length < INTERVALS) {
    simulation.serve([{ tally }], REQUESTS, SERIES);
    stalls.push(await longestStall(fleet.flush));
    peakRss = Math.max(peakRss, process.memoryUsage.rss());
  }

  const after = await simulation.usage();

  await fleet.close();
  await simulation.stop();
  stalls.sort((a, b) => a - b);
  return {
    tally: alone - empty,
    added: peakRss - alone,

    bytes: (after.bytes - before.bytes) / INTERVALS,

    stall: stalls[INTERVALS >> 1],
    rareStall: stalls[Math.floor(INTERVALS * 0.95)],
    worstStall: stalls.at(-1),
  };
}

/** The longest time that the event loop did not turn, in each publish. */
export const stallRows = (contender) =>
  [
    ['stall', 'the median publish'],
    ['rareStall', 'the 95th percentile'],
    ['worstStall', 'the worst'],
  ].map(([name, which]) => ({
    label: `longest stall: ${which}`,
    value: (round) => round[contender]?.[name],
    unit: 'ms',
    atMost: 5,
  }));

if (!isMainThread) parentPort.postMessage(await measureMember());
