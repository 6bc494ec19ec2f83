import { getHeapStatistics } from 'node:v8';
import { readReport } from '../dist/dashboard/internal.js';
import { longestStall, simulatedFleet, timed } from './support/fleet.js';

const SERIES = 50;
const REQUESTS = 500;
const INTERVALS = 15;
const SCRAPE = { include: ['counts', 'series'] };

/** A round gives milliseconds for each kind of read, and what one member costs Redis. */
const fleetOf =
  (size, { perMinute, warmIntervals, isBaseline }) =>
  async () => {
    const simulation = await simulatedFleet({ isBaseline });
    if (!simulation) return undefined;
    const tallies = Array.from({ length: size }, () => ({ tally: simulation.createTally() }));
    simulation.serveDay(tallies, SERIES, perMinute);
    const members = [];
    for (const { tally } of tallies) members.push(await simulation.join(tally));

    async function publish(intervals) {
      for (let interval = 0; interval < intervals; interval++) {
        simulation.serve(members, REQUESTS, SERIES);
        for (const { fleet } of members) await fleet.flush();
      }
    }
    /** Gives the work's result, and for each member what Redis did meanwhile. */
    async function used(work) {
      const before = await simulation.usage();
      const result = await work();
      const after = await simulation.usage();
      const each = (name) => (after[name] - before[name]) / size;
      return { result, sent: each('bytes'), fetched: each('bytesRead'), cpu: each('cpuMs') };
    }
    await publish(warmIntervals);

    return async () => {
      let reader;
      const scrape = () => timed(() => reader.snapshot(SCRAPE));
      const first = await used(() =>
        timed(async () => {
          reader = await simulation.open();
          await reader.snapshot(SCRAPE);
        }),
      );
      const writes = await used(() => publish(INTERVALS));
      const next = await used(scrape);
      const { memory } = await simulation.usage();
      const figures = { first, writes, next, memory: memory / size };
      if (isBaseline) return figures;

      await publish(INTERVALS);
      const stall = await longestStall(scrape);
      const page = () => timed(() => readReport(reader, { window: '1m' }));
      const firstPage = await page();
      await publish(1);
      return { ...figures, stall, firstPage, page: await used(page) };
    };
  };

export const title = `how does a fleet grow, at ${SERIES} series and ${REQUESTS} requests a second a member?`;

export const rounds = 3;

/** A busy day, and enough intervals to fill the baseline's log. */
const FULL = { perMinute: 100, warmIntervals: 116 };
/** As many blocks, with fewer requests in the older ones, which would take too long for hundreds. */
const LIGHT = { perMinute: 4, warmIntervals: 60 };

export const contenders = {
  baseline: fleetOf(4, { ...FULL, isBaseline: true }),
  full: fleetOf(4, FULL),
  few: fleetOf(20, LIGHT),
  many: fleetOf(200, LIGHT),
  // Each member holds the totals of those before it, and here all are in one heap.
  most: () => (getHeapStatistics().heap_size_limit > 8e9 ? fleetOf(500, LIGHT)() : undefined),
};

const ofMany = (label, unit, figure, target) => ({
  label,
  unit,
  value: ({ many }) => many && figure(many),
  ...target,
});

export const rows = [
  {
    label: 'fetched by a first scrape, for each member',
    value: ({ full }) => full?.first.fetched / 1000,
    unit: 'kB',
  },
  {
    label: "that ÷ the baseline's",
    value: ({ full, baseline }) => full?.first.fetched / baseline?.first.fetched,
    atMost: 0.1,
  },
  ...[
    ['first', 'a first scrape'],
    ['next', `a scrape every ${INTERVALS} s`],
  ].flatMap(([name, label]) => [
    ofMany(`${label}, 200 members`, 'ms', (many) => many[name].result),
    {
      label: `${label}: 200 members ÷ 20`,
      value: ({ many, few }) => many?.[name].result / few?.[name].result,
      atMost: 12,
    },
    { label: `${label}, 500 members`, value: ({ most }) => most?.[name].result, unit: 'ms' },
  ]),
  ofMany('longest stall in a scrape, 200 members', 'ms', ({ stall }) => stall),
  ofMany("a dashboard's first view, 200 members", 'ms', ({ firstPage }) => firstPage),
  ofMany('its next, a second later', 'ms', ({ page }) => page.result),
  ofMany('sent by a member', 'kB/s', ({ writes }) => writes.sent / INTERVALS / 1000, {
    atMost: 32,
  }),
  ofMany("Redis's CPU for a member's writes", 'ms/s', ({ writes }) => writes.cpu / INTERVALS),
  ofMany("Redis's CPU for a member and a scraper", 'ms/s', ({ next }) => next.cpu / INTERVALS),
  ofMany("Redis's CPU for a member and a dashboard", 'ms/s', ({ page }) => page.cpu),
  { label: "Redis's memory for a member", value: ({ full }) => full?.memory / 1e6, unit: 'MB' },
];
