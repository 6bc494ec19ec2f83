import { simulatedFleet, timed } from './support/fleet.js';

const SERIES = 50;
const REQUESTS = 500;
const WARM_INTERVALS = 64;
/** As many as lie between two of a member's wholes, so that each round has one. */
const INTERVALS = 32;
const SCRAPE = { include: ['counts', 'series'] };

/** A round gives milliseconds for a read, and what one member costs Redis. */
const fleetOf = (size) => async () => {
  const simulation = await simulatedFleet();
  if (!simulation) return undefined;
  const members = [];
  while (members.length < size) members.push(await simulation.join());
  const reader = members[0].fleet;

  async function publish(intervals) {
    for (let interval = 0; interval < intervals; interval++) {
      simulation.serve(members, REQUESTS, SERIES);
      for (const { fleet } of members) await fleet.flush();
    }
  }
  await publish(WARM_INTERVALS);
  await reader.snapshot(SCRAPE);

  return async () => {
    const before = await simulation.usage();
    await publish(INTERVALS);
    const published = await simulation.usage();
    const read = await timed(() => reader.snapshot(SCRAPE));
    const after = await simulation.usage();
    let newcomer;
    const firstRead = await timed(async () => {
      newcomer = await simulation.join();
      await newcomer.fleet.snapshot(SCRAPE);
    });
    await newcomer.fleet.close();
    return {
      read,
      firstRead,
      writeCpu: (published.cpuMs - before.cpuMs) / size / INTERVALS,
      readCpu: (after.cpuMs - published.cpuMs) / size / INTERVALS,
      bytes: (published.bytes - before.bytes) / size / INTERVALS,
      memory: after.memory / size,
    };
  };
};

export const title = `how does a fleet grow, at ${SERIES} series and ${REQUESTS} requests a second a member?`;

export const rounds = 3;

export const contenders = { ten: fleetOf(10), hundred: fleetOf(100) };

export const rows = [
  ...[
    ['read', `a read every ${INTERVALS} s`],
    ['firstRead', 'joining and a first read'],
  ].flatMap(([name, label]) => [
    { label: `${label}, 10 members`, value: (round) => round.ten?.[name], unit: 'ms' },
    {
      label: `${label}: 100 members ÷ 10`,
      value: (round) => round.hundred?.[name] / round.ten?.[name],
      atMost: 10,
    },
  ]),
  { label: "Redis's CPU for a member's writes", value: (r) => r.hundred?.writeCpu, unit: 'ms/s' },
  {
    label: "Redis's CPU for a member and a reader",
    value: (r) => r.hundred?.readCpu,
    unit: 'ms/s',
  },
  { label: 'sent by a member', value: (r) => r.hundred?.bytes / 1000, unit: 'kB/s' },
  { label: "Redis's memory for a member", value: (r) => r.hundred?.memory / 1e6, unit: 'MB' },
];
