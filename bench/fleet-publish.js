import { simulatedFleet, timed } from './support/fleet.js';

/** Two minutes, so that the blocks of minutes are in the mean. */
const INTERVALS = 120;

/** All 200 series have been used before. A round gives figures for one interval. */
const publishing = (requests, series) => async () => {
  const simulation = await simulatedFleet();
  if (!simulation) return undefined;
  const member = await simulation.join();
  simulation.serve([member], 200, 200);
  await member.fleet.flush();

  async function publish() {
    const before = await simulation.usage();
    const counts = [];
    let busyMs = 0;
    for (let interval = 0, { commands } = before; interval < INTERVALS; interval++) {
      simulation.serve([member], requests, series);
      busyMs += await timed(member.fleet.flush);
      const sent = (await simulation.usage()).commands - commands;
      counts.push(sent);
      commands += sent;
    }
    const bytes = (await simulation.usage()).bytes - before.bytes;
    const commands = counts.sort((a, b) => a - b)[INTERVALS / 2];
    return { commands, bytes: bytes / INTERVALS, busyMs: busyMs / INTERVALS };
  }

  return publish;
};

export const title = 'what does it cost a member to publish to Redis?';

export const rounds = 3;

export const contenders = {
  idle: publishing(0, 1),
  few: publishing(500, 50),
  many: publishing(2000, 200),
  busy: publishing(20_000, 200),
};

export const rows = [
  {
    label: 'commands in the median interval, from idle to 20,000 requests a second',
    value: (round) => Math.max(...Object.values(round).map((each) => each.commands)),
    unit: 'commands',
    atMost: 1,
  },
  ...[
    ['idle', 'idle', 2],
    ['few', '50 active series, 500 requests', 32],
    ['many', '200 active series, 2,000 requests'],
    ['busy', '200 active series, 20,000 requests'],
  ].map(([name, load, atMost]) => ({
    atMost,
    label: `sent an interval: ${load}`,
    value: (round) => round[name]?.bytes / 1000,
    unit: 'kB',
  })),
  ...[
    ['few', '50 active series'],
    ['many', '200 active series'],
  ].map(([name, load]) => ({
    label: `a whole publish, in time slices: ${load}`,
    value: (round) => round[name]?.busyMs,
    unit: 'ms',
  })),
];
