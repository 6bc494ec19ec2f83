import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';

/** Another checkout, built, to compare with. */
const { BASELINE } = process.env;
/** Each round takes the median of their stalls, which are garbage collections and vary widely. */
const NEW_DASHBOARDS = 5;
const END = Date.UTC(2030, 0, 1, 12, 30, 30);

/**
 * Asks as the page does until it has seen so many new reports. It is a process of its own, so that
 * only the server's CPU is counted.
 */
const VIEWERS = `
  const [url, reports] = process.argv.slice(1);
  for (const seen = new Set(); seen.size <= Number(reports); ) {
    const response = await fetch(url, { headers: { 'cache-control': 'max-age=1' } });
    const { routes, time } = await response.json();
    if (!routes.length) throw new Error('No routes');
    seen.add(time);
  }`;

const view = (url, reports) =>
  promisify(execFile)(process.execPath, ['--input-type=module', '-e', VIEWERS, url, reports]);

async function busyTally(root, series, threads) {
  const { createTally } = await import(new URL('dist/core/index.js', root));
  const { dashboard } = await import(new URL('dist/dashboard/index.js', root));
  const time = { now: END - 4_000_000 };
  const tally = createTally({ clock: () => time.now });
  const workerData = { handle: tally.share(), series, end: END };
  const script = new URL('bench/support/busy-shard.js', root);
  const workers = Array.from({ length: threads }, () => new Worker(script, { workerData }));
  await Promise.all(workers.map((worker) => once(worker, 'message')));
  time.now = END;
  return { tally, time, dashboard };
}

/** A dashboard whose clock skips the waits between the polls of its viewers. */
async function serve({ tally, time, dashboard }) {
  const state = { viewers: 1, skipped: 0 };
  const clock = () => performance.now() + state.skipped;
  const handler = dashboard(tally, { auth: 'none', clock });
  const server = createServer((req, res) => {
    state.skipped += 1000 / state.viewers;
    // The tally's time only creeps: its history stays, and each report has a time of its own.
    time.now += 2 / state.viewers;
    handler(req, res);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { state, clock, server, url: `http://127.0.0.1:${server.address().port}/stats.json` };
}

/** The longest that the event loop stood still until the viewers were done, in milliseconds. */
async function longestStall(viewing) {
  let [stall, last] = [0, performance.now()];
  const timer = setInterval(() => {
    stall = Math.max(stall, performance.now() - last);
    last = performance.now();
  }, 1);
  await viewing;
  clearInterval(timer);
  return stall;
}

/** Milliseconds of the server's CPU a second and a report, from one new report to a later one. */
async function cost({ state, clock, url }, viewers, reports) {
  state.viewers = viewers;
  // Up to a new report first, so that no part of a period has gone by.
  await view(url, 1);
  const [started, before] = [clock(), process.cpuUsage()];
  await view(url, reports);
  const { user, system } = process.cpuUsage(before);
  return {
    aSecond: (user + system) / (clock() - started),
    aReport: (user + system) / 1000 / reports,
  };
}

const watched = (root, series, threads, reports) => async () => {
  if (!root) return undefined;
  const source = await busyTally(root, series, threads);
  const pages = await serve(source);
  await view(pages.url, 0);
  return async () => {
    const { aSecond: one, aReport } = await cost(pages, 1, reports);
    const { aSecond: twenty } = await cost(pages, 20, reports);
    // A new dashboard has nothing kept, so its first report is the longest there is.
    const firsts = [];
    for (let left = NEW_DASHBOARDS; left > 0; left--) {
      const { url, server } = await serve(source);
      const started = performance.now();
      const stall = await longestStall(view(`${url}?window=24h`, 0));
      firsts.push({ stall, first: performance.now() - started });
      server.close();
    }
    return {
      one,
      aReport,
      twenty,
      ...firsts.sort((a, b) => a.stall - b.stall)[NEW_DASHBOARDS >> 1],
    };
  };
};

export const title = 'what do open dashboards cost the server?';

export const rounds = 5;

const [here, there] = [new URL('..', import.meta.url), BASELINE && pathToFileURL(`${BASELINE}/`)];

export const contenders = {
  small: watched(here, 50, 1, 10),
  smallBaseline: watched(there, 50, 1, 10),
  large: watched(here, 2000, 8, 1),
  largeBaseline: watched(there, 2000, 8, 1),
};

const compared = (label, size, figure) => ({
  label: `${label} ÷ the checkout's at BASELINE`,
  value: (round) => round[size][figure] / round[`${size}Baseline`]?.[figure],
  atMost: 1,
});

export const rows = [
  { label: 'one page, 50 series', value: ({ small }) => small.one, unit: 'ms/s' },
  {
    label: 'twenty pages ÷ one, 50 series',
    value: ({ small }) => small.twenty / small.one,
    atMost: 2,
    goal: 1.5,
  },
  { label: 'one page, 2,000 series on 8 threads', value: ({ large }) => large.one, unit: 'ms/s' },
  { label: 'each new report there', value: ({ large }) => large.aReport, unit: 'ms' },
  {
    label: 'twenty pages ÷ one, 2,000 series on 8 threads',
    value: ({ large }) => large.twenty / large.one,
    atMost: 1.5,
  },
  { label: 'the first answer for 24 h there', value: ({ large }) => large.first, unit: 'ms' },
  {
    label: "the event loop's longest stall during it",
    value: ({ large }) => large.stall,
    unit: 'ms',
    atMost: 10,
  },
  ...(BASELINE
    ? [
        compared('one page, 50 series', 'small', 'one'),
        compared('one page, 2,000 series', 'large', 'one'),
        compared('a report there', 'large', 'aReport'),
        compared('the stall', 'large', 'stall'),
      ]
    : []),
];
