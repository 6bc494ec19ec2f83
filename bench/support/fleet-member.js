// One member with 2,000 busy series, from before it joins.
// As a worker it posts its result.
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort } from 'node:worker_threads';
import { longestStall, simulatedFleet } from './fleet.js';

const SERIES = 2000;
const REQUESTS = 10 * SERIES;
/** Long enough for a minute to close. */
const INTERVALS = 100;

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
  simulation.serveDay([{ tally }], SERIES);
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
    atMost: 10,
  }));

if (!isMainThread) parentPort.postMessage(await measureMember());
